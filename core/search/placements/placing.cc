#include "search/placements/placing.h"

#include "analysis/periods/find_period.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/status.h"

namespace lifescope {

absl::StatusOr<std::optional<Cycle>> CycleOfGhost(const Operations& ops, const Snapshot& ghost) {
  constexpr int kLongestPeriod = 400;
  return CycleOfObject(ops, ghost, kLongestPeriod);
}

absl::StatusOr<Snapshot> PutDown(const Operations& ops, const Snapshot& ghost,
                                 const Placement& placement) {
  const Lattice lattice = ghost.rule().lattice();
  ASSIGN_OR_RETURN(Snapshot cells, ops.Turn(ghost, placement.symmetry));
  Point offset = lattice.AllowedShift(placement.cell - MiddleCell(cells.Bounds().value_or(Rect())));
  if (placement.phase != 0) {
    ASSIGN_OR_RETURN(cells, WithoutGrid(ops, cells));
    offset = offset - lattice.origin();
  }
  if (placement.phase > 0) {
    ASSIGN_OR_RETURN(cells, ops.Advance(cells, placement.phase));
  } else if (placement.phase < 0) {
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, CycleOfGhost(ops, cells));
    if (!cycle)
      return absl::FailedPreconditionError(
          "only an oscillator or a spaceship can be rewound past its start");
    // A generation cannot be negative, but one that is whole periods later has the same phase.
    const BigInt ahead = BigInt(-placement.phase) * cycle->period;
    const Cycle later{cells.WithGeneration(cells.generation() + ahead), cycle->period,
                      cycle->displacement};
    ASSIGN_OR_RETURN(cells, later.At(ops, later.phase.generation() + placement.phase));
  }
  return ops.Shift(cells.WithRule(ghost.rule()), offset);
}

absl::StatusOr<Snapshot> InRuleAnywhere(Universe& universe, const Snapshot& cells, const Rule& rule,
                                        const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot fitted,
                   universe.ChangeRule(cells, rule.WithGrid({}).value_or(rule), stop));
  return fitted.WithRule(rule);
}

absl::StatusOr<Snapshot> LiveCellsOf(Universe& universe, const Snapshot& cells,
                                     const std::stop_token& stop) {
  if (!cells.rule().HasMarks()) return cells;
  ASSIGN_OR_RETURN(const Snapshot live,
                   InRuleAnywhere(universe, cells, cells.rule().WithoutMarks(), stop));
  return universe.Intersection(cells, live, stop);
}

absl::StatusOr<Snapshot> Placed(Universe& universe, const Snapshot& ghost,
                                const Placement& placement, const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return PutDown({universe, stop}, ghost, placement); });
}

absl::StatusOr<Snapshot> Pasted(Universe& universe, const Snapshot& pattern, const Snapshot& ghost,
                                PasteMode mode, const std::stop_token& stop) {
  if (mode == PasteMode::kOr) return universe.Union(pattern, ghost, stop);
  ASSIGN_OR_RETURN(const Snapshot ours, LiveCellsOf(universe, pattern, stop));
  ASSIGN_OR_RETURN(const Snapshot theirs, LiveCellsOf(universe, ghost, stop));
  ASSIGN_OR_RETURN(const Snapshot shared, universe.Intersection(ours, theirs, stop));
  if (mode == PasteMode::kXor) {
    ASSIGN_OR_RETURN(const Snapshot either, universe.Union(pattern, ghost, stop));
    return universe.Difference(either, shared, stop);
  }
  ASSIGN_OR_RETURN(const Snapshot cleared,
                   universe.PaintRect(pattern, ghost.Bounds().value_or(Rect()), 0, stop));
  return universe.Union(cleared, mode == PasteMode::kCopy ? ghost : shared, stop);
}

}  // namespace lifescope
