#pragma once

// One square of cells with nothing round it, run under watch. In a row, bit x is the cell x.

#include <span>

#include "kernels/circuit.h"
#include "store/node.h"

namespace lifescope {

struct Watch {
  const Circuit& circuit;
  // It trips once any of `cells` is not as it is in `expected`, or there are too many alive.
  const SquareRows& cells;
  const SquareRows& expected;
  int most_alive;
};

// The cells that have, or have had, one live neighbour, two, and more. The last includes the live.
struct Crowding {
  SquareRows one;
  SquareRows two;
  SquareRows more;
};

}  // namespace lifescope
