#include <algorithm>
#include <bit>
#include <vector>

#include "store/bounded_cache.h"
#include "store/leaf_ops.h"
#include "tree/algebra.h"
#include "tree/fold.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

struct Tap {
  int x;
  int y;
};

std::vector<Tap> TapsOf(const Leaf& cells) {
  std::vector<Tap> taps;
  for (int y = 0; y < kLeafSide; ++y) {
    for (uint32_t row = cells.rows[y]; row != 0; row &= row - 1)
      taps.push_back({std::countr_zero(row), y});
  }
  return taps;
}

// Bit x is the cell that `tap` sees from the place (x, y).
uint32_t Seen(const SquareRows& rows, int y, const Tap& tap) {
  return static_cast<uint32_t>(rows[y + tap.y] >> tap.x);
}

uint32_t SeenByAny(const SquareRows& rows, int y, const std::vector<Tap>& taps) {
  uint32_t seen = 0;
  for (const Tap& tap : taps) seen |= Seen(rows, y, tap);
  return seen;
}

// Makes each leaf of the result from the 64 by 64 cells that start at its corner. `row_at(rows, y)`
// gives one row of it, and must give nothing for empty space. The work is remembered for each
// distinct square with its three neighbours to the east and the south.
template <typename RowAt>
Tree Swept(TreeBuilder& builder, Tree tree, RowAt row_at) {
  if (tree.empty()) return tree;
  const NodeStore& store = builder.store();
  tree = builder.Grown(tree, tree.level + 1);
  BoundedCache<Quad, NodeId> known(&builder.store(), size_t{8} << 20);
  const auto direct = [&](const Quad& block) -> std::optional<NodeId> {
    if (IsEmpty(block) || !builder.ok()) return NodeId::kEmpty;
    if (const std::optional<NodeId> result = known.Find(block)) return result;
    if (std::ranges::none_of(block, IsLeaf)) return std::nullopt;
    const SquareRows rows = WideRows({&store.leaf(block[kNw]), &store.leaf(block[kNe]),
                                      &store.leaf(block[kSw]), &store.leaf(block[kSe])});
    Leaf leaf;
    for (int y = 0; y < kLeafSide; ++y) leaf.rows[y] = row_at(rows, y);
    const NodeId result = builder.MakeLeaf(leaf);
    known.Insert(block, result);
    return result;
  };
  const auto part = [&](const Quad& block, int quadrant) {
    Quad smaller;
    for (int place = 0; place < 4; ++place) {
      const int x = (quadrant & 1) + (place & 1);
      const int y = (quadrant >> 1) + (place >> 1);
      smaller[place] = store.children(block[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
    }
    return smaller;
  };
  const auto join = [&](const Quad& block, const Quad& parts) {
    const NodeId result = builder.Join(parts);
    known.Insert(block, result);
    return result;
  };
  return {Fold(Quad{tree.root}, direct, part, join), tree.level};
}

}  // namespace

Tree WindowsThatMatch(TreeBuilder& builder, Tree tree, const Leaf& live, const Leaf& dead) {
  return Swept(builder, tree,
               [needed = TapsOf(live), barred = TapsOf(dead)](const SquareRows& rows, int y) {
                 uint32_t places = UINT32_MAX;
                 for (const Tap& tap : needed) {
                   places &= Seen(rows, y, tap);
                   if (places == 0) return places;
                 }
                 return places & ~SeenByAny(rows, y, barred);
               });
}

Tree WindowsThatMeet(TreeBuilder& builder, Tree tree, const Leaf& cells) {
  return Swept(builder, tree, [taps = TapsOf(cells)](const SquareRows& rows, int y) {
    return SeenByAny(rows, y, taps);
  });
}

Tree StampedAt(TreeBuilder& builder, Tree places, const Leaf& cells) {
  // A cell is stamped if the leaf, turned about that cell, meets a place.
  std::vector<Tap> taps = TapsOf(cells);
  for (Tap& tap : taps) tap = {kLeafSide - tap.x, kLeafSide - tap.y};
  const Tree stamped = Swept(
      builder, places, [&](const SquareRows& rows, int y) { return SeenByAny(rows, y, taps); });
  return Shifted(builder, stamped, {kLeafSide, kLeafSide});
}

}  // namespace lifescope
