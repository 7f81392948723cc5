#pragma once

#include <array>
#include <utility>

#include "absl/functional/function_ref.h"
#include "lifescope/grid.h"
#include "render/block_view.h"
#include "render/palette.h"

namespace lifescope {

// Gives the pixels of row `y`, from `from` up to but not including `to`, a shade.
using SpanPainter = absl::FunctionRef<void(int y, int from, int to, Shade shade)>;

// The edge of a bounded grid, and all that is outside it. Two sides that are joined have one
// colour, and arrowheads that would meet if they were glued together.
class GridEdge {
 public:
  // The line is `thickness` pixels thick.
  GridEdge(const Grid& grid, const BlockView& view, double thickness);

  // Of `count` blocks in a row from `column` on, the first that is at least partly on the grid and
  // the one after the last. Both count from `column`.
  std::pair<int, int> ColumnsOnGrid(int row, int column, int count) const;
  // Paints `rows` rows from `top` down, and touches no block that is on the grid.
  void Paint(int top, int rows, SpanPainter paint) const;

 private:
  // The grid along one axis.
  struct Extent {
    double first;  // In blocks, as is `end`.
    double end;
    double margin;   // The blocks by which hexagons or triangles stick out.
    double pixels;   // The length of the side, with its margins.
    double spacing;  // The pixels from one arrowhead to the next.
  };
  struct Side {
    Shade shade = shade::kWall;
    int direction = 0;  // Of its arrowheads, or 0 for none.
    double shift = 0;   // In pixels.
  };
  enum SideName { kTop, kBottom, kLeft, kRight };

  Extent ExtentOf(int64_t first_cell, int64_t cells, const BigInt& origin, double margin,
                  double block_pixels) const;
  void JoinSides(const Grid& grid);
  // For a pixel outside, which is this far right of the left side and below the top.
  Shade ShadeAt(double right, double down) const;

  const BlockView& view_;
  double thickness_;
  Extent across_;
  Extent down_;
  std::array<Side, 4> sides_{};
};

}  // namespace lifescope
