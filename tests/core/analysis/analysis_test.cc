#include "lifescope/analysis.h"

#include "base/geometry.h"
#include "lifescope/library.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

using Kind = Identity::Kind;

void ExpectObjectRowHolds(const Identity& identity, const std::map<std::string, std::string>& row) {
  const Point move = Must(identity.displacement);
  const std::map<std::string, std::string> found = {
      {"name", identity.name},
      {"kind", std::string(KindText(identity.kind))},
      {"period", Must(identity.period).ToString()},
      {"dx", std::max(move.x.Abs(), move.y.Abs()).ToString()},
      {"dy", std::min(move.x.Abs(), move.y.Abs()).ToString()},
      {"speed", SpeedText(identity).empty() ? "-" : SpeedText(identity)},
      {"mod", Must(identity.mod).ToString()},
      {"apgcode", identity.apgcode}};
  for (const auto& [column, value] : found) EXPECT_EQ(value, row.at(column)) << column;
  EXPECT_NEAR(Must(identity.heat), std::stod(row.at("heat")), 0.0501);
  EXPECT_NEAR(identity.volatility.value_or(-1),
              row.at("volatility") == "-" ? -1 : std::stod(row.at("volatility")), 0.00501);
}

TEST(Identify, KnownObjectsInAnyPhaseOrientationAndPlace) {
  Universe universe = NewUniverse();
  const auto rows = ReadTable(SourcePath("tests/data/objects.tsv"));
  ASSERT_EQ(rows.size(), 28U);
  Random random(1);
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("name"));
    const Snapshot object = Parsed(universe, row.at("apgcode"));
    for (int phase = 0; phase < std::max(std::stoi(row.at("period")), 8); ++phase) {
      Snapshot variant = Must(universe.Turn(object, kSquareSymmetries[phase % 8]));
      variant =
          Must(universe.Shift(variant, {random.Between(-99, 99), -TenTo(random.Between(0, 30))}));
      variant = Must(universe.Advance(variant, TenTo(12) * random.Between(0, 1) + phase));
      ExpectObjectRowHolds(Must(Identify(universe, variant)), row);
    }
  }
}

TEST(Identify, SirRobin) {
  Universe universe = NewUniverse();
  const Snapshot robin = LibraryPattern(universe, "sir-robin");
  const Identity identity = Must(Identify(universe, robin));
  EXPECT_EQ(Headline(identity), "Sir Robin: spaceship, (2,1)c/6 oblique, period 6");
  EXPECT_EQ(identity.displacement, (Point{-1, -2}));
  EXPECT_EQ(HeadingText(identity), "north-northwest");
  EXPECT_EQ(identity.least_population, BigInt(282));
  EXPECT_EQ(identity.greatest_population, BigInt(308));
}

TEST(Identify, OtherFates) {
  Universe universe = NewUniverse();
  const std::map<std::string, std::string> fates = {
      {"x = 0, y = 0\n!", "Empty"},
      {"o!", "Settles at generation 1"},
      {"2o$o!", "Settles at generation 1"},
      {"#CXRLE Gen=1000\nb2o$2o$bo!", "Settles at generation 2,103"},
      {"2o8bo$2o9bo$9b3o!", "Settles at generation 0"},
      {"x = 0, y = 0, rule = Seeds\n2o$b2o$3bo!", "Unknown: no period in 300 generations"},
      {"x = 0, y = 0, rule = HighLife\n2o$2o!", "Block: still life"},
  };
  for (const auto& [text, headline] : fates) {
    const Snapshot pattern = Parsed(universe, text);
    EXPECT_EQ(Headline(Must(Identify(universe, pattern, {pattern.rule() == Rule() ? 2000 : 300}))),
              headline);
  }
  EXPECT_EQ(Headline(Must(Identify(universe, LibraryPattern(universe, "guns/gosper-glider-gun")))),
            "Gun, period 30: a glider heading southeast");
}

