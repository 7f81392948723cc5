#include "absl/container/flat_hash_map.h"
#include "analysis/objects/near_cells.h"
#include "analysis/periods/describe.h"
#include "base/status.h"

namespace lifescope {

absl::StatusOr<std::optional<RuleRange>> RangeOfCycle(const Operations& ops, const Cycle& cycle,
                                                      const Identity& measured) {
  constexpr int kMostCells = 100'000;
  constexpr int kMostCellsInAllPhases = 2'000'000;
  const Rule& rule = cycle.phase.rule();
  const BigInt most = measured.greatest_population.value_or(0);
  const Rect bounds = cycle.phase.Bounds().value_or(Rect());
  if (TransitionsOf(rule).empty() || rule.table()[0] || most > kMostCells ||
      most * cycle.period > kMostCellsInAllPhases || (bounds.width + bounds.height).BitWidth() > 60)
    return std::nullopt;
  Rule::Table met = 1;  // Empty space.
  absl::flat_hash_map<NearCell, uint16_t> neighbourhoods;
  RETURN_IF_ERROR(ForEachPhase(ops, cycle, [&](const Snapshot& phase) {
    neighbourhoods.clear();
    ForEachNearCell(phase, [&](const NearCell& cell) {
      for (int bit = 0; bit < 9; ++bit)
        neighbourhoods[{cell.first + bit % 3, cell.second + bit / 3}] |= 1 << bit;
    });
    for (const auto& [cell, neighbourhood] : neighbourhoods) met.set(neighbourhood);
    return absl::OkStatus();
  }));
  return RangeThatAgrees(rule, met);
}

}  // namespace lifescope
