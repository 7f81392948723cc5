#pragma once

#include <optional>
#include <span>

#include "analysis/objects/near_cells.h"
#include "kernels/kernel.h"

namespace lifescope {

// How a few cells repeat when they are alone.
struct SmallCycle {
  // Cells from `least` to `most` on one axis, at time 0, that move at `speed`.
  struct Span {
    double least;
    double most;
    double speed;
  };

  int period;
  NearCell displacement;
  // Every phase is within these, counted from the corner of the first.
  Span across;
  Span down;
};

// None if the cells do not come back soon, and within one of the kernel's squares. They are counted
// from the corner of their bounds, at an even generation.
std::optional<SmallCycle> FindSmallCycle(const Kernel& kernel, const CircuitPair& circuits,
                                         bool strobes, std::span<const NearCell> cells);

}  // namespace lifescope
