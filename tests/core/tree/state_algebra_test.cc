#include <algorithm>

#include "base/geometry.h"
#include "engine/engine.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

States ScatteredStates(Random& random) {
  const int states = OneOf(random, std::array{2, 3, 4, 5, 17, 129, 256});
  States cells;
  for (int patches = random.Between(1, 3); patches > 0; --patches) {
    const States patch = RandomStates(random, 24, 24, states);
    const int dx = random.Between(-50, 30);
    cells.merge(Shifted(patch, dx, random.Between(-50, 30)));
  }
  return cells;
}

// `change` gives each cell's new state.
template <typename Change>
States Restated(const States& cells, Change change) {
  States result;
  for (const auto& [cell, state] : cells) {
    if (const int next = change(cell, state); next != 0) result[cell] = next;
  }
  return result;
}

class StateAlgebra : public ::testing::TestWithParam<int> {
 protected:
  StateAlgebra() { Engine::Of(universe).store()->CollectEvery(GetParam() % 2 * 23); }

  void ExpectHolds(const absl::StatusOr<Snapshot>& result, const States& cells) {
    const Snapshot snapshot = Must(result);
    ASSERT_EQ(Differences(ToStates(snapshot), cells), "");
    EXPECT_EQ(snapshot.Population(), cells.size());
    // Equal cells must be stored alike, however they came about.
    EXPECT_TRUE(snapshot.HasSameCells(ToSnapshot(universe, cells)));
    EXPECT_TRUE(snapshot.HasSameCells(ToSnapshot(other, cells)));
    Cells places;
    for (const auto& [cell, state] : cells) {
      places.insert(cell);
      ASSERT_EQ(snapshot.StateAt({cell.x, cell.y}), state);
    }
    EXPECT_EQ(ToCells(snapshot), places);
    EXPECT_EQ(snapshot.Bounds(), ToSnapshot(other, places).Bounds());
  }

  Random random{GetParam()};
  Universe universe = NewUniverse(16);
  Universe other = NewUniverse(16);
  const States a = ScatteredStates(random);
  const Snapshot tree_a = ToSnapshot(GetParam() % 3 == 0 ? other : universe, a);
};
INSTANTIATE_TEST_SUITE_P(Seeds, StateAlgebra, ::testing::Range(0, CostlySeedCount(8)));

TEST_P(StateAlgebra, CombiningAndMovingKeepStates) {
  const States b = ScatteredStates(random);
  const Snapshot tree_b = ToSnapshot(GetParam() % 4 == 0 ? other : universe, b);
  States both = b;
  both.insert(a.begin(), a.end());
  ExpectHolds(universe.Union(tree_a, tree_b), both);
  ExpectHolds(universe.Intersection(tree_a, tree_b), Restated(a, [&](const Cell& cell, int state) {
                return b.contains(cell) ? state : 0;
              }));
  ExpectHolds(universe.Difference(tree_a, tree_b), Restated(a, [&](const Cell& cell, int state) {
                return b.contains(cell) ? 0 : state;
              }));

  const int dx = random.Between(-70, 70);
  const Point far{TenTo(40) + 5, -TenTo(25)};
  ExpectHolds(universe.Shift(Must(universe.Shift(tree_a, far)), Point{dx, 33} - far),
              Shifted(a, dx, 33));

  const Symmetry symmetry = kSquareSymmetries[GetParam() % 8];
  States turned;
  for (const auto& [cell, state] : a) turned[Apply(symmetry, cell)] = state;
  ExpectHolds(universe.Turn(tree_a, symmetry), turned);
}

TEST_P(StateAlgebra, PaintingAndPickingChangeOnlyTheirOwnCells) {
  const Rect rect{-20, -33, 45, 40};
  const auto inside = [&](const Cell& cell) { return rect.Contains({cell.x, cell.y}); };
  ExpectHolds(universe.Crop(tree_a, rect),
              Restated(a, [&](const Cell& cell, int state) { return inside(cell) ? state : 0; }));
  const int present = a.rbegin()->second;
  ExpectHolds(universe.CellsInState(tree_a, present),
              Restated(a, [&](const Cell&, int state) { return state == present ? state : 0; }));

  for (const int paint : {0, 1, random.Between(2, 255)}) {
    States painted = a;
    std::vector<Point> points;
    for (const auto& cell : Shifted(random.Soup(45, 40, 100), -20, -33)) {
      painted[cell] = paint;
      points.push_back({cell.x, cell.y});
    }
    std::erase_if(painted, [](const auto& entry) { return entry.second == 0; });
    ExpectHolds(universe.PaintRect(tree_a, rect, paint), painted);
    ExpectHolds(universe.PaintCells(tree_a, points, paint), painted);
  }
  EXPECT_TRUE(absl::IsInvalidArgument(universe.PaintRect(tree_a, rect, 256).status()));
  EXPECT_TRUE(absl::IsInvalidArgument(universe.CellsInState(tree_a, 0).status()));
}

TEST_P(StateAlgebra, ChangingTheRuleMakesTheCellsFit) {
  for (const char* name : {"B3/S23", "/2/3", "12/34/17", "JvN29"}) {
    const Rule rule = RuleText{name}.product();
    // A state of Generations is dying. Under a rule of two states, any state is a live cell's
    // colour.
    for (const int others : {0, 1}) {
      const Rule from = RuleText{others == 0 ? "/2/256" : "B3/S23"}.product();
      const int kept = others == 0 && rule.family() == Rule::Family::kTable ? 2 : rule.states();
      ExpectHolds(
          universe.ChangeRule(tree_a.WithRule(from), rule),
          Restated(a, [&](const Cell&, int state) { return state < kept ? state : others; }));
    }
  }

  const States marked = Restated(a, [](const Cell&, int state) { return state % 26; });
  const Snapshot super = ToSnapshot(universe, marked).WithRule(RuleText{"LifeSuper"}.product());
  const States live = Restated(marked, [](const Cell&, int state) { return state % 2; });
  EXPECT_EQ(super.PopulationWithoutMarks(), live.size());
  ExpectHolds(universe.ChangeRule(super, Rule()), live);
  ExpectHolds(
      universe.ChangeRule(super, RuleText{"LifeHistory"}.product()),
      Restated(marked, [](const Cell&, int state) { return state < 7 ? state : state % 2; }));
}

TEST(StateComparison, TellsApartPatternsThatDifferInOneBitOfOneState) {
  Universe universe = NewUniverse();
  Universe other = NewUniverse();
  Random random(1);
  const States cells = RandomStates(random, 40, 40, 256);
  for (int bit = 0; bit < 8; ++bit) {
    States changed = cells;
    std::ranges::find(changed, 255, &States::value_type::second)->second ^= 1 << bit;
    EXPECT_FALSE(ToSnapshot(universe, cells).HasSameCells(ToSnapshot(universe, changed)));
    EXPECT_FALSE(ToSnapshot(universe, cells).HasSameCells(ToSnapshot(other, changed)));
  }
}

}  // namespace
}  // namespace lifescope::testing
