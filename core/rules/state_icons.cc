#include "rules/state_icons.h"

#include <algorithm>
#include <cmath>

namespace lifescope {

bool Glyph::Covers(double right, double down) const {
  const double ahead = (right * heading.x + down * heading.y) / size;
  const double aside = (down * heading.x - right * heading.y) / size;
  const double along = std::abs(ahead);
  const double across = std::abs(aside);
  const double outer = std::max(along, across);
  if (outer > 1) return false;
  switch (shape) {
    case Shape::kSquare:
      return true;
    case Shape::kCircle:
      return std::hypot(ahead, aside) < 1;
    case Shape::kDiamond:
      return along + across < 1;
    case Shape::kHexagon:
      return std::abs(ahead - aside) < 1;
    case Shape::kLowerTriangle:
      return aside > ahead;
    case Shape::kUpperTriangle:
      return aside < ahead;
    case Shape::kFrame:
      return outer > 0.5;
    case Shape::kRing:
      return std::abs(std::hypot(ahead, aside) - 0.75) < 0.25;
    case Shape::kSaltire:
      return std::abs(along - across) < 0.4;
    case Shape::kPlus:
      return std::min(along, across) < 0.35;
    case Shape::kBar:
      return across < 0.35;
    case Shape::kArrow:
      return ahead > 0.05 ? across < 0.8 * (1 - ahead) : across < 0.2;
    case Shape::kBoldArrow:
      return ahead > 0 ? across < 1 - ahead : across < 0.5;
    case Shape::kChevron:
      return across > 0.6 || ahead + across < 0.02 || ahead + across > 0.58;
  }
  return true;
}

bool IconSheet::IsGrey() const {
  return std::ranges::all_of(colours,
                             [](uint32_t colour) { return colour == (colour & 0xFF) * 0x010101; });
}

uint8_t IconSheet::At(int state, int x, int y) const {
  return pixels[((std::min(state, count()) - 1) * side + y) * side + x];
}

}  // namespace lifescope