TEST(Identify, SeesACollisionThatIsFarOff) {
  Universe universe = NewUniverse();
  const auto glider_and_block = [&](const BigInt& distance) {
    return Must(universe.PaintRect(Parsed(universe, "bo$2bo$3o!"), {distance, distance, 2, 2}, 1));
  };
  const BigInt soon = Must(Must(Identify(universe, glider_and_block(10))).settles_at);
  EXPECT_GT(soon, 20);
  EXPECT_EQ(Must(Identify(universe, glider_and_block(TenTo(9) + 10))).settles_at,
            soon + TenTo(9) * 4);
}

TEST(Identify, WorksOnTheTree) {
  Universe universe = NewUniverse();
  Snapshot fleet = LibraryPattern(universe, "spaceships/glider");
  for (int level = 3; level < 23; ++level) {
    fleet = Must(universe.Union(fleet, Must(universe.Shift(fleet, {1 << level, 0}))));
    fleet = Must(universe.Union(fleet, Must(universe.Shift(fleet, {0, 1 << level}))));
  }
  ASSERT_GT(fleet.Population(), TenTo(12));
  const Identity identity = Must(Identify(universe, fleet));
  EXPECT_EQ(SpeedText(identity), "c/4 diagonal");
  EXPECT_EQ(identity.apgcode, "ov_q4");
}

TEST(Identify, CanBeStopped) {
  Universe universe = NewUniverse();
  const std::stop_source source;
  const AnalysisOptions options{.stop = source.get_token(),
                                .progress = [&](int64_t) { source.request_stop(); }};
  EXPECT_TRUE(absl::IsCancelled(
      Identify(universe, LibraryPattern(universe, "methuselahs/acorn"), options).status()));
}

std::map<std::string, size_t> CountsOf(const Census& census) {
  std::map<std::string, size_t> counts;
  for (const Census::Entry& entry : census.entries) counts[entry.name] = entry.objects.size();
  return counts;
}

TEST(Census, OfTheRPentomino) {
  Universe universe = NewUniverse();
  const Census census =
      Must(TakeCensus(universe, LibraryPattern(universe, "methuselahs/r-pentomino")));
  EXPECT_EQ(census.settles_at, BigInt(1103));
  EXPECT_EQ(census.entries.front().apgcode, "xs4_33");
  EXPECT_EQ(CountsOf(census), (std::map<std::string, size_t>{{"Block", 8},
                                                             {"Glider", 6},
                                                             {"Beehive", 4},
                                                             {"Blinker", 4},
                                                             {"Boat", 1},
                                                             {"Loaf", 1},
                                                             {"Ship", 1}}));
}

TEST(Census, SplitsOnlyWhatIsIndependent) {
  Universe universe = NewUniverse();
  const std::map<std::string, std::pair<std::string, size_t>> cases = {
      {"3o$bo!", {"Blinker", 4}},
      {"2ob2o$2ob2o!", {"Block", 2}},
      {"2o$o$3bo$2b2o!", {"Beacon", 1}},
      {"2o$o2bo$2b2o!", {"Aircraft carrier", 1}},
      {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", {"Pulsar", 1}},
      {"xq4_27deee6", {"HWSS", 1}},
      {"x = 2, y = 2, rule = B/S0V\no$bo!", {"", 2}},
  };
  for (const auto& [text, count] : cases) {
    EXPECT_THAT(CountsOf(Must(TakeCensus(universe, Parsed(universe, text)))),
                ::testing::ElementsAre(count));
  }
}

TEST(Census, AccountsForEveryCellOfSoups) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < CostlySeedCount(200); ++seed) {
    SCOPED_TRACE(seed);
    const Snapshot soup = ToSnapshot(universe, Random(seed).Soup(16, 16, 50));
    const Census census = Must(TakeCensus(universe, soup));
    for (const int later : {0, 37}) {
      Snapshot together;
      BigInt population;
      for (const Census::Entry& entry : census.entries) {
        for (const Snapshot& object : entry.objects) {
          const Snapshot alone = Must(universe.Advance(object, later));
          together = Must(universe.Union(together, alone));
          population += alone.Population();
        }
      }
      const Snapshot whole = Must(universe.Advance(soup, Must(census.settles_at) + later));
      ASSERT_TRUE(together.HasSameCells(whole));
      ASSERT_EQ(population, whole.Population());
    }
  }
}

