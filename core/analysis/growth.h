#pragma once

// Tests of how a pattern grows, by jumps into its future. `generations_run` is how long it has been
// watched.

#include <cstdint>

#include "engine/operations.h"

namespace lifescope {

struct Growth {
  int64_t period;
  BigInt cells;
};

struct QuadraticGrowth {};

// Whether the population goes on rising like that from `generations_run` on.
absl::StatusOr<bool> GrowsSteadily(const Operations& ops, const Snapshot& start,
                                   int64_t generations_run, const Growth& growth);

// Whether the population comes to swing ever wider within `generations`. It does so behind a gun
// whose ships all lose and gain cells in step.
absl::StatusOr<bool> SwingsEverWider(const Operations& ops, const Snapshot& start,
                                     int64_t generations_run, int64_t generations);

absl::StatusOr<bool> GrowsQuadratically(const Operations& ops, const Snapshot& start,
                                        int64_t generations_run);

}  // namespace lifescope
