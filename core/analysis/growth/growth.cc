#include "analysis/growth/growth.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/settling.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

// What the population gains in each of `count` strides.
absl::StatusOr<std::vector<BigInt>> GainsOf(const Operations& ops, Snapshot pattern, int64_t stride,
                                            int64_t count) {
  std::vector<BigInt> gains;
  while (std::ssize(gains) < count) {
    const BigInt before = pattern.Population();
    ASSIGN_OR_RETURN(pattern, ops.Jump(pattern, stride));
    gains.push_back(pattern.Population() - before);
  }
  return gains;
}

}  // namespace

absl::StatusOr<std::optional<BigInt>> SeemsToGrowSteadily(const Operations& ops,
                                                          const Snapshot& start,
                                                          int64_t generations_run,
                                                          const GrowthRate& rate) {
  ASSIGN_OR_RETURN(const Snapshot origin, ops.Advance(start, generations_run));
  Snapshot future = origin;
  // Ever longer jumps, so that a false candidate fails cheaply.
  for (BigInt periods = 4; periods * rate.period < FarFuture(start, generations_run);
       periods *= 8) {
    ASSIGN_OR_RETURN(future, ops.Jump(future, origin.generation() + periods * rate.period -
                                                  future.generation()));
    if (future.Population() != origin.Population() + periods * rate.cells) return std::nullopt;
  }
  return future.generation();
}

absl::StatusOr<bool> SwingsEverWider(const Operations& ops, const Snapshot& start,
                                     int64_t generations_run, int64_t generations) {
  ASSIGN_OR_RETURN(const Snapshot present, ops.Advance(start, generations_run));
  ASSIGN_OR_RETURN(const Snapshot future, ops.Jump(start, FarFuture(start, generations_run)));
  Snapshot later = future;
  for (int64_t step = 1; step < generations; ++step) {
    ASSIGN_OR_RETURN(later, ops.Advance(later, 1));
    if ((later.Population() - future.Population()).Abs() > present.Population() * 16) return true;
  }
  return false;
}

absl::StatusOr<std::optional<BigInt>> SeemsToGrowQuadratically(const Operations& ops,
                                                               const Snapshot& start,
                                                               int64_t generations_run) {
  const BigInt far = FarFuture(start, generations_run);
  Snapshot future = start;
  const auto population_at = [&](const BigInt& age) -> absl::StatusOr<BigInt> {
    ASSIGN_OR_RETURN(future, ops.Jump(future, start.generation() + age - future.generation()));
    return future.Population();
  };
  ASSIGN_OR_RETURN(const BigInt first, population_at(far));
  if (first == 0) return std::nullopt;
  // A replicator's population can look regular at powers of two alone.
  for (const int eighths : {11, 16, 21, 32, 56}) {
    ASSIGN_OR_RETURN(const BigInt population, population_at(far / 8 * eighths));
    if (std::abs(Ratio(population * 64, first * eighths * eighths) - 1) > 0.02) return std::nullopt;
  }
  return future.generation();
}

absl::StatusOr<std::optional<Growth>> ProveSteadyGrowth(const Operations& ops,
                                                        const Snapshot& start,
                                                        int64_t generations_run, int64_t period,
                                                        Scrutiny scrutiny) {
  constexpr int64_t kMostStrides = 4096;
  ASSIGN_OR_RETURN(const auto skeleton,
                   FindSkeleton(ops, start, generations_run, period, scrutiny));
  if (!skeleton) return std::nullopt;
  // A polynomial of degree 2 that gains the same twice running always does.
  for (const int64_t stride : {period, skeleton->period}) {
    const int64_t strides = 2 * skeleton->period / stride;
    if (strides > kMostStrides) continue;
    // The gain may depend on the phase, and is stated for the pattern's own.
    const Snapshot& future = skeleton->future;
    ASSIGN_OR_RETURN(const Snapshot in_phase,
                     ops.Jump(future, (start.generation() - future.generation()) % stride));
    ASSIGN_OR_RETURN(const std::vector<BigInt> gains, GainsOf(ops, in_phase, stride, strides));
    if (gains[0] > 0 && std::ranges::count(gains, gains[0]) == strides)
      return Growth{{stride, gains[0]}, *skeleton};
  }
  return std::nullopt;
}

absl::StatusOr<bool> ProveQuadraticGrowth(const Operations& ops, const Snapshot& start,
                                          int64_t generations_run) {
  ASSIGN_OR_RETURN(const auto skeleton,
                   FindSkeleton(ops, start, generations_run, 1, Scrutiny::kFar));
  if (!skeleton) return false;
  ASSIGN_OR_RETURN(const std::vector<BigInt> gains,
                   GainsOf(ops, skeleton->future, skeleton->period, 2));
  return gains[1] > gains[0];
}

}  // namespace lifescope
