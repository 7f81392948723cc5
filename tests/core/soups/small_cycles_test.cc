#include "analysis/periods/small_cycles.h"

#include "engine/engine.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

std::vector<NearCell> AsNearCells(const Cells& cells) {
  std::vector<NearCell> near;
  for (const Cell& cell : cells) near.emplace_back(cell.x, cell.y);
  return near;
}

TEST(SmallCycles, AreThoseOfTheModel) {
  // In so few generations no cell can reach the edge of the kernel's square.
  constexpr int kLongest = 12;
  Universe universe = NewUniverse();
  Engine& engine = Engine::Of(universe);
  int cycles = 0;
  for (int seed = 0; seed < SeedCount(300); ++seed) {
    Random random(seed);
    Model model{random.Soup(4, 4), seed % 4 == 0 ? random.AnyModelRule() : ModelRule()};
    model.Step(6);
    if (model.cells.empty()) continue;
    const NearBounds start = NearBoundsOf(AsNearCells(model.cells));
    const Cells first = model.cells = Shifted(model.cells, -start.left, -start.top);
    const Rule rule = model.rule.product();
    const std::optional<SmallCycle> found = FindSmallCycle(
        engine.kernel(), engine.Compile(rule, 0).circuits, rule.Strobes(), AsNearCells(first));
    for (int period = 1; period <= kLongest; ++period) {
      model.Step();
      const NearBounds now = NearBoundsOf(AsNearCells(model.cells));
      const bool back = !model.cells.empty() && (!rule.Strobes() || period % 2 == 0) &&
                        model.cells == Shifted(first, now.left, now.top);
      ASSERT_EQ(found && found->period == period, back) << seed;
      if (!back) continue;
      EXPECT_EQ(found->displacement, NearCell(now.left, now.top)) << seed;
      ++cycles;
      break;
    }
  }
  EXPECT_GT(cycles, SeedCount(300) / 10);
}

}  // namespace
}  // namespace lifescope::testing
