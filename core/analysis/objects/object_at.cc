#include <algorithm>
#include <vector>

#include "analysis/objects/objects.h"
#include "analysis/periods/find_period.h"
#include "analysis/subject.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/analysis.h"

namespace lifescope {
namespace {

constexpr int kWindowRadius = kWidestLooseObject;

constexpr size_t kLargestObject = 5000;
// A part of a larger oscillator can pass for an object of its own for a while.
constexpr int64_t kTrialGenerations = 48;

// The cells that hops of at most `hop` reach from `seed`.
std::vector<NearCell> ClusterHolding(std::span<const NearCell> cells, const NearCell& seed,
                                     int hop) {
  for (std::vector<NearCell>& cluster : ClustersOf(cells, hop)) {
    if (std::ranges::binary_search(cluster, seed, IsBeforeInReadingOrder))
      return std::move(cluster);
  }
  return {};
}

// For how many generations, up to `limit`, the object does among its surroundings what it does
// alone.
absl::StatusOr<int64_t> Undisturbed(const Operations& ops, Snapshot object, Snapshot surroundings,
                                    int64_t limit) {
  for (int64_t step = 0; step < limit; ++step) {
    ASSIGN_OR_RETURN(object, ops.Advance(object, 1));
    ASSIGN_OR_RETURN(surroundings, ops.Advance(surroundings, 1));
    ASSIGN_OR_RETURN(const Snapshot in_its_place, ops.Intersection(surroundings, object));
    if (!in_its_place.HasSameCells(object)) return step;
  }
  return limit;
}

absl::StatusOr<Snapshot> GroupHolding(const Operations& ops, const Cycle& cycle,
                                      const Point& cell) {
  const Point corner = cycle.phase.Bounds().value_or(Rect()).Corner();
  const NearCell near{Narrow(cell.x - corner.x), Narrow(cell.y - corner.y)};
  Snapshot object;
  RETURN_IF_ERROR(Separate(ops, cycle, [&](CellSequence group) {
    bool holds_cell = false;
    group([&](const NearCell& member) { holds_cell = holds_cell || member == near; });
    if (holds_cell) {
      ASSIGN_OR_RETURN(object, PatternOf(ops, group, corner, cycle.phase));
    }
    return absl::OkStatus();
  }));
  return object;
}

// The forms in which some live cells may be an object: in the open, or held by edges and walls.
absl::StatusOr<std::vector<Snapshot>> CandidatesFrom(const Operations& ops, const Subject& subject,
                                                     const Snapshot& cluster,
                                                     const Snapshot& walls) {
  if (subject.IsInTheOpen()) return std::vector{cluster};
  ASSIGN_OR_RETURN(const Snapshot held, ops.Union(cluster, walls));
  // Parity is counted from the corner of the grid, so it could change off it.
  if (cluster.rule().lattice().parities() > 1) return std::vector{held};
  ASSIGN_OR_RETURN(const Snapshot open, subject.InTheOpen(ops, cluster));
  return std::vector{open, held};
}

// Starts with the cells that touch `seed`, and allows ever wider gaps until the cluster is periodic
// and nothing around it disturbs it. If that never happens, it settles for a periodic cluster that
// is hit a little later. `cells` are those of `live`.
absl::StatusOr<std::optional<Cycle>> PeriodicCluster(const Operations& ops, const Subject& subject,
                                                     const Snapshot& live,
                                                     const std::vector<NearCell>& cells,
                                                     const NearCell& seed) {
  const Point corner = live.Bounds().value_or(Rect()).Corner();
  ASSIGN_OR_RETURN(const Snapshot walls, ops.Difference(subject.cells(), live));
  // With a wide range, a cluster that explodes would soon be vast.
  const std::optional<BigInt> most_cells =
      IsClassic(live.rule()) ? std::nullopt : std::optional<BigInt>(4 * kLargestObject);
  std::optional<Cycle> found;
  size_t size_tried = 0;
  for (const int hop : {1, 2, 3, 4, 6, 9, 14, 20, 40, 80}) {
    if (hop > std::max(20, 2 * live.rule().range())) break;
    const std::vector<NearCell> cluster = ClusterHolding(cells, seed, hop);
    if (cluster.size() > kLargestObject) break;
    if (std::exchange(size_tried, cluster.size()) == cluster.size()) continue;
    ASSIGN_OR_RETURN(const Snapshot plotted, PatternOf(ops, cluster, corner, live));
    ASSIGN_OR_RETURN(const auto candidates, CandidatesFrom(ops, subject, plotted, walls));
    for (const Snapshot& candidate : candidates) {
      ASSIGN_OR_RETURN(const auto cycle,
                       FindPeriod(ops, candidate, {kLongestLoosePeriod, most_cells}));
      if (!cycle) continue;
      ASSIGN_OR_RETURN(const int64_t peace,
                       Undisturbed(ops, candidate, subject.cells(), kTrialGenerations));
      if (peace == kTrialGenerations) return cycle;
      if (!found && peace >= 4) found = cycle;
    }
  }
  return found;
}

absl::StatusOr<Snapshot> FindObjectInWindow(const Operations& ops, const Snapshot& pattern,
                                            const Point& cell, int radius) {
  ASSIGN_OR_RETURN(const Snapshot window,
                   ops.Crop(pattern, {cell.x - kWindowRadius, cell.y - kWindowRadius,
                                      2 * kWindowRadius, 2 * kWindowRadius}));
  const Snapshot nothing = Snapshot().WithRule(pattern.rule()).WithGeneration(pattern.generation());
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, window));
  if (subject.IsEmpty()) return nothing;
  ASSIGN_OR_RETURN(const Snapshot live, subject.WithoutWalls(ops, subject.cells()));
  const Point corner = live.Bounds().value_or(Rect()).Corner();
  const std::vector<NearCell> cells = NearCellsOf(live);
  const auto distance = [x = Narrow(cell.x - corner.x),
                         y = Narrow(cell.y - corner.y)](const NearCell& other) {
    return std::max(std::abs(other.first - x), std::abs(other.second - y));
  };
  const NearCell seed = std::ranges::min(cells, {}, distance);
  if (distance(seed) > radius) return nothing;
  ASSIGN_OR_RETURN(const auto found, PeriodicCluster(ops, subject, live, cells, seed));
  if (!found) return nothing;
  ASSIGN_OR_RETURN(const Snapshot group,
                   GroupHolding(ops, *found, corner + Point{seed.first, seed.second}));
  // This gives the cells their marks back.
  return ops.Intersection(window, group);
}

}  // namespace

