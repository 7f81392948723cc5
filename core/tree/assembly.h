#pragma once

#include <cstdint>
#include <vector>

#include "tree/tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

// A square and its place on the grid of squares of its size, counted from the tree's centre.
struct PlacedSquare {
  int64_t x;
  int64_t y;
  NodeId id;
};

// An offset from the tree's centre that is within 2^60 of `cell`, and so round that shifting a tree
// by it rebuilds only the top. Work in machine integers is done relative to such an anchor.
Point RoundAnchorNear(const Point& cell);

// The tree that holds `squares`, which are all of `level` and in distinct places.
Tree Assemble(TreeBuilder& builder, std::vector<PlacedSquare> squares, int level);

}  // namespace lifescope
