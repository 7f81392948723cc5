// Compares the other families of rule, and the grids, with bgolly's algorithms for them.

#include "absl/strings/str_cat.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

constexpr std::string_view kGollyRules = LIFESCOPE_GOLLY_PATTERNS "/../Rules/";

// bgolly saves no position in RLE.
States FromTheirCorner(const States& cells) {
  if (cells.empty()) return cells;
  int64_t left = INT64_MAX;
  for (const auto& [cell, state] : cells) left = std::min(left, cell.x);
  return Shifted(cells, -left, -cells.begin()->first.y);
}

States AfterGolly(Universe& universe, const RuleText& rule, const Snapshot& start,
                  const std::string& algorithm, int generations) {
  const TemporaryFolder folder;
  Must(WritePatternFile(folder / "in.rle", start));
  if (!rule.file.empty()) WriteFile(folder / "Random.rule", rule.file);
  const ShellResult result = Shell(absl::StrCat(
      "bgolly -q -q -s '", rule.file.empty() ? std::string(kGollyRules) : folder / "", "' -a '",
      algorithm, "' -m ", generations, " -o ", folder / "out.rle", " ", folder / "in.rle"));
  if (result.status != 0) throw std::runtime_error(result.out + result.err);
  return FromTheirCorner(ToStates(
      Must(ReadPatternFile(universe, folder / "out.rle", {.rule = start.rule()})).snapshot));
}

// Returns whether any cell was left to compare.
bool ExpectGollyAgrees(const RuleText& rule, const States& cells, const std::string& algorithm,
                       int generations) {
  SCOPED_TRACE(rule.name + "\n" + rule.file.substr(0, 1500));
  Universe universe = NewUniverse(256, 2);
  const Snapshot start = ToSnapshot(universe, cells).WithRule(rule.product());
  const States ours = FromTheirCorner(ToStates(Must(universe.Advance(start, generations))));
  EXPECT_EQ(Differences(ours, AfterGolly(universe, rule, start, algorithm, generations)), "");
  return !ours.empty();
}

States CutToGrid(const States& cells, const RuleText& rule) {
  StateModel model(rule);
  model.cells = cells;
  model.Fit();
  return model.cells;
}

void ExpectGollyAgreesOnEveryGrid(RuleKind kind, const std::string& algorithm) {
  int lively = 0;
  const int seeds = SeedCount(5 * kGridShapes);
  for (int seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    RuleText rule = RandomRule(random, kind, random.Between(0, 999));
    rule.name += RandomGrid(random, static_cast<GridShape>(seed % kGridShapes), false);
    const States cells = CutToGrid(RandomPatches(random, StateModel(rule)), rule);
    lively += int{ExpectGollyAgrees(rule, cells, algorithm, 30)};
  }
  EXPECT_GT(lively, seeds / 3);
}

TEST(GollyFamilies, TwoStates) { ExpectGollyAgreesOnEveryGrid(RuleKind::kTwoState, "QuickLife"); }
TEST(GollyFamilies, Wolfram) { ExpectGollyAgreesOnEveryGrid(RuleKind::kWolfram, "QuickLife"); }
TEST(GollyFamilies, Generations) {
  ExpectGollyAgreesOnEveryGrid(RuleKind::kGenerations, "Generations");
}
TEST(GollyFamilies, Tables) { ExpectGollyAgreesOnEveryGrid(RuleKind::kTable, "RuleLoader"); }
TEST(GollyFamilies, Trees) { ExpectGollyAgreesOnEveryGrid(RuleKind::kTree, "RuleLoader"); }
TEST(GollyFamilies, VonNeumann) { ExpectGollyAgreesOnEveryGrid(RuleKind::kVonNeumann, "JvN"); }

TEST(GollyFamilies, LargerThanLife) {
  int lively = 0;
  for (int seed = 0; seed < SeedCount(36); ++seed) {
    Random random(seed);
    const int range = OneOf(random, std::array{1, 2, 3, 5, 7, 10, 17});
    // Golly 3.3 has only these neighbourhoods, and only one run of counts.
    const int most = 2 * range * (range + 1);
    const int birth = random.Between(1 + most / 6, most / 2);
    const int survival = random.Between(1, most / 2);
    const RuleText rule{absl::StrCat("R", range, ",C", OneOf(random, std::array{0, 0, 3, 25, 255}),
                                     ",M", random.Between(0, 1), ",S", survival, "..",
                                     survival + most / 2, ",B", birth, "..", birth + most / 3, ",N",
                                     std::array{"M", "N", "C"}[seed % 3],
                                     std::array{"", ":T70,61", ":P64,75", ":T40"}[seed % 4])};
    const States soup = Shifted(RandomStates(random, 60, 60, 2), -30, -30);
    lively += int{ExpectGollyAgrees(rule, CutToGrid(soup, rule), "Larger than Life", 25)};
  }
  EXPECT_GT(lively, 12);
}

TEST(GollyFamilies, LongSoupsOfTheVonNeumannRules) {
  for (const char* name : {"JvN29", "Nobili32", "Hutton32"}) {
    Random random(1);
    const int states = StateModel({name}).states();
    States soup;
    for (const Cell& cell : random.Soup(250, 250, 85)) soup[cell] = random.Between(1, states - 1);
    for (const int generations : {1, 5, 1000}) {
      EXPECT_TRUE(ExpectGollyAgrees({name}, soup, "JvN", generations));
    }
  }
}

// RuleText looks in no folder, so these are the rules that are built in.
TEST(GollyFamilies, OurOwnRulesActLikeGollysFiles) {
  for (const auto& [name, states] :
       {std::pair{"WireWorld", 4}, std::pair{"BriansBrain", 3}, std::pair{"LifeHistory", 7}}) {
    Random random(states);
    States soup;
    for (const Cell& cell : random.Soup(120, 120, 60)) soup[cell] = random.Between(1, states - 1);
    for (const int generations : {1, 100}) {
      EXPECT_TRUE(ExpectGollyAgrees({name}, soup, "RuleLoader", generations));
    }
  }
  for (int ant = 2; ant <= 9; ++ant) {
    States field = {{{10, 10}, ant}};
    for (const Cell& cell : Random(ant).Soup(20, 20)) field.emplace(cell, 1);
    EXPECT_TRUE(ExpectGollyAgrees({"Langtons-Ant"}, field, "RuleLoader", 3000));
  }
}

TEST(GollyFamilies, OurAntsMeetAsGollysDo) {
  Random random(1);
  States crowd;
  for (const Cell& cell : random.Soup(150, 150, 70)) crowd[cell] = random.Between(1, 9);
  EXPECT_TRUE(ExpectGollyAgrees({"Langtons-Ant"}, crowd, "RuleLoader", 1));
}

TEST(GollyFamilies, TheModelReadsGollysRuleFilesAsWeDo) {
  for (const std::string name : {"Codd", "Langtons-Loops", "Evoloop", "WireWorld", "LifeHistory",
                                 "Banks-I", "HPP", "Worm-1040512", "Perrier"}) {
    StateModel model({name, ReadFile(std::string(kGollyRules) + name + ".rule")});
    Random random(model.states());
    model.cells = RandomStates(random, 40, 40, model.states());
    Universe universe = NewUniverse();
    const Snapshot result = Must(universe.Advance(ToSnapshot(universe, model), 3));
    model.Step(3);
    EXPECT_EQ(Differences(ToStates(result), model.cells), "") << name;
  }
}

}  // namespace
}  // namespace lifescope::testing
