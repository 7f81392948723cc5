#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "lifescope/snapshot.h"
#include "lifescope/viewport.h"

namespace lifescope {

class ShadeRenderer;

// 0xAARRGGBB. The rasteriser mixes the four channels alike, so premultiplied colours work too.
using Colour = uint32_t;

// Later releases may add members at the end, here and in Look.
struct Colours {
  static Colours Light();
  static Colours Dark();

  // The colour of each state. With two states they are `background` and `cell`. With more they are
  // the rule's own, made lighter or darker as far as they must be to show on `backdrop`.
  std::vector<Colour> OfStates(const Rule& rule) const;

  // The same for any colour that was chosen to go with the rule's own.
  Colour Legible(Colour own, const Rule& rule) const;

  Colour background = 0;
  // Far out, a pixel stands for many cells. It goes from this to `cell` as more of them are alive.
  Colour sparsest = 0;
  Colour cell = 0;
  Colour newborn = 0;
  Colour trail = 0;  // Where a cell has just died. It fades into the background.
  Colour grid_line = 0;
  Colour tenth_grid_line = 0;
  // What the picture will be seen on. It differs from `background` only if that is transparent.
  Colour backdrop = 0;
  // Of a bounded grid: what is past its edge, a side that is joined to none, and each joined pair.
  Colour outside = 0;
  Colour wall = 0;
  std::array<Colour, 2> joins = {};
};

struct Look {
  enum class Grid { kNone, kPlain, kWithTenths };
  static constexpr int kTrailLength = 8;

  Grid grid = Grid::kNone;
  // Lines appear only once a cell is this many pixels across.
  double least_grid_scale = 6;
  // Up to kTrailLength earlier frames, newest first. From close by, they colour the cells that are
  // new and leave trails of those that have died. Only a rule of two states has these.
  std::span<const Snapshot> earlier = {};
  // Of the line round a bounded grid, in pixels. With 0, the grid is drawn as if it were unbounded.
  double edge_thickness = 2;
  // From far away, under a rule of two states: shows the denser parts of what is in view in full
  // colour, however sparse they are.
  bool adapts_brightness = false;
  // States have their icons once a square cell is this many pixels across.
  double least_icon_scale = 7;
};

// One cell in that state with its icon, `side` pixels each way and row by row.
std::vector<Colour> PictureOfState(const Rule& rule, int state, int side, const Colours& colours);

// Draws a Snapshot, in a time that depends on the size of the picture and not on that of the
// pattern. It keeps only buffers between calls. Any thread may own one.
class Rasterizer {
 public:
  Rasterizer();
  Rasterizer(Rasterizer&& other) noexcept;
  Rasterizer& operator=(Rasterizer&& other) noexcept;
  ~Rasterizer();

  // Fills `pixels` row by row, with no gaps. It must have exactly the viewport's width times its
  // height, or the result is InvalidArgument.
  absl::Status Draw(const Snapshot& snapshot, const Viewport& viewport, const Look& look,
                    const Colours& colours, std::span<Colour> pixels);

 private:
  std::unique_ptr<ShadeRenderer> renderer_;
};

}  // namespace lifescope
