#include "analysis/growth.h"

#include <cmath>

#include "analysis/settling.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {

absl::StatusOr<bool> GrowsSteadily(const Operations& ops, const Snapshot& start,
                                   int64_t generations_run, const Growth& growth) {
  ASSIGN_OR_RETURN(const Snapshot origin, ops.Advance(start, generations_run));
  Snapshot future = origin;
  // Ever longer jumps, so that a false candidate fails cheaply.
  for (BigInt periods = 4; periods * growth.period < FarFuture(start, generations_run);
       periods *= 8) {
    ASSIGN_OR_RETURN(future, ops.Advance(future, origin.generation() + periods * growth.period -
                                                     future.generation()));
    if (future.Population() != origin.Population() + periods * growth.cells) return false;
  }
  return true;
}

absl::StatusOr<bool> SwingsEverWider(const Operations& ops, const Snapshot& start,
                                     int64_t generations_run, int64_t generations) {
  ASSIGN_OR_RETURN(const Snapshot present, ops.Advance(start, generations_run));
  ASSIGN_OR_RETURN(const Snapshot future, ops.Advance(start, FarFuture(start, generations_run)));
  Snapshot later = future;
  for (int64_t step = 1; step < generations; ++step) {
    ASSIGN_OR_RETURN(later, ops.Advance(later, 1));
    if ((later.Population() - future.Population()).Abs() > present.Population() * 16) return true;
  }
  return false;
}

absl::StatusOr<bool> GrowsQuadratically(const Operations& ops, const Snapshot& start,
                                        int64_t generations_run) {
  const BigInt far = FarFuture(start, generations_run);
  Snapshot future = start;
  const auto population_at = [&](const BigInt& age) -> absl::StatusOr<BigInt> {
    ASSIGN_OR_RETURN(future, ops.Advance(future, start.generation() + age - future.generation()));
    return future.Population();
  };
  ASSIGN_OR_RETURN(const BigInt first, population_at(far));
  if (first == 0) return false;
  // A replicator's population can look regular at powers of two alone.
  for (const int eighths : {11, 16, 21, 32, 56}) {
    ASSIGN_OR_RETURN(const BigInt population, population_at(far / 8 * eighths));
    if (std::abs(Ratio(population * 64, first * eighths * eighths) - 1) > 0.02) return false;
  }
  return true;
}

}  // namespace lifescope
