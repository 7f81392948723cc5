#pragma once

// Operations on whole trees. Each takes time by distinct squares, never by cells. Inputs must be
// in the builder's store and alive; failures are left in the builder.

#include "lifescope/geometry.h"
#include "lifescope/lattice.h"
#include "lifescope/snapshot.h"
#include "tree/tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

enum class SetOperation { kUnion, kIntersection, kDifference, kSymmetricDifference };

Tree Combined(TreeBuilder& builder, Tree a, Tree b, SetOperation operation);
Tree Shifted(TreeBuilder& builder, Tree tree, const Point& offset);
// By a symmetry of the square.
Tree Turned(TreeBuilder& builder, Tree tree, Symmetry symmetry);
// Moves each cell (x, y) to (x + y, y).
Tree Sheared(TreeBuilder& builder, Tree tree);
// The cells that have that parity in `lattice`.
Tree OfParity(TreeBuilder& builder, Tree tree, const Lattice& lattice, int parity);
Tree Solid(TreeBuilder& builder, const Rect& rect);

// A tree of `source`, copied into the builder's store if that is another.
Tree Adopted(TreeBuilder& builder, const NodeStore& source, Tree tree);
// The same for the cells in `rect` alone. It does not look at the others.
Tree AdoptedPart(TreeBuilder& builder, const NodeStore& source, Tree tree, const Rect& rect);
// Plane 0 of `snapshot`, copied into the builder's store if they live in another.
Tree Adopted(TreeBuilder& builder, const Snapshot& snapshot);

}  // namespace lifescope
