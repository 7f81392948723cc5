#pragma once

// Questions about a tree that any thread may ask.

#include <cstdint>
#include <random>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "lifescope/big_int.h"
#include "lifescope/geometry.h"
#include "lifescope/snapshot.h"
#include "store/node_set.h"
#include "store/node_store.h"
#include "tree/state_tree.h"
#include "tree/tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

bool CellIsAlive(const NodeStore& store, Tree tree, const Point& cell);

// `tree` must not be empty.
Rect BoundsOf(const NodeStore& store, Tree tree);

// Both trees must be trimmed.
bool SameCells(const NodeStore& store_a, Tree a, const NodeStore& store_b, Tree b);

// The square of `level` that is `index` squares right of and below the tree's centre.
// `level` must be below the tree's.
NodeId SquareAt(const NodeStore& store, Tree tree, int level, const Point& index);

// Calls `visit` with each leaf that is not empty and its top-left cell, until it returns false.
void ForEachLeaf(const NodeStore& store, const StateTree& tree,
                 absl::FunctionRef<bool(const Planes&, const Point&)> visit);

// Calls `visit` once for each distinct square that is not empty, until it returns false. Returns
// the squares that it visited.
NodeSet DistinctSquares(const NodeStore& store, Tree tree, absl::FunctionRef<bool(NodeId)> visit);

// The memory of the distinct squares, or `limit` if it is at least that much.
size_t BytesOf(const NodeStore& store, Tree tree, size_t limit);

// One of the squares of `level` that are not empty. `tree` must not be empty either.
NodeId RandomSquare(const NodeStore& store, Tree tree, int level, std::minstd_rand& random);

// How many squares of `level` are not empty, or `limit` if at least that many.
uint64_t CountSquares(const NodeStore& store, Tree tree, int level, uint64_t limit);

// Counts are cached in the nodes, so each distinct square is counted once in its life. Any thread
// may call these; two that race write the same value.

BigInt ExactPopulation(NodeStore& store, NodeId id, int level);

// The share of the square that is alive. It can round to zero for a square that is not empty.
double Density(const NodeStore& store, NodeId id, int level);

// A number that is the same for the same cells wherever they are. Different patterns seldom share
// one, but they can. It takes time by distinct squares, and fails only if interrupted.
absl::StatusOr<uint64_t> ShapeHashOf(const Snapshot& pattern, const Interrupt& interrupt);

// Slides a leaf over a whole tree, under the terms of algebra.h. A place stands for the window of
// 32 by 32 cells that has its top-left corner there.

// The places whose window has every cell of `live`, which must not be empty, and none of `dead`.
Tree WindowsThatMatch(TreeBuilder& builder, Tree tree, const Leaf& live, const Leaf& dead);
// The places whose window has any cell of `cells`.
Tree WindowsThatMeet(TreeBuilder& builder, Tree tree, const Leaf& cells);
// `cells` in the window of each of `places`.
Tree StampedAt(TreeBuilder& builder, Tree places, const Leaf& cells);

}  // namespace lifescope
