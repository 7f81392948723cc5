// Compares with bgolly, an independent engine and reader, cell for cell.

#include "absl/strings/str_cat.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Point CornerOf(const Snapshot& snapshot) { return snapshot.Bounds().value_or(Rect()).Corner(); }

Snapshot AtOrigin(Universe& universe, const Snapshot& snapshot) {
  return Must(universe.Shift(snapshot, -CornerOf(snapshot)));
}

bool Hashes(const std::string& algorithm) {
  return algorithm != "QuickLife" && algorithm != "Larger than Life";
}

// bgolly keeps the position only in macrocell files, which only its hashing algorithms write.
LoadedPattern RunInGolly(Universe& universe, const std::string& file, const std::string& algorithm,
                         const BigInt& to) {
  const TemporaryFolder folder;
  const std::string out = folder / (Hashes(algorithm) ? "out.mc" : "out.rle");
  const ShellResult result =
      Shell(absl::StrCat("bgolly -q -q -s /usr/share/golly/Rules/ -a '", algorithm, "' -m ",
                         to.ToString(), " -o ", out, " \"", file, "\""));
  if (result.status != 0) throw std::runtime_error(result.out + result.err);
  return Must(ReadPatternFile(universe, out));
}

std::string AlgorithmFor(const Rule& rule) {
  switch (rule.family()) {
    case Rule::Family::kTwoState:
      return rule.Strobes() || rule.grid().IsBounded() ? "QuickLife" : "HashLife";
    case Rule::Family::kGenerations:
      return "Generations";
    case Rule::Family::kLargerThanLife:
      return "Larger than Life";
    default:
      return rule.states() == 29 || rule.ToString().ends_with("32") ? "JvN" : "RuleLoader";
  }
}

// Zips are left out, since bgolly cannot open them.
std::vector<std::string> GollyCollection() {
  std::vector<std::string> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(LIFESCOPE_GOLLY_PATTERNS)) {
    const std::string file = entry.path();
    if (entry.is_regular_file() && !file.ends_with(".lua") && !file.ends_with(".zip")) {
      files.push_back(file);
    }
  }
  return files;
}

TEST(Golly, AgreesOnEveryPatternOfItsCollection) {
  const std::vector<std::string> files = GollyCollection();
  EXPECT_GT(files.size(), 300U);
  for (const std::string& file : files) {
    SCOPED_TRACE(file);
    Universe universe = NewUniverse(1024, 2);
    const Snapshot start = Must(ReadPatternFile(universe, file)).snapshot;
    const Snapshot ours = Must(universe.Advance(start, 100));
    const std::string algorithm = AlgorithmFor(ours.rule());
    const Snapshot theirs = RunInGolly(universe, file, algorithm, ours.generation()).snapshot;
    // Golly has its own idea of where a file with no position starts, so the two are lined up at
    // the start, and must then still be lined up. Some algorithms save no position at all.
    const Point offset =
        Hashes(algorithm)
            ? CornerOf(RunInGolly(universe, file, algorithm, start.generation()).snapshot) -
                  CornerOf(start)
            : CornerOf(theirs) - CornerOf(ours);
    EXPECT_TRUE(Must(universe.Shift(ours, offset)).HasSameCells(theirs));
  }
}

TEST(Golly, ReadsTheStatesAndGridsThatWeWrite) {
  const TemporaryFolder folder;
  int compared = 0;
  for (const std::string& file : GollyCollection()) {
    Universe universe = NewUniverse(1024);
    const LoadedPattern loaded = Must(ReadPatternFile(universe, file));
    const Snapshot& ours = loaded.snapshot;
    if (ours.rule().family() == Rule::Family::kTwoState && !ours.rule().grid().IsBounded())
      continue;
    const std::string algorithm = AlgorithmFor(ours.rule());
    for (const std::string name : {"p.rle", "p.mc"}) {
      if (name == "p.mc" ? !Hashes(algorithm) : ours.Population() > 1'000'000) continue;
      SCOPED_TRACE(file + " as " + name);
      Must(WritePatternFile(folder / name, ours, loaded.info));
      const Snapshot theirs =
          RunInGolly(universe, folder / name, algorithm, ours.generation()).snapshot;
      EXPECT_EQ(theirs.rule(), ours.rule());
      EXPECT_TRUE(Hashes(algorithm)
                      ? theirs.HasSameCells(ours)
                      : AtOrigin(universe, theirs).HasSameCells(AtOrigin(universe, ours)));
      ++compared;
    }
  }
  EXPECT_GT(compared, 200);
}

TEST(Golly, AgreesOnLongRuns) {
  for (const auto& [name, generations] : {std::pair{"Life/Breeders/breeder.lif", 100003},
                                          std::pair{"Life/Methuselahs/rabbits.lif", 20000},
                                          std::pair{"Life/Miscellaneous/twinprimes.rle", 30001},
                                          std::pair{"HashLife/gotts-dots.mc", 1 << 22}}) {
    Universe universe = NewUniverse(64, 2);
    const std::string file = std::string(LIFESCOPE_GOLLY_PATTERNS "/") + name;
    const Snapshot ours =
        Must(universe.Advance(Must(ReadPatternFile(universe, file)).snapshot, generations));
    EXPECT_TRUE(ours.HasSameCells(RunInGolly(universe, file, "HashLife", generations).snapshot))
        << name;
  }
}

TEST(Golly, ReadsWhatWeWriteAndAgreesInEveryRuleFamily) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < SeedCount(12 * Random::kRuleFamilies); ++seed) {
    Random random(seed);
    Universe universe = NewUniverse();
    Model model{.rule = random.RuleOfFamily(seed % Random::kRuleFamilies)};
    model.cells = random.Scatter();
    const Rule rule = model.rule.product();
    const Snapshot start = ToSnapshot(universe, model);
    std::string extension = std::array{".rle", ".mc", ".lif", ".cells"}[seed % 4];
    // Golly 3.3 runs a MAP rule differently when it reads it from a macrocell file.
    const bool map = rule.ToString().starts_with("MAP");
    if (rule.Strobes() || map || (extension == ".cells" && rule != Rule())) extension = ".rle";
    const std::string file = folder / ("p" + extension + (seed % 3 == 0 ? ".gz" : ""));
    SCOPED_TRACE(file + " in " + rule.ToString());
    Must(WritePatternFile(file, start, {"Name", "Author", {std::string(30000, 'o')}}));
    const Snapshot ours = Must(universe.Advance(start, 37));
    model.Step(37);
    EXPECT_EQ(ToCells(ours), model.cells);
    const Snapshot theirs = RunInGolly(universe, file, AlgorithmFor(rule), 37).snapshot;
    if (rule.Strobes() || extension == ".cells") {
      EXPECT_TRUE(AtOrigin(universe, ours).HasSameCells(AtOrigin(universe, theirs)));
    } else {
      EXPECT_TRUE(ours.HasSameCells(theirs));
    }
  }
}

}  // namespace
}  // namespace lifescope::testing
