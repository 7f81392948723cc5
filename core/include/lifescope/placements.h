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

enum class PasteMode {
  kOr,    // Adds the ghost's cells.
  kXor,   // The same, but where both have a cell there is then none.
  kCopy,  // Replaces all that is within the ghost's bounds.
  kAnd,   // Within those bounds, keeps only the pattern's cells that the ghost has too.
};

// Both have the same rule.
absl::StatusOr<Snapshot> Pasted(Universe& universe, const Snapshot& pattern, const Snapshot& ghost,
                                PasteMode mode, const std::stop_token& stop);

// Like ChangeRule, but it leaves cells outside the grid, since they have yet to be put in place.
absl::StatusOr<Snapshot> InRuleAnywhere(Universe& universe, const Snapshot& cells, const Rule& rule,
                                        const std::stop_token& stop);

// Leaves out the cells that are mere marks. The others keep their states.
absl::StatusOr<Snapshot> LiveCellsOf(Universe& universe, const Snapshot& cells,
                                     const std::stop_token& stop);

// The ghost as it is put down. It is advanced in its own rule, on the unbounded plane.
absl::StatusOr<Snapshot> Placed(Universe& universe, const Snapshot& ghost,
                                const Placement& placement, const std::stop_token& stop);

struct PlacementTally {
  // The placements that have one outcome, nearest first.
  struct Reaction {
    struct Way {
      Placement placement;
      std::optional<BigInt> generation;  // As in Forecast.
    };

    Outcome outcome;
    std::vector<Way> ways;
  };

  std::vector<Reaction> reactions;  // In the order of their first placements.
  // Those that are off the grid, or in Or mode touch the pattern, are done but in no reaction.
  uint64_t done = 0;
  uint64_t total = 0;
};

struct PlacementSearch {
  // Both have the same rule, and are in the same phase of it.
  Snapshot pattern;
  Snapshot ghost;
  Placement start;
  // How many cells each way from the start.
  int radius = 12;
  // Whether to try the other phases of a periodic ghost, and its other orientations.
  bool phases = false;
  bool orientations = false;
  PasteMode mode = PasteMode::kOr;
  // For any one placement.
  Effort effort = Effort::OfSeconds(1);
  // All the threads together borrow at most this much. Zeros are as in Universe::Create.
  UniverseOptions resources;
  // These are called on the calling thread: one a few times a second, and the other with the first
  // placement of each new reaction. Its picture keeps borrowed memory in use while it lives.
  std::function<void()> progress;
  std::function<void(const Placement&, const Forecast&)> discovered;
};

// Runs the placements in siblings of `lender`, the nearest first, and adds them to `tally`. If that
// is from the same search, cut short, it goes on from there. FailedPrecondition if the pattern is
// not all on its grid.
absl::Status TryPlacements(const Universe& lender, const PlacementSearch& search,
                           PlacementTally& tally, const std::stop_token& stop);

}  // namespace lifescope
