#include "analysis/junctions.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/geometry.h"
#include "base/status.h"
#include "tree/snapshot_access.h"

namespace lifescope {
namespace {

constexpr size_t kMostCopiesOfRareSquare = 8;
constexpr size_t kMostDistinctSquares = 200'000;
constexpr size_t kMostJunctions = 256;

// Where the copies of one square are, unless there are too many.
struct Copies {
  void Add(const Copies& parents, const Point& offset) {
    is_common |=
        parents.is_common || corners.size() + parents.corners.size() > kMostCopiesOfRareSquare;
    if (is_common) return corners.clear();
    for (const Point& corner : parents.corners) corners.push_back(corner + offset);
  }

  bool is_common = false;
  std::vector<Point> corners;
};

using SquaresOfLevel = std::map<NodeId, Copies>;

absl::StatusOr<SquaresOfLevel> SmallSquaresOf(const NodeStore& store, Tree tree,
                                              const Interrupt& interrupt) {
  SquaresOfLevel squares = {{tree.root, {.corners = {TreeCorner(tree.level)}}}};
  for (int level = tree.level; level > kSquareLevel; --level) {
    RETURN_IF_ERROR(interrupt.Check());
    const BigInt half = BigInt(1) << (level - 1);
    for (const auto& [square, copies] : std::exchange(squares, {})) {
      for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const NodeId child = store.children(square)[quadrant];
        if (child != NodeId::kEmpty)
          squares[child].Add(copies, {half * (quadrant & 1), half * (quadrant >> 1)});
      }
      if (squares.size() > kMostDistinctSquares) return absl::OutOfRangeError("too many squares");
    }
  }
  return squares;
}

}  // namespace

absl::StatusOr<std::vector<Rect>> FindJunctions(const Snapshot& future, const BigInt& gap,
                                                const Interrupt& interrupt) {
  std::vector<Rect> junctions;
  if (future.IsEmpty()) return junctions;
  ASSIGN_OR_RETURN(
      const SquaresOfLevel squares,
      SmallSquaresOf(*SnapshotAccess::StoreOf(future), SnapshotAccess::TreeOf(future), interrupt));
  for (const auto& [id, copies] : squares) {
    for (const Point& corner : copies.corners) {
      Rect joined{corner.x, corner.y, kSquareSide, kSquareSide};
      const Rect near = Grown(joined, gap);
      std::erase_if(junctions, [&](const Rect& junction) {
        if (!Overlap(junction, near)) return false;
        joined = Hull(joined, junction);
        return true;
      });
      junctions.push_back(std::move(joined));
      if (junctions.size() > kMostJunctions) return absl::OutOfRangeError("too many junctions");
    }
  }
  return junctions;
}

}  // namespace lifescope
