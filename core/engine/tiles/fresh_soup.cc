#include <random>

#include "engine/tiles/tile_form.h"
#include "engine/tiles/tile_stepper.h"
#include "store/leaf_ops.h"
#include "tree/access.h"
#include "tree/queries.h"

namespace lifescope {

std::optional<uint64_t> SquaresOfFreshSoup(const Snapshot& pattern, uint64_t limit) {
  constexpr int kLeastLevel = kLeafLevel + 4;
  constexpr int kDenseLeaf = kLeafSide * kLeafSide / 8;
  const Tree tree = SnapshotAccess::TreeOf(pattern);
  if (tree.empty() || tree.level < kLeastLevel) return std::nullopt;
  const NodeStore& store = *SnapshotAccess::StoreOf(pattern);

  // A few leaves rule out nearly every other pattern, with no walk over the whole tree.
  std::minstd_rand random;
  int dense = 0;
  for (int look = 0; look < 32; ++look) {
    dense +=
        int{CountCells(store.leaf(RandomSquare(store, tree, kLeafLevel, random))) >= kDenseLeaf};
  }
  if (dense < 3) return std::nullopt;

  const uint64_t squares = CountSquares(store, tree, kSquareLevel, limit);
  const size_t half_distinct = squares * 4 * sizeof(Leaf) / 2;
  const bool is_soup = squares < limit && pattern.Population() >= squares * 4 * kDenseLeaf &&
                       BytesOf(store, tree, half_distinct) >= half_distinct;
  return is_soup ? std::optional(squares) : std::nullopt;
}

}  // namespace lifescope
