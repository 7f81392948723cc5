#include "analysis/settling.h"

#include <algorithm>
#include <set>

#include "analysis/contacts.h"
#include "analysis/objects/near_cells.h"
#include "analysis/periods/find_period.h"
#include "analysis/subject.h"
#include "base/status.h"

namespace lifescope {
namespace {

constexpr size_t kMostVelocities = 64;
// Parts that may yet meet are looked at again, each time so many times as old.
constexpr int kMostLooksAhead = 8;
constexpr int kAgeingBetweenLooks = 256;

// Splits a far-future pattern into its distant clusters. Gives nothing unless each is periodic.
absl::StatusOr<std::optional<std::vector<Cycle>>> SplitByVelocity(const Operations& ops,
                                                                  Snapshot rest,
                                                                  const BigInt& reach,
                                                                  int64_t longest_period) {
  std::vector<Cycle> parts;
  while (!rest.IsEmpty()) {
    if (parts.size() == kMostVelocities) return std::nullopt;
    const Point cell = AnyCellOf(rest);
    const Rect around{cell.x - reach, cell.y - reach, reach * 2, reach * 2};
    ASSIGN_OR_RETURN(const Snapshot cluster, ops.Crop(rest, around));
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, FindPeriod(ops, cluster, {longest_period}));
    if (!cycle) return std::nullopt;
    parts.push_back(*std::move(cycle));
    ASSIGN_OR_RETURN(rest, ops.Difference(rest, cluster));
  }
  return parts;
}

// The union of some parts, and the sum of their populations.
absl::StatusOr<std::pair<Snapshot, BigInt>> PartsAt(const Operations& ops,
                                                    const std::vector<Cycle>& parts,
                                                    const BigInt& generation) {
  Snapshot whole;
  BigInt population;
  for (const Cycle& part : parts) {
    ASSIGN_OR_RETURN(const Snapshot cells, part.At(ops, generation));
    ASSIGN_OR_RETURN(whole, ops.Union(cells, whole));
    population += cells.Population();
  }
  return std::pair(whole, population);
}

absl::StatusOr<bool> IsUnionOfParts(const Operations& ops, const Snapshot& pattern,
                                    const std::vector<Cycle>& parts) {
  ASSIGN_OR_RETURN(const auto sum, PartsAt(ops, parts, pattern.generation()));
  return sum.first.HasSameCells(pattern) && sum.second == pattern.Population();
}

// The last generation, from `first` on, in which the parts together do not do what they do alone.
absl::StatusOr<std::optional<BigInt>> LastReaction(const Operations& ops,
                                                   const std::vector<Cycle>& parts,
                                                   const Paths& paths, const BigInt& first) {
  constexpr size_t kMostRemembered = 4096;
  constexpr int kMostTried = 1 << 18;
  int tries = 0;
  std::optional<BigInt> last;
  std::set<BigInt> tried;
  const auto look_within = [&](const BigInt& from, const BigInt& to) -> absl::Status {
    for (BigInt when = to; when >= from && when > last; when -= 1) {
      if (tried.size() == kMostRemembered) tried.clear();
      if (++tries > kMostTried) return TooMuchWork();
      if (!tried.insert(when).second) continue;
      ASSIGN_OR_RETURN(const auto sum, PartsAt(ops, parts, when));
      ASSIGN_OR_RETURN(const Snapshot next, ops.Advance(sum.first, 1));
      ASSIGN_OR_RETURN(const bool is_peaceful, IsUnionOfParts(ops, next, parts));
      if (!is_peaceful) last = when;
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(paths.ForEachContact(ops, first, look_within));
  return last;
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

// The parts are periodic, so they can be run backward. The pattern is their union from some
// generation on, and this finds that generation. `hint` is the pattern at about that time.
absl::StatusOr<Settlement> SettlementInto(const Operations& ops, const Snapshot& start,
                                          const Snapshot& hint, const BigInt& known_settled,
                                          const std::vector<Cycle>& parts, const Paths& paths) {
  Settlement settlement{start.generation(), parts};
  ASSIGN_OR_RETURN(const bool from_start, IsUnionOfParts(ops, start, parts));
  if (!from_start) {
    ASSIGN_OR_RETURN(const bool by_hint, IsUnionOfParts(ops, hint, parts));
    ASSIGN_OR_RETURN(settlement, FirstSettled(ops, by_hint ? start : hint,
                                              by_hint ? hint.generation() : known_settled, parts));
  }
  // A ship can strike a spark from what it passes, and leave both as they were.
  ASSIGN_OR_RETURN(const std::optional<BigInt> reaction,
                   LastReaction(ops, parts, paths, settlement.generation));
  if (!reaction) return settlement;
  ASSIGN_OR_RETURN(const Snapshot reacting, ops.Advance(start, *reaction - start.generation()));
  return FirstSettled(ops, reacting, known_settled, parts);
}

}  // namespace

absl::StatusOr<Snapshot> Settlement::At(const Operations& ops, const BigInt& when) const {
  ASSIGN_OR_RETURN(const auto sum, PartsAt(ops, parts, when));
  return sum.first.WithGeneration(when);
}

absl::StatusOr<Settlement> FindLeadIn(const Operations& ops, const Snapshot& start, Cycle cycle) {
  const BigInt seen_at = cycle.phase.generation();
  return FirstSettled(ops, start, seen_at, {std::move(cycle)});
}

BigInt Reach(const Snapshot& start, int64_t generations_run) {
  const Rect bounds = start.Bounds().value_or(Rect());
  const BigInt spread = BigInt(2 * generations_run + 64) * start.rule().range();
  // Whatever spreads will soon have crossed a side that is this short.
  constexpr int64_t kShortSide = 1 << 16;
  const Grid& grid = start.rule().grid();
  const int64_t side = std::max(grid.width, grid.height);
  return (std::max<BigInt>({bounds.width, bounds.height, side <= kShortSide ? side : 0}) + spread) *
         2;
}

BigInt FarFuture(const Snapshot& start, int64_t generations_run) {
  // Ships of any two known velocities drift apart by more than a cell in 2^16 generations, so by
  // then they are over four times the pattern's reach apart.
  return BigInt(1) << (Reach(start, generations_run).BitWidth() + 18);
}

absl::StatusOr<SettlingVerdict> FindSettlement(const Operations& ops, const Snapshot& start,
                                               int64_t hint, int64_t generations_run) {
  SettlingVerdict verdict;
  if (FillsEmptySpace(start.rule())) return verdict;
  ASSIGN_OR_RETURN(const Snapshot before_hint, ops.Advance(start, std::max<int64_t>(hint - 1, 0)));
  // Jumping far ahead plays out nearly every collision still to come. It also leaves things of
  // different velocities far apart, so that each cluster has just one.
  Snapshot future = before_hint;
  BigInt jump = FarFuture(start, generations_run);
  for (int look = 0; look < kMostLooksAhead; ++look, jump *= kAgeingBetweenLooks) {
    ASSIGN_OR_RETURN(future, ops.Jump(future, jump));
    ASSIGN_OR_RETURN(const auto parts, SplitByVelocity(ops, future, Reach(start, generations_run),
                                                       2 * generations_run + 64));
    if (!parts) break;
    ASSIGN_OR_RETURN(const Paths paths, Paths::Of(ops, *parts));
    verdict.apart_at = future.generation();
    if (paths.MayYetMeet()) continue;
    ASSIGN_OR_RETURN(verdict.settlement,
                     SettlementInto(ops, start, before_hint, future.generation(), *parts, paths));
    break;
  }
  return verdict;
}

}  // namespace lifescope
