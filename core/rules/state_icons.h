#pragma once

#include <cstdint>
#include <vector>

#include "lifescope/lattice.h"

namespace lifescope {

// An icon that is a plain shape, and so is sharp at any size.
struct Glyph {
  enum class Shape {
    kSquare,
    kCircle,
    kDiamond,
    kHexagon,
    kLowerTriangle,
    kUpperTriangle,
    kFrame,
    kRing,
    kSaltire,
    kPlus,
    kBar,
    kArrow,
    kBoldArrow,
    kChevron,  // Cut out of a square.
  };

  bool FillsCell() const { return shape == Shape::kSquare && size == 1; }
  // The place counts from the middle of the cell, whose sides are 1 away.
  bool Covers(double right, double down) const;

  Shape shape = Shape::kSquare;
  double size = 1;
  Lattice::Step heading = {1, 0};
};

// The icons of a rule file at one size, for the states from 1 up. The last serves any others.
struct IconSheet {
  static constexpr size_t kMostColours = 256;

  int count() const { return static_cast<int>(pixels.size()) / (side * side); }
  // If so, black is clear and white is the state's colour. Otherwise only black is special.
  bool IsGrey() const;
  uint8_t At(int state, int x, int y) const;

  int side = 1;
  std::vector<uint32_t> colours;  // 0xRRGGBB.
  std::vector<uint8_t> pixels;    // Places in `colours`.
};

}  // namespace lifescope
