#pragma once

#include <algorithm>

#include "lifescope/geometry.h"

namespace lifescope {

inline Rect CellRect(const Point& cell) { return {cell.x, cell.y, 1, 1}; }

// The least rectangle that holds both.
inline Rect Hull(const Rect& a, const Rect& b) {
  const Point corner{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {corner.x, corner.y, std::max(a.x + a.width, b.x + b.width) - corner.x,
          std::max(a.y + a.height, b.y + b.height) - corner.y};
}

inline bool Overlap(const Rect& a, const Rect& b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

inline Rect Moved(const Rect& rect, const Point& offset) {
  return {rect.x + offset.x, rect.y + offset.y, rect.width, rect.height};
}

}  // namespace lifescope
