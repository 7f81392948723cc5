#pragma once

// Trying a ghost in every place near some cell, to see what each would do to a pattern.

#include <cstddef>
#include <functional>
#include <stop_token>

#include "lifescope/foresight.h"

namespace lifescope {

// How a ghost is put down.
struct Placement {
  Symmetry symmetry = Symmetry::kIdentity;
  // How many generations it is advanced, after it has been turned. Only a periodic ghost can have a
  // negative one.
  int phase = 0;
  // Where the middle of the turned ghost goes, before it is advanced.
  Point cell;

  friend bool operator==(const Placement&, const Placement&) = default;
};

// Like ChangeRule, but it leaves cells outside the grid, since they have yet to be put in place.
absl::StatusOr<Snapshot> InRuleAnywhere(Universe& universe, const Snapshot& cells, const Rule& rule,
                                        const std::stop_token& stop);

// Leaves out the cells that are mere marks. The others keep their states.
absl::StatusOr<Snapshot> LiveCellsOf(Universe& universe, const Snapshot& cells,
                                     const std::stop_token& stop);

// The ghost as it is put down. It is advanced in its own rule, on the unbounded plane.
absl::StatusOr<Snapshot> Placed(Universe& universe, const Snapshot& ghost,
                                const Placement& placement, const std::stop_token& stop);

struct PlacementSearch {
  // Both have the same rule, and are in the same phase if that strobes.
  Snapshot pattern;
  Snapshot ghost;
  Placement start;
  // How many cells each way from the start.
  int radius = 12;
  // Whether to try the other phases of a periodic ghost, and its other orientations.
  bool phases = false;
  bool orientations = false;
  // How long to look for the end of any one placement.
  Seconds patience{1};
  // All the threads together borrow at most this much. Zeros are as in Universe::Create.
  UniverseOptions resources;
};

struct PlacementObserver {
  // The picture keeps borrowed memory in use for as long as it lives.
  std::function<void(const Placement&, const Forecast&)> found;
  // Placements that touch the pattern from the start, or are off its grid, are done but not found.
  std::function<void(size_t done, size_t total)> progress;
};

// Runs the placements in siblings of `lender`: the nearest first, except that those which are slow
// to settle wait until the end. It calls `observer` on any thread, but on one at a time.
// FailedPrecondition if the pattern is not all on its grid.
absl::Status TryPlacements(const Universe& lender, const PlacementSearch& search,
                           const PlacementObserver& observer, const std::stop_token& stop);

}  // namespace lifescope