absl::StatusOr<Snapshot> FindObject(const Operations& ops, const Snapshot& pattern,
                                    const Point& cell, int radius) {
  const Rule& rule = pattern.rule();
  RETURN_IF_ERROR(CheckSeparable(rule));
  if (!CanRoll(rule) || !rule.grid().Contains(cell)) {
    return FindObjectInWindow(ops, pattern, cell, radius);
  }
  // In the middle of the torus, an object is in one piece.
  const Point offset = RollToward(rule.grid(), -cell);
  ASSIGN_OR_RETURN(const Snapshot rolled, Rolled(ops, pattern, offset));
  ASSIGN_OR_RETURN(const Snapshot object, FindObjectInWindow(ops, rolled, cell + offset, radius));
  return Rolled(ops, object, -offset);
}

absl::StatusOr<Snapshot> ObjectAt(Universe& universe, const Snapshot& pattern, const Point& cell,
                                  int radius, const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    const Operations ops(universe, stop);
    ASSIGN_OR_RETURN(const Point shift,
                     pattern.rule().ShiftOntoGrid(pattern.Bounds().value_or(Rect())));
    if (shift == Point{}) return FindObject(ops, pattern, cell, radius);
    ASSIGN_OR_RETURN(const Snapshot on_grid, ops.Shift(pattern, shift));
    ASSIGN_OR_RETURN(const Snapshot object, FindObject(ops, on_grid, cell + shift, radius));
    return ops.Shift(object, -shift);
  });
}

}  // namespace lifescope
