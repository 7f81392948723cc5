#pragma once

#include <numbers>
#include <span>

#include "lifescope/geometry.h"

namespace lifescope {

// The shape of a rule's cells, and so the ways in which a pattern can be moved and stay whole.
//
// Each row of hexagons lies half a cell to the left of the one above. Triangles point down and up
// in turn along a row, and are drawn as squares.
class Lattice {
 public:
  enum class Kind { kSquare, kHexagonal, kTriangular };
  struct Step {
    int x;
    int y;
  };

  Lattice() = default;
  // Triangles are counted from the corner of a bounded grid, so the origin may point up.
  explicit Lattice(Kind kind, bool origin_points_up = false)
      : kind_(kind), origin_points_up_(origin_points_up && is_triangular()) {}

  bool is_square() const { return kind_ == Kind::kSquare; }
  bool is_hexagonal() const { return kind_ == Kind::kHexagonal; }
  bool is_triangular() const { return kind_ == Kind::kTriangular; }
  bool PointsUp(const Point& cell) const {
    return is_triangular() && (cell.x + cell.y).Bit(0) != origin_points_up_;
  }

  // The identity is first. Squares have 8, and the others 12.
  std::span<const Symmetry> turns() const;
  bool Has(Symmetry turn) const { return static_cast<size_t>(turn) < turns().size(); }
  // Where a cell goes. The centre is the cell (0, 0), or for triangles a corner of it.
  Point Turned(const Point& cell, Symmetry turn) const;
  // The turn that does `first` and then `second`.
  Symmetry Compose(Symmetry first, Symmetry second) const;

  // A shift whose coordinates have an odd sum would turn every triangle over.
  bool AllowsShift(const Point& offset) const { return PointsUp(offset) == PointsUp({}); }
  // `offset` if that is allowed, and else one cell further right.
  Point AllowedShift(const Point& offset) const {
    return offset + Point{int{!AllowsShift(offset)}, 0};
  }

  // The steps to the cells that touch a cell, if only at a corner.
  std::span<const Step> Neighbours(bool points_up = false) const;

  // As they are drawn, in heights of a row: the width of a cell, and of some cells.
  double cell_width() const { return is_hexagonal() ? 2 / std::numbers::sqrt3 : 1; }
  double WidthOf(const Rect& cells) const {
    return (cells.width + (is_hexagonal() ? (cells.height + 1) / 2 : 0)).ToDouble() * cell_width();
  }
  // How many cells to the left of the one above each row lies.
  double slant() const { return is_hexagonal() ? 0.5 : 0; }

  friend bool operator==(const Lattice&, const Lattice&) = default;

 private:
  Kind kind_ = Kind::kSquare;
  bool origin_points_up_ = false;
};

}  // namespace lifescope
