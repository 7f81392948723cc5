#include "lifescope/rule.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

// With marks, and with no rule file but Lifescope's own.
absl::StatusOr<Rule> ParseAlone(std::string_view text) {
  return Rule::Parse(text, {.folders = std::vector<std::filesystem::path>()});
}

TEST(RuleFamily, EverySpellingHasOneCanonicalForm) {
  struct Case {
    std::string canonical;
    Rule::Family family;
    int states;
    std::vector<std::string> spellings;
  };
  using enum Rule::Family;
  const std::vector<Case> cases = {
      {"12/34/3",
       kGenerations,
       3,
       {"B34/S12/3", "B34/S12/C3", "b34/s12/g3", "g3b34s12", "21/43/3"}},
      {"2-a/3ik/5", kGenerations, 5, {"B3ki/S2-a/C5"}},
      {"1/2/4V", kGenerations, 4, {"B2/S1/4v", "B2/S1V/4"}},
      {"1/2/256H", kGenerations, 256, {"g256b2s1h"}},
      {"MAPAAAAAA/3", kGenerations, 3, {"mapAAAAAA==/3"}},
      {"LifeHistory", kHistory, 7, {"lifehistory", "B3/S23History", "23/3 HISTORY"}},
      {"B36/S23Super", kSuper, 26, {"HighLifeSuper"}},
      {"LifeInvestigator", kInvestigator, 21, {"b3s23investigator"}},
      {"R5,C0,M1,S34..58,B34..45,NM",
       kLargerThanLife,
       2,
       {"5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm"}},
      {"R2,C0,S6-9,12,B7-8,NN", kLargerThanLife, 2, {"R2,C2,S12,6-7,8-9,B7,8,NN"}},
      {"R2,C5,S,B3", kLargerThanLife, 5, {"R2,C5,S,B3,NM"}},
      {"R5,C0,S9,B9:T10,30", kLargerThanLife, 2, {"R5,C0,S9,B9:T0,30", "R5,C0,S9,B9:T3,30"}},
      {"W110", kTwoState, 2, {"w110"}},
      {"JvN29", kTable, 29, {"jvn29", "JvN-29"}},
      {"Nobili32", kTable, 32, {"JvN-32"}},
      {"Hutton32", kTable, 32, {"modJvN-32"}},
      {"WireWorld", kTable, 4, {"wireworld", "Wire World"}},
      {"BriansBrain", kTable, 3, {"Brian's Brain"}},
      {"Langtons-Ant", kTable, 10, {"Langton's ant"}},
      {"B3/S23:T30,30", kTwoState, 2, {"Life:t30", "23/3 : T30+30, 30"}},
      {"B3/S23:T30,20-2", kTwoState, 2, {"Life:T30,20-22"}},
      {"B3/S23:P0,20", kTwoState, 2, {"Life:p0,20"}},
      {"B3/S23:K30,20*", kTwoState, 2, {"Life:K30,20"}},
      {"B3/S23:K30*+1,20", kTwoState, 2, {"Life:K30*+7,20"}},
      {"B3/S23:K31*,20", kTwoState, 2, {"Life:K31*+1,20"}},
      {"B3/S23:C30,20", kTwoState, 2, {"Life:c30,20"}},
      {"LifeHistory:S30", kHistory, 7, {"B3/S23History:s30"}},
  };
  for (Case row : cases) {
    row.spellings.push_back(row.canonical);
    for (const std::string& text : row.spellings) {
      SCOPED_TRACE(text);
      const absl::StatusOr<Rule> rule = ParseAlone(text);
      ASSERT_TRUE(rule.ok()) << rule.status();
      EXPECT_EQ(rule->ToString(), row.canonical);
      EXPECT_EQ(rule->family(), row.family);
      EXPECT_EQ(rule->states(), row.states);
      EXPECT_EQ(rule->file_text(), "");
    }
  }
}

TEST(RuleFamily, RulesAreEqualOnlyIfTheyActAlike) {
  const std::vector<std::string> texts = {"Life",   "Life:T9,9",   "Life:P9,9",     "23/3/3",
                                          "23/3/4", "LifeHistory", "LifeSuper",     "WireWorld",
                                          "JvN29",  "R2,C0,S2,B3", "R2,C0,S2,B3,NN"};
  for (const std::string& a : texts) {
    for (const std::string& b : texts) {
      EXPECT_EQ(Must(ParseAlone(a)) == Must(ParseAlone(b)), a == b) << a << " and " << b;
    }
  }
}

TEST(RuleFamily, MarksAreKept) {
  EXPECT_EQ(Must(Rule::Parse("B36/S23Super:T9,8")).ToString(), "B36/S23Super:T9,8");
  EXPECT_EQ(Must(Rule::Parse("LifeInvestigator")).states(), 21);
  EXPECT_THAT(ErrorOf(ParseAlone("B03/S23History")), HasSubstr("full neighbourhood"));
}

TEST(RuleFamily, HistoryGoesOnAndOffAndKeepsTheGrid) {
  for (const std::string text : {"B36/S23:K8*,9", "B2/S34H", "B0123478/S01234678"}) {
    const Rule plain = Must(Rule::Parse(text));
    const Rule history = Must(plain.WithHistory());
    EXPECT_TRUE(history.HasMarks());
    EXPECT_EQ(history.grid(), plain.grid());
    EXPECT_EQ(history, Must(ParseAlone(history.ToString())));
    EXPECT_EQ(history.WithoutMarks().ToString(), text);
    EXPECT_EQ(plain.WithoutMarks(), plain);
  }
  EXPECT_EQ(Must(Must(ParseAlone("LifeSuper")).WithHistory()).ToString(), "LifeHistory");
  EXPECT_THAT(ErrorOf(Must(ParseAlone("/2/3")).WithHistory()), HasSubstr("two states"));
  EXPECT_THAT(ErrorOf(Must(ParseAlone("B03/S23")).WithHistory()), HasSubstr("B0"));
}

TEST(RuleFamily, AGridCanBeSetAndRemoved) {
  const Rule unbounded = Must(ParseAlone("WireWorld"));
  const Grid torus{.kind = Grid::Kind::kTorus, .width = 31, .height = 20, .width_shift = -3};
  const Rule bounded = Must(unbounded.WithGrid(torus));
  EXPECT_EQ(bounded.ToString(), "WireWorld:T31-3,20");
  EXPECT_EQ(bounded.grid(), torus);
  EXPECT_EQ(Must(bounded.WithGrid({})), unbounded);
  EXPECT_TRUE(torus.Contains({-15, -10}) && torus.Contains({15, 9}));
  EXPECT_FALSE(torus.Contains({-16, 0}) || torus.Contains({16, 0}) || torus.Contains({0, 10}));

  const Grid bottle{.kind = Grid::Kind::kKleinBottle, .width = 9, .height = 9};
  EXPECT_THAT(ErrorOf(Must(ParseAlone("R2,C0,S2,B3")).WithGrid(bottle)), HasSubstr("bounded"));
  EXPECT_THAT(ErrorOf(Rule().WithGrid({.kind = Grid::Kind::kTorus, .width = -1, .height = 9})),
              HasSubstr("bounded"));
}

}  // namespace
}  // namespace lifescope::testing
