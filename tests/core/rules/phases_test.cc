// Alternating and Margolus rules. engine/families_test.cc runs them against the model.

#include "lifescope/analysis.h"
#include "lifescope/formats.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

Snapshot InRule(Universe& universe, const std::string& rule, const std::string& cells) {
  return Parsed(universe, "x = 0, y = 0, rule = " + rule + "\n" + cells);
}

TEST(Phases, AreSpeltOneWay) {
  for (const auto& [typed, spelt] : std::map<std::string, std::string>{
           {"life | highlife : t8,8", "B3/S23|B36/S23:T8,8"},
           {"Life|23/3", "B3/S23"},
           {"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"},
           {"Tron:P4,6", "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0:P4,6"}})
    EXPECT_EQ(RuleText{typed}.product().ToString(), spelt);
  EXPECT_NE(RuleText{"Life|HighLife"}.product(), RuleText{"HighLife|Life"}.product());
  EXPECT_NE(RuleText{"Life|HighLife"}.product(), Rule());
}

TEST(Phases, ARefusalNamesItsCause) {
  for (const auto& [typed, cause] : std::map<std::string, std::string>{
           {"B3/S23|B03/S23", "empty space"},
           {"B3/S23|B2/S34H", "shape of cell"},
           {"B3/S23|B9/S", "in 'B9/S'"},
           {"B3/S23|", "both sides"},
           {"Life|Seeds|Life", "only two"},
           {"LifeHistory|Life", "can alternate"},
           {"M0,1,2", "16 numbers"},
           {"M1,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "start with 0"},
           {"BBM:T9,8", "even"},
           {"BBM:K8*,8", "plane or a torus"}})
    EXPECT_THAT(ErrorOf(Rule::Parse(typed)), ::testing::HasSubstr(cause)) << typed;
}

TEST(Phases, AReversibleRuleGoesBackToWhatTheModelRunsForward) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < CostlySeedCount(36); ++seed) {
    Random random(seed);
    const std::array grids = {"", ":T10,14", ":T12+4,6", ":T0,6"};
    StateModel model(OnGrid(RandomRule(random, RuleKind::kMargolus, 2 * seed), grids[seed % 4]));
    SCOPED_TRACE(model.text().name);
    model.cells = RandomPatches(random, model);
    model.generation = random.Between(0, 3);
    model.Fit();
    const States present = model.cells;
    const int back = random.Between(1, 30);
    const Snapshot earlier = Must(universe.Advance(ToSnapshot(universe, model), -back));
    ASSERT_EQ(earlier.generation(), model.generation - back);
    const Snapshot reopened = Parsed(universe, Must(FormatPattern(Format::kRle, earlier)));
    ASSERT_EQ(reopened.generation(), earlier.generation());
    model.cells = ToStates(reopened);
    model.generation -= back;
    model.Step(back);
    ASSERT_EQ(Differences(model.cells, present), "");
  }
  for (const char* lossy : {"Sand", "BBM:P8,8", "Life|Seeds"})
    EXPECT_FALSE(universe.Advance(InRule(universe, lossy, "o!"), -1).ok()) << lossy;
}

TEST(Phases, TheFirstBlockStartsWhereTheBodyDoes) {
  Universe universe = NewUniverse();
  for (const std::string grid : {"", ":T10,10", ":P12,14"}) {
    // These two are in different blocks, and so fly apart.
    const Snapshot balls = Parsed(universe, "x = 3, y = 1, rule = BBM" + grid + "\nb2o!");
    EXPECT_EQ(Must(Must(universe.Advance(balls, 1)).Bounds()).width, 4) << grid;
    EXPECT_THAT(Must(FormatPattern(Format::kRle, balls)), ::testing::EndsWith("\nb2o!\n"));
  }
}

TEST(Phases, AnObjectHasThePeriodOfItsCells) {
  Universe universe = NewUniverse();
  const auto identity = [&](const std::string& rule, const std::string& cells) {
    return Must(Identify(universe, InRule(universe, rule, cells)));
  };
  EXPECT_EQ(identity("Life|HighLife", "2o$2o!").apgcode, "xs4_33");
  EXPECT_EQ(identity("Life|HighLife", "bo$2bo$3o!").name, "Glider");
  const Identity ball = identity("BBM", "o!");
  EXPECT_EQ(ball.period, BigInt(1));
  EXPECT_EQ(ball.displacement, (Point{1, 1}));
  EXPECT_EQ(identity("MargSingRot", "o!").period, BigInt(4));
}

TEST(Phases, TheCensusAndFindAllKnowBlocks) {
  Universe universe = NewUniverse();
  // Four balls that fly apart, and a block that lies across blocks and so stays.
  const Snapshot pattern = InRule(universe, "BBM", "$bo10bo5$5b2o$5b2o5$bo10bo!");
  const Census census = Must(TakeCensus(universe, pattern));
  ASSERT_EQ(census.entries.size(), 2U);
  EXPECT_EQ(census.entries[0].count, 4U);
  EXPECT_EQ(census.entries[1].motion, Motion());
  EXPECT_EQ(Must(FindAll(universe, pattern, InRule(universe, "BBM", "o!"))).count, 4);
}

}  // namespace
}  // namespace lifescope::testing
