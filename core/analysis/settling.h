#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/cycle.h"

namespace lifescope {

struct Settlement {
  // The first generation from which the pattern is just the union of the parts.
  BigInt generation;
  // All that stands still is one part, and all that flies at each velocity another.
  std::vector<Cycle> parts;
};

// Finds when `start` falls into a cycle that has been seen later on.
absl::StatusOr<Settlement> FindLeadIn(const Operations& ops, const Snapshot& start, Cycle cycle);

// A bound on the width of anything that the pattern has become by then.
BigInt Reach(const Snapshot& start, int64_t generations_run);
// How many generations ahead of `start` things that fly apart are surely far apart.
BigInt FarFuture(const Snapshot& start, int64_t generations_run);

// Tests whether `start` settles, given that its population looks periodic from `hint` to
// `generations_run` generations after it.
absl::StatusOr<std::optional<Settlement>> FindSettlement(const Operations& ops,
                                                         const Snapshot& start, int64_t hint,
                                                         int64_t generations_run);

}  // namespace lifescope
