#pragma once

// Arithmetic on the rectangles and symmetries of lifescope/geometry.h.

#include <algorithm>
#include <array>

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

// The part that both hold. They must overlap.
inline Rect Common(const Rect& a, const Rect& b) {
  const Point corner{std::max(a.x, b.x), std::max(a.y, b.y)};
  return {corner.x, corner.y, std::min(a.x + a.width, b.x + b.width) - corner.x,
          std::min(a.y + a.height, b.y + b.height) - corner.y};
}

inline Rect Moved(const Rect& rect, const Point& offset) {
  return {rect.x + offset.x, rect.y + offset.y, rect.width, rect.height};
}

inline Rect Grown(const Rect& rect, const BigInt& margin) {
  return {rect.x - margin, rect.y - margin, rect.width + margin * 2, rect.height + margin * 2};
}

inline Point MiddleCell(const Rect& rect) {
  return {rect.x + rect.width / 2, rect.y + rect.height / 2};
}

inline constexpr std::array kSquareSymmetries = {Symmetry::kIdentity,
                                                 Symmetry::kFlipLeftRight,
                                                 Symmetry::kFlipTopBottom,
                                                 Symmetry::kRotate180,
                                                 Symmetry::kTranspose,
                                                 Symmetry::kRotateClockwise,
                                                 Symmetry::kRotateAnticlockwise,
                                                 Symmetry::kAntiTranspose};

// Every symmetry of the square is an optional swap of the axes followed by optional negations.
constexpr bool SwapsAxes(Symmetry symmetry) { return (static_cast<int>(symmetry) & 4) != 0; }
constexpr bool NegatesX(Symmetry symmetry) { return (static_cast<int>(symmetry) & 1) != 0; }
constexpr bool NegatesY(Symmetry symmetry) { return (static_cast<int>(symmetry) & 2) != 0; }

// Works on any pair with members x and y.
template <typename Pair>
constexpr Pair Apply(Symmetry symmetry, const Pair& point) {
  Pair result = SwapsAxes(symmetry) ? Pair{point.y, point.x} : point;
  if (NegatesX(symmetry)) result.x = -result.x;
  if (NegatesY(symmetry)) result.y = -result.y;
  return result;
}

}  // namespace lifescope
