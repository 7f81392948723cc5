#include "tree/queries.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "store/bounded_cache.h"
#include "tree/fold.h"

namespace lifescope {
namespace {

enum class Axis { kX, kY };
enum class End { kLow, kHigh };

// The lowest or highest live coordinate on one axis, counted from the tree's corner. At each level
// it keeps only the distinct squares of the outermost row or column that is not empty, and which
// half of those has anything in it gives the next bit of the answer.
BigInt Extreme(const NodeStore& store, Tree tree, Axis axis, End end) {
  const size_t along = axis == Axis::kX ? 1 : 2;
  const size_t across = 3 - along;
  std::vector<NodeId> strip = {tree.root};
  std::vector<NodeId> next;
  BigInt position;
  for (int level = tree.level; level > kLeafLevel; --level) {
    const auto gather = [&](bool high) {
      const size_t first = high ? along : 0;
      for (const NodeId id : strip) {
        for (const size_t quadrant : {first, first + across}) {
          const NodeId child = store.children(id)[quadrant];
          if (child != NodeId::kEmpty) next.push_back(child);
        }
      }
      return !next.empty();
    };
    bool high = end == End::kHigh;
    if (!gather(high)) gather(high = !high);
    position <<= 1;
    if (high) position += 1;
    std::ranges::sort(next);
    strip.assign(next.begin(), std::unique(next.begin(), next.end()));
    next.clear();
  }
  uint32_t occupied = 0;
  for (const NodeId id : strip) {
    for (int y = 0; y < kLeafSide; ++y) {
      const uint32_t row = store.leaf(id).rows[y];
      occupied |= axis == Axis::kX ? row : uint32_t{row != 0} << y;
    }
  }
  return (position << kLeafLevel) +
         (end == End::kLow ? std::countr_zero(occupied) : 31 - std::countl_zero(occupied));
}

constexpr size_t kCacheBytes = size_t{16} << 20;

}  // namespace

NodeId SquareAt(const NodeStore& store, Tree tree, int level, const Point& index) {
  const int depth = tree.level - level;
  const BigInt half = BigInt(1) << (depth - 1);
  const Point from_corner = index + Point{half, half};
  if (from_corner.x >> depth != 0 || from_corner.y >> depth != 0) return NodeId::kEmpty;
  NodeId id = tree.root;
  for (int bit = depth - 1; bit >= 0 && id != NodeId::kEmpty; --bit) {
    id = store.children(id)[int{from_corner.x.Bit(bit)} + 2 * int{from_corner.y.Bit(bit)}];
  }
  return id;
}

bool CellIsAlive(const NodeStore& store, Tree tree, const Point& cell) {
  // Scripts ask this by the million, and machine integers are much faster.
  if (const auto x = cell.x.ToInt64(), y = cell.y.ToInt64(); x && y && tree.level < 63) {
    const uint64_t half = uint64_t{1} << (tree.level - 1);
    const uint64_t across = static_cast<uint64_t>(*x) + half;
    const uint64_t down = static_cast<uint64_t>(*y) + half - 1;  // See TreeCentre.
    if ((across | down) >> tree.level != 0) return false;
    NodeId id = tree.root;
    for (int bit = tree.level - 1; bit >= kLeafLevel && id != NodeId::kEmpty; --bit)
      id = store.children(id)[(across >> bit & 1) + 2 * (down >> bit & 1)];
    return (store.leaf(id).rows[down % kLeafSide] >> across % kLeafSide & 1) != 0;
  }
  const auto [x, y] = cell - TreeCentre();
  const Leaf& leaf =
      store.leaf(SquareAt(store, tree, kLeafLevel, {x >> kLeafLevel, y >> kLeafLevel}));
  return (leaf.rows[WithinLeaf(y)] >> WithinLeaf(x) & 1) != 0;
}

Rect BoundsOf(const NodeStore& store, Tree tree) {
  const Point corner = TreeCorner(tree.level);
  const BigInt left = Extreme(store, tree, Axis::kX, End::kLow);
  const BigInt top = Extreme(store, tree, Axis::kY, End::kLow);
  return {corner.x + left, corner.y + top, Extreme(store, tree, Axis::kX, End::kHigh) - left + 1,
          Extreme(store, tree, Axis::kY, End::kHigh) - top + 1};
}

bool SameCells(const NodeStore& store_a, Tree a, const NodeStore& store_b, Tree b) {
  if (&store_a == &store_b) return a == b;
  using Pair = std::pair<NodeId, NodeId>;
  BoundedCache<NodeId, NodeId> twins(nullptr, kCacheBytes);
  bool same_so_far = a.level == b.level;
  return Fold(
      Pair(a.root, b.root),
      [&](const Pair& pair) -> std::optional<bool> {
        const auto [x, y] = pair;
        if (!same_so_far) return false;
        if (x == NodeId::kEmpty || y == NodeId::kEmpty) return same_so_far = x == y;
        if (IsLeaf(x)) return same_so_far = store_a.leaf(x) == store_b.leaf(y);
        if (const std::optional<NodeId> twin = twins.Find(x)) return same_so_far = *twin == y;
        return std::nullopt;
      },
      [&](const Pair& pair, int quadrant) {
        return Pair(store_a.children(pair.first)[quadrant],
                    store_b.children(pair.second)[quadrant]);
      },
      [&](const Pair& pair, const std::array<bool, 4>& /*parts*/) {
        twins.Insert(pair.first, pair.second);
        return same_so_far;
      });
}

void ForEachLeaf(const NodeStore& store, const StateTree& tree,
                 absl::FunctionRef<bool(const Planes&, const Point&)> visit) {
  struct Placed {
    Planes planes;
    int level;
    Point corner;
  };
  std::vector<Placed> pending;
  if (!tree.plane(0).empty()) pending.push_back({tree.root, tree.level, TreeCorner(tree.level)});
  while (!pending.empty()) {
    const Placed square = std::move(pending.back());
    pending.pop_back();
    if (square.level == kLeafLevel) {
      if (!visit(square.planes, square.corner)) return;
      continue;
    }
    const BigInt half = BigInt(1) << (square.level - 1);
    for (int quadrant = kSe; quadrant >= kNw; --quadrant) {
      if (store.children(square.planes[0])[quadrant] == NodeId::kEmpty) continue;
      pending.push_back(
          {QuarterOf(store, square.planes, quadrant), square.level - 1, square.corner});
      if (quadrant % 2 != 0) pending.back().corner.x += half;
      if (quadrant / 2 != 0) pending.back().corner.y += half;
    }
  }
}

NodeSet DistinctSquares(const NodeStore& store, Tree tree, absl::FunctionRef<bool(NodeId)> visit) {
  NodeSet seen;
  std::vector<NodeId> pending = {tree.root};
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (id == NodeId::kEmpty || !seen.Insert(id)) continue;
    if (!visit(id)) break;
    if (IsLeaf(id)) continue;
    pending.insert(pending.end(), store.children(id).begin(), store.children(id).end());
  }
  return seen;
}

