#pragma once

// How a pattern grows, by jumps into its future. `generations_run` is how long it has been watched.
// The tests are quick and can be fooled, so each is followed by a proof.

#include <cstdint>
#include <optional>

#include "analysis/growth/skeleton.h"
#include "engine/operations.h"

namespace lifescope {

struct GrowthRate {
  int64_t period;
  BigInt cells;
};

struct Growth {
  GrowthRate rate;
  Skeleton skeleton;
};

// A pattern that has become a machine that stays in place, and ships that will never meet anything.
struct Gunfire {
  GrowthRate rate;
  int64_t age;  // It is so from then on, if not sooner.
};

struct QuadraticGrowth {};

// If the population goes on rising like that from `generations_run` on, the last generation tested.
absl::StatusOr<std::optional<BigInt>> SeemsToGrowSteadily(const Operations& ops,
                                                          const Snapshot& start,
                                                          int64_t generations_run,
                                                          const GrowthRate& rate);

// Whether the population comes to swing ever wider within `generations`. It does so behind a gun
// whose ships all lose and gain cells in step.
absl::StatusOr<bool> SwingsEverWider(const Operations& ops, const Snapshot& start,
                                     int64_t generations_run, int64_t generations);

// If the population rises with about the square of time, the last generation tested.
absl::StatusOr<std::optional<BigInt>> SeemsToGrowQuadratically(const Operations& ops,
                                                               const Snapshot& start,
                                                               int64_t generations_run);

// The rate has the given period if the population is proved to keep to it, and else a multiple.
absl::StatusOr<std::optional<Growth>> ProveSteadyGrowth(const Operations& ops,
                                                        const Snapshot& start,
                                                        int64_t generations_run, int64_t period,
                                                        Scrutiny scrutiny);
absl::StatusOr<bool> ProveQuadraticGrowth(const Operations& ops, const Snapshot& start,
                                          int64_t generations_run);

}  // namespace lifescope
