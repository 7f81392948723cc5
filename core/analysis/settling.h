#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/periods/cycle.h"

namespace lifescope {

struct Settlement {
  // The union of the parts, at any generation.
  absl::StatusOr<Snapshot> At(const Operations& ops, const BigInt& when) const;

  // The first generation from which the pattern is just the union of the parts.
  BigInt generation;
  // Each has one velocity, and nearly always all that has that velocity.
  std::vector<Cycle> parts;
};

// Finds when `start` falls into a cycle that has been seen later on.
absl::StatusOr<Settlement> FindLeadIn(const Operations& ops, const Snapshot& start, Cycle cycle);

// A bound on the width of anything that the pattern has become by then.
BigInt Reach(const Snapshot& start, int64_t generations_run);
// How many generations ahead of `start` things that fly apart are most likely far apart.
BigInt FarFuture(const Snapshot& start, int64_t generations_run);

struct SettlingVerdict {
  std::optional<Settlement> settlement;  // Only if it is proved.
  // The last generation at which the pattern was seen to be nothing but periodic parts.
  std::optional<BigInt> apart_at;
};

// Tries to prove that `start` settles, given that its population looks periodic from `hint` to
// `generations_run` generations after it.
absl::StatusOr<SettlingVerdict> FindSettlement(const Operations& ops, const Snapshot& start,
                                               int64_t hint, int64_t generations_run);

}  // namespace lifescope