size_t BytesOf(const NodeStore& store, Tree tree, size_t limit) {
  size_t bytes = 0;
  DistinctSquares(store, tree, [&](NodeId id) {
    bytes += IsLeaf(id) ? sizeof(Leaf) : kBudgetBytes<Node>;
    return bytes < limit;
  });
  return std::min(bytes, limit);
}

NodeId RandomSquare(const NodeStore& store, Tree tree, int level, std::minstd_rand& random) {
  while (tree.level > level) {
    const NodeId child = store.children(tree.root)[random() >> 8 & 3];
    if (child != NodeId::kEmpty) tree = {child, tree.level - 1};
  }
  return tree.root;
}

uint64_t CountSquares(const NodeStore& store, Tree tree, int level, uint64_t limit) {
  using Square = std::pair<NodeId, int>;  // With the number of levels from it down to `level`.
  // Near the bottom, counting again is cheaper than remembering.
  constexpr int kLeastRememberedDepth = 3;
  BoundedCache<NodeId, uint64_t> counts(nullptr, kCacheBytes);
  uint64_t total = 0;
  Fold(
      Square(tree.root, std::max(tree.level - level, 0)),
      [&](const Square& square) -> std::optional<uint64_t> {
        const auto [id, depth] = square;
        if (id == NodeId::kEmpty || total >= limit) return 0;
        std::optional<uint64_t> count;
        if (depth == 0) count = 1;
        if (depth >= kLeastRememberedDepth) count = counts.Find(id);
        total += count.value_or(0);
        return count;
      },
      [&](const Square& square, int quadrant) {
        return Square(store.children(square.first)[quadrant], square.second - 1);
      },
      [&](const Square& square, const std::array<uint64_t, 4>& parts) {
        const uint64_t count = parts[0] + parts[1] + parts[2] + parts[3];
        if (square.second >= kLeastRememberedDepth) counts.Insert(square.first, count);
        return count;
      });
  return std::min(total, limit);
}

}  // namespace lifescope
