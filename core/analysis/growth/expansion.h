#pragma once

#include <vector>

#include "engine/operations.h"

namespace lifescope {

// A claim that a pattern is a drawing of points, lines and triangles that is being stretched evenly
// from `origin`, where each point carries its surroundings with it.
struct Expansion {
  Snapshot earlier;
  Snapshot later;  // One period on.
  // The pattern lay around the origin `age` generations before `earlier`.
  Point origin;
  BigInt age;
  // Of each point in a period. CanReturn must allow them all.
  std::vector<Point> displacements;
};

// Checks the premises of the argument in "Growth" of docs/analysis.md, which shows that the claim
// then holds for ever. False proves nothing.
absl::StatusOr<bool> ExpandsForEver(const Operations& ops, const Expansion& claim);

}  // namespace lifescope
