#pragma once

// The geometry of hexagonal cells. Their rows are as far apart as those of squares would be, so
// they are wider than squares. Each row lies half a cell to the left of the one above:
//
//      / \ / \          A cell's neighbours are NW and N above, W and E beside it, and S and SE
//     |NW | N |         below. A place is still a column and a row, with the middle of cell (x, y)
//    / \ / \ / \        at (x + 0.5, y + 0.5), so columns slant.
//   | W |   | E |
//    \ / \ / \ /        Hexagons too small for their corners to show are drawn as bricks, which,
//     | S |SE |         unlike hexagons, cannot fall between pixels.
//      \ / \ /

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace lifescope::hexagon {

// A horizontal line across cells. It works in fixed point, since it is asked about every pixel.
class Scanline {
 public:
  // A place along the line, in columns.
  using Position = int64_t;
  static constexpr int kFractionBits = 40;
  static Position Fixed(double columns) { return std::llround(std::ldexp(columns, kFractionBits)); }

  // `row` must be small enough for an int.
  Scanline(double row, bool bricks)
      : row_(static_cast<int>(std::floor(row))),
        down_(row - row_ - 0.5),
        reach_(Fixed(bricks ? 1 : 1 - 1.5 * std::abs(down_))) {}

  Position PositionOf(double column) const { return Fixed(column - down_ / 2); }

  // The line is mostly in one row, but the tips of the cells in the next may cross it.
  int row() const { return row_; }
  int next_row() const { return down_ < 0 ? row_ - 1 : row_ + 1; }
  bool IsInNextRow(Position position) const { return FromMiddle(position) > reach_; }
  static int ColumnInRow(Position position) { return static_cast<int>(position >> kFractionBits); }
  int ColumnInNextRow(Position position) const {
    return ColumnInRow(position + kHalf) - int{down_ < 0};
  }

  // Whether it is on the side of a hexagon, if that is drawn `half_width` thick to either hand.
  bool IsOnSide(Position position, Position half_width) const {
    // A slanting side is crossed at an angle.
    if (std::abs(FromMiddle(position) - reach_) < half_width * 7 / 4) return true;
    return reach_ > kHalf && kHalf - FromMiddle(position) < half_width;
  }

 private:
  static constexpr Position kHalf = Position{1} << (kFractionBits - 1);

  static Position FromMiddle(Position position) {
    return std::abs((position & (2 * kHalf - 1)) - kHalf);
  }

  int row_;
  double down_;     // From the middle of the row.
  Position reach_;  // How far from the middle of a cell the line meets its slanting sides.
};

}  // namespace lifescope::hexagon
