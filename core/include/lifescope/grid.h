#pragma once

#include <cstdint>
#include <string>

#include "lifescope/geometry.h"

namespace lifescope {

// The surface that a pattern lives on. docs/rules.md says how each kind joins its edges.
struct Grid {
  enum class Kind { kUnbounded, kPlane, kTorus, kKleinBottle, kCrossSurface, kSphere };

  static constexpr int64_t kMaxSide = 2'000'000'000;

  bool IsBounded() const { return kind != Kind::kUnbounded; }
  bool IsFinite() const { return width != 0 && height != 0; }
  // The first column and the first row. Each is 0 along an infinite side.
  int64_t left() const { return -(width / 2); }
  int64_t top() const { return -(height / 2); }
  bool Contains(const Point& cell) const;
  // The part of `rect` that is on the grid. It is 0 by 0 if there is none.
  Rect Clip(const Rect& rect) const;
  // Where a box of that size starts when it is in the middle of the grid.
  Point CornerOfCentred(const Rect& box) const;
  // What follows a rule to name this grid, as in ":T30,20". It is empty for the unbounded plane.
  std::string Suffix() const;

  friend bool operator==(const Grid&, const Grid&) = default;

  Kind kind = Kind::kUnbounded;
  // 0 stands for infinite, which only a plane or a torus can be.
  int64_t width = 0;
  int64_t height = 0;
  // How far the top edge is slid along the bottom edge, or the left along the right. At most one of
  // these is not 0.
  int64_t width_shift = 0;
  int64_t height_shift = 0;
  // A Klein bottle reverses the join of its top and bottom if this is set, and else of its sides.
  bool twists_width = false;
};

}  // namespace lifescope
