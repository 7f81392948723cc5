#include "support/helpers.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

Rule RuleCalled(const std::string& name) { return RuleText{name}.product(); }

TEST(RuleChange, WhatWasNotAliveDoesNotBecomeAlive) {
  Universe universe = NewUniverse();
  const std::vector<std::array<std::string, 4>> changes = {
      {"345/2/4", "ABC", "Life", "A"},
      {"345/2/4", "ABC", "/2/3", "AB"},
      {"345/2/4", "ABC", "LifeHistory", "A"},
      {"345/2/4", "ABC", "LifeInvestigator", "A"},
      {"345/2/4", "ABC", "R2,C5,S2,B3", "ABC"},
      {"R2,C4,S2,B3", "ABC", "R2,C0,S2,B3", "A"},
      {"LifeHistory", "ABCDEF", "345/2/9", "A.A.A"},
      {"LifeHistory", "ABCDEF", "LifeSuper", "ABCDEF"},
      {"LifeSuper", "AFGH", "LifeHistory", "AFA"},
      {"LifeInvestigator", "ABC", "LifeHistory", "A"},
      {"BriansBrain", "AB", "Life", "A"},
      {"BriansBrain", "AB", "LifeInvestigator", "A"},
      {"BriansBrain", "AB", "/2/3", "AB"},
      {"/2/3", "AB", "BriansBrain", "AB"},
      {"/2/4", "ABC", "WireWorld", "A"},
      {"WireWorld", "ABC", "Life", "AAA"},
  };
  for (const auto& [from, before, to, after] : changes) {
    const Snapshot cells =
        ToSnapshot(universe, StatesFromPicture(before)).WithRule(RuleCalled(from));
    EXPECT_EQ(Differences(ToStates(Must(universe.ChangeRule(cells, RuleCalled(to)))),
                          StatesFromPicture(after)),
              "")
        << from << " to " << to;
  }
}

TEST(RuleChange, APatternIsMovedOntoItsGridOrRefusedButNeverCut) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(100); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int width = random.Between(0, 12);
    const int height = random.Between(1, 12);
    const Rule rule =
        RuleCalled("B/S012345678:T" + std::to_string(width) + "," + std::to_string(height));
    const Cells soup = random.Soup(8, 8, 60);
    const Snapshot cells =
        ToSnapshot(universe, Shifted(soup, random.Between(-12, 4), random.Between(-12, 4)));
    const Rect box = *cells.Bounds();
    const bool fits = (width == 0 || box.width <= width) && box.height <= height;
    for (const auto& result :
         {universe.ChangeRule(cells, rule), universe.Advance(cells.WithRule(rule), 1)}) {
      ASSERT_EQ(result.status().code(),
                fits ? absl::StatusCode::kOk : absl::StatusCode::kFailedPrecondition);
      if (!fits) continue;
      EXPECT_EQ(Picture(ToCells(*result)), Picture(soup));
      EXPECT_EQ(rule.grid().Clip(*result->Bounds()), *result->Bounds());
      EXPECT_EQ(result->Bounds() == box, rule.grid().Clip(box) == box);
    }
  }
}

TEST(RuleChange, AMoveOntoTheGridKeepsTrianglesTheRightWayUp) {
  const Rule rule = RuleCalled("R1,C0,S3-4,B4-6,NL:T10,10");
  for (int x = 20; x < 24; ++x) {
    const Point shift = Must(rule.ShiftOntoGrid({x, 0, 4, 2}));
    EXPECT_EQ((shift.x + shift.y) % 2, 0) << x;
  }
  EXPECT_FALSE(rule.ShiftOntoGrid({-4, -5, 10, 10}).ok());
}

TEST(RuleChange, InAUnionNoMereMarkReplacesALiveCell) {
  Universe universe = NewUniverse();
  for (const auto& [rule, below, above, both] : std::vector<std::array<std::string, 4>>{
           {"LifeHistory", "ACEBD.A", "BDFABFC", "ACEABFC"}, {"WireWorld", "AAB", "BCA", "BCA"}}) {
    const auto cells = [&, name = rule](const std::string& picture) {
      return ToSnapshot(universe, StatesFromPicture(picture)).WithRule(RuleCalled(name));
    };
    EXPECT_EQ(ToStates(Must(universe.Union(cells(below), cells(above)))), StatesFromPicture(both))
        << rule;
  }
}

}  // namespace
}  // namespace lifescope::testing
