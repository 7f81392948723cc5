// Edits under rules of many states, on grids and on hexagons.

#include "editing/editing.h"
#include "editing/pasting.h"
#include "editing/rule_change.h"
#include "support/helpers.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

class RuleEditing : public ::testing::Test {
 protected:
  static Rule Named(std::string_view name) { return Must(Rule::Parse(name)); }
  Snapshot Pattern(std::string_view rule, std::string_view picture) {
    return ToSnapshot(universe, StatesFromPicture(picture)).WithRule(Named(rule));
  }
  std::string Loss(const Snapshot& pattern, std::string_view rule) {
    return Must(FitToRule(universe, pattern, Named(rule), Overhang::kCrop, {})).loss;
  }

  Universe universe = NewUniverse();
};

TEST_F(RuleEditing, AChangeOfRuleSaysWhatItDrops) {
  EXPECT_EQ(Loss(Pattern("WireWorld", "ABCC"), "JvN29:T8,8"), "");
  EXPECT_EQ(Loss(Pattern("WireWorld", "ABCC"), "WireWorld:T6,6"),
            "the pattern was moved by (-2, 0) onto the grid");
  EXPECT_EQ(Loss(Pattern("345/2/4", "AABC"), "Life"),
            "2 cells that were dying or dead were dropped");
  EXPECT_EQ(Loss(Pattern("JvN29", "AIIIIII"), "Life:P6,6"),
            "4 cells outside the grid were dropped, and 2 cells in states that the rule lacks were "
            "put in state 1");
  EXPECT_EQ(Loss(Pattern("LifeHistory", "ABCD"), "Life"),
            "marks and trails were dropped from 3 cells");
}

TEST_F(RuleEditing, APasteChangesTheRuleOnlyToKeepStates) {
  const auto after = [&](const char* ours, const char* cells_there, const char* theirs) {
    return RuleAfterPaste(Pattern(ours, cells_there), Pattern(theirs, "A")).ToString();
  };
  EXPECT_EQ(after("Life", "A", "LifeHistory"), "LifeHistory");
  EXPECT_EQ(after("B36/S23:T9,9", "A", "LifeHistory"), "B36/S23History:T9,9");
  EXPECT_EQ(after("LifeHistory", "A", "LifeSuper"), "LifeSuper");
  EXPECT_EQ(after("LifeSuper", "", "LifeHistory"), "LifeSuper");
  EXPECT_EQ(after("LifeHistory", "", "Life"), "LifeHistory");
  EXPECT_EQ(after("Life:T9,9", "", "WireWorld"), "WireWorld:T9,9");
  EXPECT_EQ(after("Life", "A", "WireWorld"), "B3/S23");
  EXPECT_EQ(after("WireWorld", "A", "LifeHistory"), "WireWorld");

  const Paste paste = Must(
      PasteCells(universe, Pattern("Life", "A"), Pattern("WireWorld", ".BC"), PasteMode::kOr, {}));
  const Fitted pasted{paste.scene.together, paste.loss};
  EXPECT_EQ(ToStates(pasted.pattern), StatesFromPicture("AAA"));
  EXPECT_THAT(pasted.loss, ::testing::HasSubstr("2 cells in states"));
}

TEST_F(RuleEditing, AGhostIsBroughtIntoPhaseWhereItIsWhateverItsGrid) {
  const Snapshot pattern = Pattern("B017/S1:T40,40", "A");
  const Snapshot ghost =
      Must(universe.Shift(Pattern("B017/S1:T40,40", "AA").WithGeneration(1), {25, 0}));
  EXPECT_TRUE(IsOverhang(PasteCells(universe, pattern, ghost, PasteMode::kOr, {}).status()));
}

TEST_F(RuleEditing, ACopyOfAWholeGridIsReadBackWhole) {
  for (const char* name : {"WireWorld:T7,4", "WireWorld:P4,7", "Life:K6*,6"}) {
    const Rule rule = Named(name);
    const Rect all = rule.grid().Clip({-9, -9, 18, 18});
    const Snapshot full = Must(
        RandomFill(universe, Snapshot().WithRule(rule), all, 100, 1, {}, {1, rule.states() - 1}));
    EXPECT_TRUE(Parsed(universe, Must(CopyCells(universe, full, all, {}))->text).HasSameCells(full))
        << name;
  }
}

TEST_F(RuleEditing, InvertSwapsOneStateWithEmptySpace) {
  const auto inverted = [&](const char* rule, const char* picture, int state) {
    return ToStates(Must(Invert(universe, Pattern(rule, picture), {0, 0, 4, 1}, state, {})));
  };
  EXPECT_EQ(inverted("Life", "A.A.A", 1), StatesFromPicture(".A.AA"));
  EXPECT_EQ(inverted("WireWorld", "ABC.C", 3), StatesFromPicture("AB.CC"));
  EXPECT_EQ(inverted("LifeHistory", "ABD.B", 1), StatesFromPicture(".ADAB"));
}

TEST_F(RuleEditing, ARandomFillUsesEachStateAlikeInTheSamePlaces) {
  const Rect box{-3, 5, 100, 100};
  const Snapshot mixed = Must(RandomFill(universe, {}, box, 60, 7, {}, {1, 6}));
  EXPECT_EQ(ToCells(mixed), ToCells(Must(RandomFill(universe, {}, box, 60, 7, {}))));
  std::map<int, int> counts;
  for (const auto& [cell, state] : ToStates(mixed)) ++counts[state];
  ASSERT_EQ(counts.size(), 6U);
  for (int state = 1; state <= 6; ++state) EXPECT_NEAR(counts[state], 1000, 120);
}

TEST_F(RuleEditing, AStrokeOnHexagonsHasNoGaps) {
  for (const Point& end : {Point{7, -7}, {-9, 4}, {5, 8}, {3, -10}}) {
    const std::vector<Point> line = LineBetween({}, end, Lattice(Lattice::Kind::kHexagonal));
    EXPECT_EQ(line.back(), end);
    for (size_t i = 1; i < line.size(); ++i) {
      const auto [x, y] = line[i] - line[i - 1];
      EXPECT_EQ(std::max({x.Abs(), y.Abs(), (x - y).Abs()}), 1);
    }
  }
}

TEST_F(RuleEditing, TheExamplesCoverEveryFamilyWithNoRuleFolders) {
  const RuleOptions options{.folders = std::vector<std::filesystem::path>()};
  std::set<Rule::Family> families;
  for (const RuleExample& example : RuleExamples())
    families.insert(Must(Rule::Parse(example.rule, options)).family());
  EXPECT_EQ(families.size(), 8U);
  for (const FoundRuleFile& file : FindRuleFiles({}))
    EXPECT_TRUE(Rule::Parse(file.name, options).ok()) << file.name;
}

TEST_F(RuleEditing, RuleFilesAreListedOnceEachByPrecedence) {
  const TemporaryFolder user;
  const TemporaryFolder supplied;
  for (const char* name : {"WireWorld.rule", "ant.table", "notes.txt"}) WriteFile(user / name, "");
  for (const char* name : {"BriansBrain.rule", "ant.rule", "Worm-shared.rule"})
    WriteFile(supplied / name, "");
  std::vector<std::string> listed;
  for (const FoundRuleFile& file :
       FindRuleFiles(std::array{user.path(), supplied.path(), user.path() / "none"}))
    listed.push_back(file.path.empty() ? file.name : file.path.string());
  EXPECT_THAT(listed, ::testing::ElementsAre(supplied / "ant.rule", "BriansBrain", "Langtons-Ant",
                                             user / "WireWorld.rule"));
}

}  // namespace
}  // namespace lifescope::testing
