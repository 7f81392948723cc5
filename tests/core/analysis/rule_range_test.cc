#include "lifescope/analysis.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(RuleRange, HoldsJustTheRulesInWhichTheModelHasTheSamePhases) {
  Universe universe = NewUniverse();
  for (const char* name :
       {"spaceships/glider", "oscillators/pentadecathlon", "still-lifes/eater-1"}) {
    const Snapshot pattern = LibraryPattern(universe, name);
    const Identity identity = Must(Identify(universe, pattern));
    const RuleRange range = Must(identity.rules);
    const auto works_in = [&](const Rule& rule) {
      Model ours{ToCells(pattern)};
      Model theirs{ours.cells, rule};
      for (int age = 0; identity.period > age && ours.cells == theirs.cells; ++age) {
        ours.Step();
        theirs.Step();
      }
      return ours.cells == theirs.cells;
    };
    EXPECT_TRUE(works_in(range.least) && works_in(range.greatest)) << name;
    for (const IsotropicTransition& flipped : TransitionsOf(Rule()).subspan(1)) {
      const Rule rule = Must(
          WithTransitions({}, [&](const auto& one) { return one.IsIn({}) != (&one == &flipped); }));
      EXPECT_EQ(works_in(rule), flipped.IsIn(range.least) != flipped.IsIn(range.greatest))
          << name << " " << flipped.name;
    }
  }
}

TEST(RuleRange, IsForIsotropicRulesOnly) {
  Universe universe = NewUniverse();
  const auto range_in = [&](const std::string& rule, const std::string& cells) {
    return Must(Identify(universe, Parsed(universe, "x = 0, y = 0, rule = " + rule + "\n" + cells)))
        .rules;
  };
  EXPECT_EQ(Must(range_in("LifeHistory", "2A$2A!")).least.ToString(), "B/S3a");
  EXPECT_EQ(Must(range_in("B2/S34H", "2o!")).least.ToString(), "B2-p/SH");
  EXPECT_EQ(TransitionsOf(Rule()).size(), 102U);
  EXPECT_EQ(TransitionsOf(Must(Rule::Parse("B2/S34H"))).size(), 26U);
  for (const char* other : {"23/3/3", "Life|HighLife", "W110"})
    EXPECT_TRUE(TransitionsOf(Must(Rule::Parse(other))).empty()) << other;
}

}  // namespace
}  // namespace lifescope::testing
