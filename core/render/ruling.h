#pragma once

#include <utility>
#include <vector>

#include "base/numbers.h"
#include "render/block_view.h"
#include "render/palette.h"

namespace lifescope {

// How a row or a column of pixels crosses square blocks.
struct PixelAxis {
  // `block_of(pixel)` counts from a block that is `past_heavy` after a heavy line. Those come every
  // `beat` blocks, or with 0 never.
  template <typename BlockOf>
  PixelAxis(int first_pixel, int pixels, BlockOf block_of, bool has_lines, const BigInt& past_heavy,
            int beat)
      : block_of_pixel(pixels) {
    const int skipped = block_of(first_pixel);
    for (int i = 0; i < pixels; ++i) block_of_pixel[i] = block_of(first_pixel + i) - skipped;
    if (!has_lines) return;
    const int first = beat == 0 ? 0 : Narrow<int>(past_heavy % beat);
    for (int i = 0; i < pixels; ++i) {
      const int pixel = first_pixel + i;
      if (pixel == 0 || block_of(pixel) == block_of(pixel - 1)) continue;
      const bool is_heavy = beat != 0 && (first + block_of(pixel)) % beat == 0;
      lines.emplace_back(i, is_heavy ? shade::kTenthGridLine : shade::kGridLine);
    }
  }

  std::vector<int> block_of_pixel;
  std::vector<std::pair<int, Shade>> lines;  // By pixel.
};

// The lines between square cells. Every tenth is heavy, or those round the blocks of a Margolus
// rule that will make the next generation.
struct Ruling {
  Ruling(const Snapshot& snapshot, Look::Grid grid) : has_lines(grid != Look::Grid::kNone) {
    const Rule& rule = snapshot.rule();
    if (rule.lattice().has_blocks()) {
      const int phase = rule.PhaseAt(snapshot.generation());
      beat = 2;
      heavy = rule.lattice().origin() + Point{phase, phase};
    } else if (grid == Look::Grid::kWithTenths) {
      beat = 10;
    }
  }

  PixelAxis Across(const BlockView& view) const {
    const auto column = [&](int x) { return static_cast<int>(view.ColumnAt(x, 0)); };
    return {0, view.width, column, has_lines, view.origin.x + TreeCentre().x - heavy.x, beat};
  }
  PixelAxis Down(const BlockView& view, int top, int rows) const {
    const auto row = [&](int y) { return static_cast<int>(view.RowAt(y)); };
    return {top, rows, row, has_lines, view.origin.y + TreeCentre().y - heavy.y, beat};
  }

  bool has_lines;
  int beat = 0;
  Point heavy;  // A cell with a heavy line on its left and above it.
};

}  // namespace lifescope
