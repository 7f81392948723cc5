#pragma once

#include <cstdint>
#include <stop_token>

#include "absl/status/statusor.h"
#include "lifescope/soup_search.h"
#include "lifescope/universe.h"

namespace lifescope {

// Both ends are included.
struct StateRange {
  int first = 1;
  int last = 1;
};

// Replaces the cells in `box`. Each state is as likely as another. The same size, density, states,
// symmetry and seed always give the same cells. They fill as much of the box as the symmetry
// allows, which may need a square, or sides that are odd or even.
absl::StatusOr<Snapshot> RandomFill(Universe& universe, const Snapshot& from, const Rect& box,
                                    int percent, uint64_t seed, const std::stop_token& stop,
                                    StateRange states = {},
                                    const SoupSymmetry& symmetry = SoupSymmetry::All().front());

}  // namespace lifescope
