#pragma once

#include <cstdint>
#include <numbers>
#include <span>

#include "lifescope/geometry.h"

namespace lifescope {

// The shape of a rule's cells, and so the ways in which a pattern can be moved and stay whole.
//
// Each row of hexagons lies half a cell to the left of the one above. Triangles point down and up
// in turn along a row. The squares of a Margolus rule are in blocks of 2 by 2.
class Lattice {
 public:
  enum class Kind { kSquare, kHexagonal, kTriangular, kBlocks };
  struct Step {
    int x;
    int y;
  };

  Lattice() = default;
  // Triangles and blocks are counted from the corner of a bounded grid.
  explicit Lattice(Kind kind, const Point& corner = {})
      : kind_(kind), parity_of_origin_(RawParity(corner.x.Bit(0), corner.y.Bit(0))) {}

  bool is_square() const { return kind_ == Kind::kSquare || has_blocks(); }
  bool is_hexagonal() const { return kind_ == Kind::kHexagonal; }
  bool is_triangular() const { return kind_ == Kind::kTriangular; }
  bool has_blocks() const { return kind_ == Kind::kBlocks; }

  // Cells that look alike to their rule have the same parity. It is 1 for a triangle that points
  // up. In a block of an even generation it is from 0 to 3, in reading order. Else it is 0.
  int ParityAt(int64_t x, int64_t y) const {
    return RawParity(x % 2 != 0, y % 2 != 0) ^ parity_of_origin_;
  }
  int ParityOf(const Point& cell) const { return ParityAt(cell.x.Bit(0), cell.y.Bit(0)); }
  int parities() const { return has_blocks() ? 4 : 1 + int{is_triangular()}; }
  // The first cell from (0, 0) on whose parity is 0.
  Point origin() const { return {parity_of_origin_ % 2, parity_of_origin_ / 2}; }
  bool PointsUp(const Point& cell) const { return is_triangular() && ParityOf(cell) == 1; }

  // The identity is first. Squares have 8, and the others 12.
  std::span<const Symmetry> turns() const;
  bool Has(Symmetry turn) const { return static_cast<size_t>(turn) < turns().size(); }
  // Where a cell goes. The centre is the cell (0, 0), or for triangles and blocks a corner of the
  // origin.
  Point Turned(const Point& cell, Symmetry turn) const;
  // The turn that does `first` and then `second`.
  Symmetry Compose(Symmetry first, Symmetry second) const;

  // Any other shift would turn every triangle over, or split every block.
  bool AllowsShift(const Point& offset) const { return ParityOf(offset) == parity_of_origin_; }
  // `offset` if that is allowed, and else one cell further right, or for blocks also down.
  Point AllowedShift(const Point& offset) const {
    const int slip = ParityOf(offset) ^ parity_of_origin_;
    return offset + Point{slip % 2, slip / 2};
  }

  // `cell` if its parity is 0, and else the one to its left, or for blocks the first of its block.
  Point Aligned(const Point& cell) const {
    const int parity = ParityOf(cell);
    return cell - Point{parity % 2, parity / 2};
  }

  // The steps to the cells that touch a cell, if only at a corner.
  std::span<const Step> Neighbours(bool points_up = false) const;

  // As they are drawn, in heights of a row: the way from one cell to the next, and the width of
  // some.
  double cell_width() const {
    return is_square() ? 1 : (is_hexagonal() ? 2 : 1) / std::numbers::sqrt3;
  }
  double WidthOf(const Rect& cells) const {
    const BigInt overhang = is_hexagonal() ? (cells.height + 1) / 2 : int{is_triangular()};
    return (cells.width + overhang).ToDouble() * cell_width();
  }
  // How many cells to the left of the one above each row lies.
  double slant() const { return is_hexagonal() ? 0.5 : 0; }

  friend bool operator==(const Lattice&, const Lattice&) = default;

 private:
  int RawParity(bool odd_x, bool odd_y) const {
    return has_blocks() ? int{odd_x} + 2 * int{odd_y} : int{is_triangular() && odd_x != odd_y};
  }

  Kind kind_ = Kind::kSquare;
  int parity_of_origin_ = 0;
};

}  // namespace lifescope
