#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lifescope/snapshot.h"
#include "render/block_grid.h"
#include "render/palette.h"
#include "render/viewport.h"

namespace lifescope {

struct Look {
  enum class Grid { kNone, kPlain, kWithTenths };

  // Lines appear only once cells are large enough.
  Grid grid = Grid::kNone;
  double least_grid_scale = 6;
  // Earlier frames, newest first. When close, they colour new cells and leave trails.
  std::span<const Snapshot> earlier;
};

// Draws a Snapshot, for the window and for exported pictures alike. Any thread may own one; it
// only keeps buffers between frames. Output has the viewport's size, with no gap between rows.
class Rasterizer {
 public:
  void Draw(const Snapshot& snapshot, const Viewport& viewport, const Look& look,
            const Palette& palette, Colour* pixels);
  std::vector<uint8_t> DrawShades(const Snapshot& snapshot, const Viewport& viewport,
                                  const Look& look);

 private:
  // How the pixels of a row or a column map to blocks.
  struct Axis {
    BigInt first_block;
    std::vector<int> block_of_pixel;
    std::vector<std::pair<int, uint8_t>> lines;  // Pixel and shade.

    int blocks() const { return block_of_pixel.back() + 1; }
  };

  static Axis MapAxis(const BigInt& fine_start, int centre, int pixels, int level, double scale,
                      const Look& look);
  void Prepare(const Snapshot& snapshot, const Viewport& viewport, const Look& look);
  void AddHistory(std::span<const Snapshot> earlier);
  template <typename Output, typename Convert>
  void Expand(Output* pixels, Convert convert);

  Axis across_;
  Axis down_;
  BlockGrid blocks_;
  BlockGrid earlier_blocks_;
};

}  // namespace lifescope
