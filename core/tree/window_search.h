#pragma once

// Slides a leaf over a whole tree, under the terms of algebra.h. A place stands for the window of
// 32 by 32 cells that has its top-left corner there.

#include "tree/tree_builder.h"

namespace lifescope {

// The places whose window has every cell of `live`, which must not be empty, and none of `dead`.
Tree WindowsThatMatch(TreeBuilder& builder, Tree tree, const Leaf& live, const Leaf& dead);
// The places whose window has any cell of `cells`.
Tree WindowsThatMeet(TreeBuilder& builder, Tree tree, const Leaf& cells);
// `cells` in the window of each of `places`.
Tree StampedAt(TreeBuilder& builder, Tree places, const Leaf& cells);

}  // namespace lifescope
