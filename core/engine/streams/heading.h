#pragma once

#include <cstdint>

#include "store/node.h"

namespace lifescope {

// A glider moves one cell along a diagonal in this many generations. It heads for a Quadrant.
inline constexpr int kGliderPeriod = 4;

// How far around a cell MovingAsOne looks.
inline constexpr int kGliderReach = 2;

constexpr int StepEast(int heading) { return (heading & 1) != 0 ? 1 : -1; }
constexpr int StepSouth(int heading) { return (heading & 2) != 0 ? 1 : -1; }
constexpr int Opposite(int heading) { return 3 - heading; }

// A bit for each of the two headings on an axis; see lanes.h.
constexpr unsigned HeadingsAlong(int axis) {
  return axis == 0 ? 1U << kNw | 1U << kSe : 1U << kNe | 1U << kSw;
}

// Row `y` of a square after it has moved one cell. `y` is not at the edge.
inline uint64_t MovedRow(const SquareRows& rows, int y, int heading) {
  const uint64_t row = rows[y - StepSouth(heading)];
  return StepEast(heading) > 0 ? row << 1 : row >> 1;
}

// The cells around which `after` is `before`, moved one cell. That is a local test, so a glider
// that lies across two leaves is judged alike in both. It is made in the rows at least `margin`
// from the top and the bottom, and the others are zero.
SquareRows MovingAsOne(const SquareRows& before, const SquareRows& after, int heading, int margin);

}  // namespace lifescope
