#include "analysis/settling.h"

#include <algorithm>

#include "base/status.h"

namespace lifescope {
namespace {

constexpr size_t kMostVelocities = 64;

// Splits a far-future pattern into its distant clusters. Gives nothing unless each is periodic.
absl::StatusOr<std::optional<std::vector<Cycle>>> SplitByVelocity(const Operations& ops,
                                                                  Snapshot rest,
                                                                  const BigInt& reach,
                                                                  int64_t longest_period) {
  std::vector<Cycle> parts;
  while (!rest.IsEmpty()) {
    if (parts.size() == kMostVelocities) return std::nullopt;
    Rect around;
    rest.ForEachCell([&](const Point& cell) {
      around = {cell.x - reach, cell.y - reach, reach * 2, reach * 2};
      return false;
    });
    ASSIGN_OR_RETURN(const Snapshot cluster, ops.Crop(rest, around));
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, FindCycle(ops, cluster, longest_period));
    if (!cycle) return std::nullopt;
    parts.push_back(*std::move(cycle));
    ASSIGN_OR_RETURN(rest, ops.Difference(rest, cluster));
  }
  return parts;
}

absl::StatusOr<bool> IsUnionOfParts(const Operations& ops, const Snapshot& pattern,
                                    const std::vector<Cycle>& parts) {
  Snapshot whole;
  BigInt population;
  for (const Cycle& part : parts) {
    ASSIGN_OR_RETURN(const Snapshot cells, part.At(ops, pattern.generation()));
    ASSIGN_OR_RETURN(whole, ops.Union(whole, cells));
    population += cells.Population();
  }
  return whole.HasSameCells(pattern) && population == pattern.Population();
}

// Searches between a pattern that is not yet the union of `parts`, and a generation when it is.
absl::StatusOr<Settlement> FirstSettled(const Operations& ops, Snapshot unsettled,
                                        BigInt first_settled, std::vector<Cycle> parts) {
  // The answer is usually close, so the strides start small.
  for (BigInt stride = 1; first_settled - unsettled.generation() > 1; stride *= 2) {
    stride = std::min(stride, (first_settled - unsettled.generation()) / 2);
    ASSIGN_OR_RETURN(Snapshot probe, ops.Advance(unsettled, stride));
    ASSIGN_OR_RETURN(const bool settled, IsUnionOfParts(ops, probe, parts));
    if (settled) {
      first_settled = probe.generation();
    } else {
      unsettled = std::move(probe);
    }
  }
  return Settlement{first_settled, std::move(parts)};
}

}  // namespace

absl::StatusOr<Settlement> FindLeadIn(const Operations& ops, const Snapshot& start, Cycle cycle) {
  const BigInt seen_at = cycle.phase.generation();
  return FirstSettled(ops, start, seen_at, {std::move(cycle)});
}

BigInt Reach(const Snapshot& start, int64_t generations_run) {
  const Rect bounds = start.Bounds().value_or(Rect());
  const BigInt spread = BigInt(2 * generations_run + 64) * start.rule().range();
  return (std::max(bounds.width, bounds.height) + spread) * 2;
}

BigInt FarFuture(const Snapshot& start, int64_t generations_run) {
  // Ships of any two known velocities drift apart by more than a cell in 2^16 generations, so by
  // then they are over four times the pattern's reach apart.
  return BigInt(1) << (Reach(start, generations_run).BitWidth() + 18);
}

absl::StatusOr<std::optional<Settlement>> FindSettlement(const Operations& ops,
                                                         const Snapshot& start, int64_t hint,
                                                         int64_t generations_run) {
  // Jumping far ahead plays out every collision still to come. It also leaves things of different
  // velocities far apart, so that each cluster has just one.
  const BigInt far = FarFuture(start, generations_run);
  ASSIGN_OR_RETURN(const Snapshot before_hint, ops.Advance(start, std::max<int64_t>(hint - 1, 0)));
  ASSIGN_OR_RETURN(const Snapshot future, ops.Advance(before_hint, far));
  ASSIGN_OR_RETURN(auto parts, SplitByVelocity(ops, future, Reach(start, generations_run),
                                               2 * generations_run + 64));
  if (!parts) return std::nullopt;
  ASSIGN_OR_RETURN(const Snapshot later, ops.Advance(future, far));
  ASSIGN_OR_RETURN(bool settled, IsUnionOfParts(ops, later, *parts));
  if (!settled) return std::nullopt;

  // The parts are periodic, so they can be run backward. The pattern settles at the first
  // generation at which it equals their union, and a search finds that generation.
  ASSIGN_OR_RETURN(settled, IsUnionOfParts(ops, start, *parts));
  if (settled) return Settlement{start.generation(), *std::move(parts)};
  ASSIGN_OR_RETURN(settled, IsUnionOfParts(ops, before_hint, *parts));
  return FirstSettled(ops, settled ? start : before_hint,
                      (settled ? before_hint : future).generation(), *std::move(parts));
}

}  // namespace lifescope
