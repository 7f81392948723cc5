#pragma once

#include <algorithm>
#include <cmath>

#include "lattice/hexagon.h"
#include "lifescope/viewport.h"
#include "tree/tree.h"

namespace lifescope {

// Where the pixels of a Viewport fall among blocks, in machine numbers. The blocks are the smallest
// squares of 2^level cells that are at least a pixel across, so that none falls between pixels.
// Columns and rows are counted in blocks from `origin`.
struct BlockView {
  explicit BlockView(const Viewport& viewport)
      : width(viewport.width()),
        level(
            std::max(0, (Viewport::kOctave - 1 - ZoomOfNarrowSide(viewport)) / Viewport::kOctave)),
        shows_hexagons(viewport.lattice().is_hexagonal() && viewport.ShowsShapes()),
        shows_triangles(viewport.lattice().is_triangular() && viewport.ShowsShapes()),
        row_pixels(viewport.Scale(level)),
        column_pixels(row_pixels * viewport.lattice().cell_width()),
        slant(viewport.lattice().slant()) {
    const int shift = Viewport::kFractionBits + level;
    const auto split = [shift](const BigInt& fine, const BigInt& centre, BigInt& block) {
      const BigInt from_centre = fine - (centre << Viewport::kFractionBits);
      block = from_centre >> shift;
      return (from_centre - (block << shift)).ToDouble(-shift);
    };
    const Point corner = viewport.FinePointAt({0, 0});
    first_column = split(corner.x, TreeCentre().x, origin.x);
    first_row = split(corner.y, TreeCentre().y, origin.y);
    parity_of_origin = viewport.lattice().ParityOf(origin + TreeCentre());
  }

  static int ZoomOfNarrowSide(const Viewport& viewport) {
    const double narrowing = std::min(std::log2(viewport.lattice().cell_width()), 0.0);
    return viewport.zoom() + static_cast<int>(std::floor(narrowing * Viewport::kOctave));
  }

  // Of a triangle.
  int ParityAt(int column, int row) const { return (parity_of_origin + column + row) & 1; }

  // Each is for the middle of a pixel.
  double RowAt(int y) const { return first_row + (y + 0.5) / row_pixels; }
  double ColumnAt(int x, int y) const {
    return first_column + (x + 0.5) / column_pixels + (y + 0.5) / row_pixels * slant;
  }

  int width;
  int level;
  bool shows_hexagons;  // As opposed to squares or bricks.
  bool shows_triangles;
  int parity_of_origin = 0;
  double row_pixels;
  double column_pixels;
  double slant;  // The columns that go by for each row down the picture.
  // The block under the picture's top-left corner, counted from the tree's centre, and where in it
  // that corner is.
  Point origin;
  double first_column = 0;
  double first_row = 0;
};

}  // namespace lifescope
