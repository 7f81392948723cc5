#include "tree/algebra.h"

#include <algorithm>
#include <tuple>

#include "base/geometry.h"
#include "store/bounded_cache.h"
#include "store/leaf_ops.h"
#include "tree/access.h"
#include "tree/fold.h"

namespace lifescope {
namespace {

// Builds a square from the top down. A `Task` describes a square, `direct` makes the ones that need
// not be split, and `part` describes one quarter of the others. Equal tasks are done once.
template <typename Task, typename Direct, typename Part>
NodeId Build(TreeBuilder& builder, const Task& root, Direct direct, Part part) {
  BoundedCache<Task, NodeId> done(&builder.store(), size_t{16} << 20);
  return Fold(
      root,
      [&](const Task& task) -> std::optional<NodeId> {
        if (!builder.ok()) return NodeId::kEmpty;
        const std::optional<NodeId> made = direct(task);
        return made ? made : done.Find(task);
      },
      part,
      [&](const Task& task, const Quad& quarters) {
        const NodeId square = builder.Join(quarters);
        done.Insert(task, square);
        return square;
      });
}

uint32_t CombineBits(SetOperation operation, uint32_t a, uint32_t b) {
  if (operation == SetOperation::kUnion) return a | b;
  if (operation == SetOperation::kIntersection) return a & b;
  return operation == SetOperation::kDifference ? a & ~b : a ^ b;
}

NodeId CombineSquares(TreeBuilder& builder, NodeId first, NodeId second, SetOperation operation) {
  using Pair = std::pair<NodeId, NodeId>;
  const NodeStore& store = builder.store();
  const auto direct = [&](const Pair& pair) -> std::optional<NodeId> {
    const auto [a, b] = pair;
    if (a == b) return CombineBits(operation, 1, 1) != 0 ? a : NodeId::kEmpty;
    if (b == NodeId::kEmpty) return CombineBits(operation, 1, 0) != 0 ? a : NodeId::kEmpty;
    if (a == NodeId::kEmpty) return CombineBits(operation, 0, 1) != 0 ? b : NodeId::kEmpty;
    if (!IsLeaf(a)) return std::nullopt;
    Leaf leaf;
    std::ranges::transform(store.leaf(a).rows, store.leaf(b).rows, leaf.rows.begin(),
                           [&](uint32_t x, uint32_t y) { return CombineBits(operation, x, y); });
    return builder.MakeLeaf(leaf);
  };
  return Build(builder, Pair(first, second), direct, [&](const Pair& pair, int quadrant) {
    return Pair(store.children(pair.first)[quadrant], store.children(pair.second)[quadrant]);
  });
}

// Cuts a square of `level` out of the four in `around`, which are of that level too. Its corner is
// at `offset`, modulo their side. Each quarter is then the same kind of cut, one level down.
NodeId CutWindow(TreeBuilder& builder, const Quad& around, int level, const Point& offset) {
  using Window = std::pair<Quad, int>;  // Four squares and their level.
  const NodeStore& store = builder.store();
  const int aligned_level = std::min(offset.x.TrailingZeros(), offset.y.TrailingZeros());
  const int leaf_x = WithinLeaf(offset.x);
  const int leaf_y = WithinLeaf(offset.y);
  const auto direct = [&](const Window& window) -> std::optional<NodeId> {
    if (IsEmpty(window.first) || window.second <= aligned_level) return window.first[kNw];
    if (window.second > kLeafLevel) return std::nullopt;
    return builder.MakeLeaf(LeafWindow(store.leaves(window.first), leaf_x, leaf_y));
  };
  return Build(builder, Window(around, level), direct, [&](const Window& window, int quadrant) {
    // The children of the four squares make a grid of 4 by 4.
    const auto child = [&](int x, int y) {
      return store.children(window.first[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
    };
    const int below = window.second - 1;
    const int x = quadrant % 2 + int{offset.x.Bit(below)};
    const int y = quadrant / 2 + int{offset.y.Bit(below)};
    return Window({child(x, y), child(x + 1, y), child(x, y + 1), child(x + 1, y + 1)}, below);
  });
}

// Copies a square from any store, turning it about its own centre.
NodeId CopySquare(TreeBuilder& builder, const NodeStore& source, NodeId root, Symmetry symmetry) {
  const auto direct = [&](NodeId id) -> std::optional<NodeId> {
    if (id == NodeId::kEmpty) return id;
    if (!IsLeaf(id)) return std::nullopt;
    return builder.MakeLeaf(TurnedLeaf(source.leaf(id), symmetry));
  };
  return Build(builder, root, direct, [&](NodeId id, int quadrant) {
    const int x = NegatesX(symmetry) ? 1 - quadrant % 2 : quadrant % 2;
    const int y = NegatesY(symmetry) ? 1 - quadrant / 2 : quadrant / 2;
    return source.children(id)[SwapsAxes(symmetry) ? y + 2 * x : x + 2 * y];
  });
}

// A rectangle's extent along one axis, counted from the root's corner.
class Interval {
 public:
  // How a square meets the interval: it lies outside, or holds neither, either or both of its ends.
  using Overlap = unsigned;
  static constexpr Overlap kHoldsFirst = 1;
  static constexpr Overlap kHoldsLast = 2;
  static constexpr Overlap kOutside = 4;

  Interval(BigInt first, BigInt last) : first_(std::move(first)), last_(std::move(last)) {}

  // The overlap of the lower or upper half of a square, whose halves are of `level`.
  Overlap OfHalf(Overlap whole, int level, bool upper) const {
    const bool holds_first = (whole & kHoldsFirst) != 0;
    const bool holds_last = (whole & kHoldsLast) != 0;
    if (upper ? holds_last && !last_.Bit(level) : holds_first && first_.Bit(level)) return kOutside;
    return (holds_first && first_.Bit(level) == upper ? kHoldsFirst : 0) |
           (holds_last && last_.Bit(level) == upper ? kHoldsLast : 0);
  }

  // A bit for each column or row of a leaf that is inside.
  uint32_t LeafMask(Overlap overlap) const {
    return (~0U << ((overlap & kHoldsFirst) != 0 ? WithinLeaf(first_) : 0)) &
           (~0U >> ((overlap & kHoldsLast) != 0 ? kLeafSide - 1 - WithinLeaf(last_) : 0));
  }

 private:
  BigInt first_;
  BigInt last_;
};

// A square's content depends only on its level and on which edges of the rectangle run through it,
// so each level has only a few distinct squares.
NodeId MakeRectangle(TreeBuilder& builder, int root_level, const Interval& across,
                     const Interval& down) {
  using Square = std::tuple<int, Interval::Overlap, Interval::Overlap>;
  const auto direct = [&](const Square& square) -> std::optional<NodeId> {
    const auto [level, x, y] = square;
    if (x == Interval::kOutside || y == Interval::kOutside) return NodeId::kEmpty;
    if (level > kLeafLevel) return std::nullopt;
    const uint32_t columns = across.LeafMask(x);
    const uint32_t rows = down.LeafMask(y);
    Leaf leaf;
    for (int row = 0; row < kLeafSide; ++row) leaf.rows[row] = (rows >> row & 1) * columns;
    return builder.MakeLeaf(leaf);
  };
  constexpr Interval::Overlap kHoldsBoth = Interval::kHoldsFirst | Interval::kHoldsLast;
  return Build(builder, Square(root_level, kHoldsBoth, kHoldsBoth), direct,
               [&](const Square& square, int quadrant) {
                 const auto [level, x, y] = square;
                 return Square(level - 1, across.OfHalf(x, level - 1, quadrant % 2 != 0),
                               down.OfHalf(y, level - 1, quadrant / 2 != 0));
               });
}

int WidestBits(const Point& point) { return std::max(point.x.BitWidth(), point.y.BitWidth()); }

}  // namespace

Tree Combined(TreeBuilder& builder, Tree a, Tree b, SetOperation operation) {
  a = builder.Grown(a, b.level);
  b = builder.Grown(b, a.level);
  return {CombineSquares(builder, a.root, b.root, operation), a.level};
}

Tree Shifted(TreeBuilder& builder, Tree tree, const Point& offset) {
  if (tree.empty() || offset == Point{}) return tree;
  // With this margin, nothing leaves the root.
  tree = builder.Grown(tree, std::max(tree.level, WidestBits(offset) + 1) + 1);
  Quad squares{};
  squares[int{offset.x > 0} + 2 * int{offset.y > 0}] = tree.root;
  return builder.Trimmed({CutWindow(builder, squares, tree.level, -offset), tree.level});
}

Tree Turned(TreeBuilder& builder, Tree tree, Symmetry symmetry) {
  if (symmetry == Symmetry::kIdentity) return tree;
  tree.root = CopySquare(builder, builder.store(), tree.root, symmetry);
  // That turned the cells about the tree's centre, which is a corner between cells. A shift makes
  // it a turn about the cell (0, 0).
  const Point centre_cell_went_to =
      TreeCentre() - Point{int{NegatesX(symmetry)}, int{NegatesY(symmetry)}};
  return Shifted(builder, tree, Apply(symmetry, TreeCentre()) - centre_cell_went_to);
}

Tree Sheared(TreeBuilder& builder, Tree tree) {
  // Two squares side by side. Each row slides right by its number, and the eastern square is kept.
  using Pair = std::pair<NodeId, NodeId>;
  const NodeStore& store = builder.store();
  const auto direct = [&](const Pair& pair) -> std::optional<NodeId> {
    if (pair == Pair()) return NodeId::kEmpty;
    if (!IsLeaf(pair.first == NodeId::kEmpty ? pair.second : pair.first)) return std::nullopt;
    const LeafQuad leaves = store.leaves({pair.first, pair.second});
    Leaf leaf;
    for (int y = 0; y < kLeafSide; ++y) leaf.rows[y] = WideRow(leaves, y) << y >> kLeafSide;
    return builder.MakeLeaf(leaf);
  };
  const auto part = [&](const Pair& pair, int quadrant) {
    const int row = quadrant / 2;
    const auto child = [&](int x) {
      return store.children(x < 2 ? pair.first : pair.second)[x % 2 + 2 * row];
    };
    return Pair(child(quadrant % 2 + 1 - row), child(quadrant % 2 + 2 - row));
  };
  const NodeId west = Build(builder, Pair(NodeId::kEmpty, tree.root), direct, part);
  const NodeId east = Build(builder, Pair(tree.root, NodeId::kEmpty), direct, part);
  const Point corner = TreeCorner(tree.level);
  return Shifted(builder, {builder.Join({west, east}), tree.level + 1},
                 Point{corner.x + corner.y, corner.y} - TreeCorner(tree.level + 1));
}

Tree OfParity(TreeBuilder& builder, Tree tree, const Lattice& lattice, int parity) {
  if (lattice.parities() == 1) return tree;
  Leaf leaf{};
  for (int i = 0; i < 2 * kLeafSide; ++i) {
    if (lattice.ParityOf(TreeCentre() + Point{i % 2, i / 2}) == parity)
      leaf.rows[i / 2] |= 0x55555555U << i % 2;
  }
  NodeId board = builder.MakeLeaf(leaf);
  for (int level = kLeafLevel; level < tree.level; ++level)
    board = builder.Join({board, board, board, board});
  return Combined(builder, tree, {board, tree.level}, SetOperation::kIntersection);
}

Tree Solid(TreeBuilder& builder, const Rect& rect) {
  if (rect.width <= 0 || rect.height <= 0) return {};
  const Point first = rect.Corner();
  const Point last = first + Point{rect.width - 1, rect.height - 1};
  const int level = builder.Grown({}, std::max(WidestBits(first), WidestBits(last)) + 2).level;
  const Point corner = TreeCorner(level);
  return {MakeRectangle(builder, level, {first.x - corner.x, last.x - corner.x},
                        {first.y - corner.y, last.y - corner.y}),
          level};
}

Tree Adopted(TreeBuilder& builder, const NodeStore& source, Tree tree) {
  if (&source == &builder.store()) return tree;
  return {CopySquare(builder, source, tree.root, Symmetry::kIdentity), tree.level};
}

Tree AdoptedPart(TreeBuilder& builder, const NodeStore& source, Tree tree, const Rect& rect) {
  if (&source == &builder.store())
    return Combined(builder, tree, Solid(builder, rect), SetOperation::kIntersection);
  const Rect part = Moved(rect, -TreeCorner(tree.level));
  const BigInt side = BigInt(1) << tree.level;
  if (part.width <= 0 || part.height <= 0 || !Overlap(part, {0, 0, side, side})) return {};
  const auto within = [&](const BigInt& start, const BigInt& length) {
    return Interval(std::max<BigInt>(start, 0), std::min(start + length, side) - 1);
  };
  const NodeId mask =
      MakeRectangle(builder, tree.level, within(part.x, part.width), within(part.y, part.height));
  using Pair = std::pair<NodeId, NodeId>;  // A square of the source, and one of the mask.
  const NodeStore& store = builder.store();
  const auto direct = [&](const Pair& pair) -> std::optional<NodeId> {
    if (pair.first == NodeId::kEmpty || pair.second == NodeId::kEmpty) return NodeId::kEmpty;
    if (!IsLeaf(pair.first)) return std::nullopt;
    Leaf leaf;
    std::ranges::transform(source.leaf(pair.first).rows, store.leaf(pair.second).rows,
                           leaf.rows.begin(), std::bit_and());
    return builder.MakeLeaf(leaf);
  };
  const auto quarter = [&](const Pair& pair, int quadrant) {
    return Pair(source.children(pair.first)[quadrant], store.children(pair.second)[quadrant]);
  };
  return {Build(builder, Pair(tree.root, mask), direct, quarter), tree.level};
}

Tree Adopted(TreeBuilder& builder, const Snapshot& snapshot) {
  if (snapshot.IsEmpty()) return {};
  return Adopted(builder, *SnapshotAccess::StoreOf(snapshot), SnapshotAccess::TreeOf(snapshot));
}

}  // namespace lifescope
