#include "render/block_view.h"

#include <algorithm>

#include "lattice/hexagon.h"
#include "tree/tree.h"

namespace lifescope {

BlockView::BlockView(const Viewport& viewport)
    : width(viewport.width()),
      level(std::max(0, (Viewport::kOctave - 1 - viewport.zoom()) / Viewport::kOctave)),
      shows_hexagons(viewport.lattice().is_hexagonal() &&
                     viewport.zoom() >= Viewport::kLeastZoomOfHexagons),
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
}

}  // namespace lifescope
