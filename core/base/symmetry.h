#pragma once

#include <array>

#include "lifescope/geometry.h"

namespace lifescope {

inline constexpr std::array kAllSymmetries = {Symmetry::kIdentity,
                                              Symmetry::kFlipLeftRight,
                                              Symmetry::kFlipTopBottom,
                                              Symmetry::kRotate180,
                                              Symmetry::kTranspose,
                                              Symmetry::kRotateClockwise,
                                              Symmetry::kRotateAnticlockwise,
                                              Symmetry::kAntiTranspose};

// Every symmetry is an optional swap of the axes followed by optional negations.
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
