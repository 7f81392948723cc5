#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lifescope/snapshot.h"
#include "lifescope/viewport.h"
#include "render/block_grid.h"
#include "render/block_view.h"
#include "render/density_shader.h"
#include "render/grid_edge.h"
#include "render/icon_stamps.h"
#include "render/palette.h"
#include "render/ruling.h"
#include "render/state_shader.h"

namespace lifescope {

// Draws a Snapshot as shades, for the window and for exported pictures alike. It first shades the
// blocks in view, and then spreads those over the pixels. It keeps only buffers between frames.
// Rows of output have the viewport's width, with no gap between them.
class ShadeRenderer {
 public:
  void DrawColours(const Snapshot& snapshot, const Viewport& viewport, const Look& look,
                   const Colours& colours, Colour* pixels);
  // The palette that DrawColours would use, judged by the middle rows of a large picture.
  Palette PaletteFor(const Snapshot& snapshot, const Viewport& viewport, const Look& look,
                     const Colours& colours);
  // Draws `rows` rows from `top` down, so that a large picture can be made a band at a time.
  std::vector<Shade> DrawShades(const Snapshot& snapshot, const Viewport& viewport,
                                const Look& look, int top, int rows);

 private:
  // The rows of pixels that are being drawn, and the blocks under them.
  struct Band {
    Band(const BlockView& whole, int first_row, int row_count);

    const BlockView& view;
    int top;
    int rows;
    int first_block_column;
    int first_block_row;
    int block_columns;
    int block_rows;
  };

  void ShadeBlocks(const Snapshot& snapshot, const Band& band, const Look& look);
  // These three go by the blocks as they were last shaded.
  uint8_t BrightestShade(const Snapshot& snapshot, const Band& band, const Look& look);
  Palette PaletteOfBand(const Snapshot& snapshot, const Band& band, const Look& look,
                        const Colours& colours);
  template <typename Output, typename Convert>
  void Spread(const Snapshot& snapshot, const Band& band, const Look& look, Output* pixels,
              Convert convert);
  template <typename Shader>
  static void FillBlocks(BlockGrid& blocks, Shader& shader, const Snapshot& snapshot,
                         const Band& band);
  void AddHistory(const Band& band, std::span<const Snapshot> earlier);
  template <typename Output, typename Convert>
  void SpreadSquares(const Band& band, const Ruling& lines, Output* pixels, Convert convert);
  template <typename Output, typename Convert>
  void SpreadHexagons(const Band& band, bool lines, const GridEdge& edge, Output* pixels,
                      Convert convert);
  template <typename Output, typename Convert>
  void SpreadIcons(const Band& band, const Ruling& lines, int states, Output* pixels,
                   Convert convert);
  template <typename Output, typename Convert>
  void SpreadTriangles(const Band& band, bool lines, const GridEdge& edge, Output* pixels,
                       Convert convert);
  // Sets `icons_`, which is empty if the picture has none.
  void ChooseIcons(const Rule& rule, const BlockView& view, const Look& look);

  DensityShader densities_;
  StateShader states_;
  BlockGrid blocks_;
  BlockGrid earlier_blocks_;
  std::optional<IconStamps> icons_;
};

}  // namespace lifescope