TEST(ObjectAt, PicksOneObjectFromABusyField) {
  Universe universe = NewUniverse();
  const Snapshot soup = ToSnapshot(universe, Shifted(Random(1).Soup(60, 60), 70, 0));
  for (const char* name :
       {"spaceships/glider", "spaceships/lwss", "oscillators/pulsar", "sir-robin"}) {
    const Snapshot object = LibraryPattern(universe, name);
    const Snapshot field = Must(universe.Union(object, soup));
    for (const Cell& cell : {*ToCells(object).begin(), *ToCells(object).rbegin()}) {
      EXPECT_TRUE(Must(ObjectAt(universe, field, {cell.x, cell.y})).HasSameCells(object)) << name;
    }
    EXPECT_TRUE(Must(ObjectAt(universe, field, {100, 30})).IsEmpty());
    EXPECT_TRUE(Must(ObjectAt(universe, field, {-20, -20})).IsEmpty());
  }
}

void ExpectStatedFactsHold(const LibraryFile& file) {
  Universe universe = NewUniverse();
  // With no folders, a pattern cannot lean on a rule file of Golly's.
  const ReadOptions options{.rule_folders = std::vector<std::filesystem::path>()};
  const LoadedPattern loaded = Must(ParsePattern(universe, file.text, file.path, options));
  EXPECT_THAT(loaded.warnings, ::testing::IsEmpty());
  const Snapshot& pattern = loaded.snapshot;
  EXPECT_EQ(pattern.rule().ToString(), file.RuleText());
  EXPECT_EQ(pattern.rule() == Rule(), file.Fact("Family").empty());
  if (const std::string fact(file.Fact("Population")); !fact.empty()) {
    const int generation = std::stoi(fact.substr(fact.rfind(' ')));
    EXPECT_EQ(Must(universe.Advance(pattern, generation)).Population(), std::stoi(fact));
  }
  const std::string_view kind = file.Fact("Kind");
  if (kind == "breeder") {
    // Four times as long gives sixteen times the cells, not four.
    const BigInt earlier = Must(universe.Advance(pattern, 1 << 22)).Population();
    EXPECT_GT(Must(universe.Advance(pattern, 1 << 24)).Population(), earlier * 10);
    return;
  }
  const std::string_view fate = file.Fact("Fate").empty() ? kind : file.Fact("Fate");
  const Identity identity = Must(Identify(universe, pattern, {fate == "unknown" ? 300 : 100000}));
  const std::map<std::string_view, std::string_view> fates = {
      {"gun", "growing"}, {"puffer", "growing"}, {"methuselah", "settles"}};
  EXPECT_EQ(KindText(identity.kind), fates.contains(fate) ? fates.at(fate) : fate);
  EXPECT_EQ(identity.period ? identity.period->ToString() : "", file.Fact("Period"));
  EXPECT_EQ(identity.settles_at ? identity.settles_at->ToString() : "", file.Fact("Settles at"));
  EXPECT_EQ(SpeedText(identity), file.Fact("Speed"));
  EXPECT_EQ(identity.apgcode, file.Fact("Apgcode"));
  EXPECT_EQ(identity.name,
            identity.apgcode.empty() || pattern.rule().HasMarks() ? "" : file.Name());
}

TEST(Library, EveryFileIsWhatItSays) {
  ASSERT_GE(LibraryFiles().size(), 160U);
  // The facts are the same in any build, so the sanitizers need only a sample.
  for (size_t i = 0; i < LibraryFiles().size(); i += kSanitized ? 4 : 1) {
    const LibraryFile& file = LibraryFiles()[i];
    SCOPED_TRACE(file.path);
    ExpectStatedFactsHold(file);
  }
}

}  // namespace
}  // namespace lifescope::testing
