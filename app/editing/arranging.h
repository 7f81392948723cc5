#pragma once

// Edits that repeat cells in space, or take them back in time.

#include "lifescope/universe.h"

namespace lifescope {

// Fills `box` with as many whole copies of the cells that are in it as fit, with a gap of at least
// so many columns and rows between their bounds. FailedPrecondition if there is room for no more.
absl::StatusOr<Snapshot> Tiled(Universe& universe, const Snapshot& from, const Rect& box,
                               const Point& gap, const std::stop_token& stop);

struct Rewinding {
  Snapshot cells;     // With the generation that they had.
  BigInt cells_left;  // Those that have no one past, and so are as they were.
};

// Takes each oscillator and spaceship back by so many generations. FailedPrecondition if they would
// not then come to where they were, since they would meet.
absl::StatusOr<Rewinding> Rewound(Universe& universe, const Snapshot& cells, int generations,
                                  const std::stop_token& stop);

}  // namespace lifescope
