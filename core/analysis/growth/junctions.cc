#include <algorithm>
#include <map>
#include <utility>

#include "analysis/growth/skeleton.h"
#include "base/geometry.h"
#include "base/status.h"
#include "tree/access.h"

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

absl::StatusOr<SquaresOfLevel> SquaresOf(const NodeStore& store, Tree tree, int least_level,
                                         const Interrupt& interrupt) {
  SquaresOfLevel squares = {{tree.root, {.corners = {TreeCorner(tree.level)}}}};
  for (int level = tree.level; level > least_level; --level) {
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

absl::Status JoinSquare(const Rect& square, const BigInt& gap, std::vector<Rect>& junctions) {
  Rect joined = square;
  const Rect near = Grown(square, gap);
  std::erase_if(junctions, [&](const Rect& junction) {
    if (!Overlap(junction, near)) return false;
    joined = Hull(joined, junction);
    return true;
  });
  junctions.push_back(std::move(joined));
  return junctions.size() > kMostJunctions ? absl::OutOfRangeError("too many junctions")
                                           : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Rect>> FindJunctions(const Snapshot& future, int level,
                                                const BigInt& gap, const Interrupt& interrupt) {
  std::vector<Rect> junctions;
  const StateTree states = SnapshotAccess::StateTreeOf(future);
  // A signal on a wire shows only in the planes of the states.
  for (int plane = 0; plane < kMaxPlanes; ++plane) {
    const Tree tree = states.plane(plane);
    if (tree.empty()) continue;
    const BigInt side = BigInt(1) << std::min(level, tree.level);
    ASSIGN_OR_RETURN(const SquaresOfLevel squares,
                     SquaresOf(*SnapshotAccess::StoreOf(future), tree, level, interrupt));
    for (const auto& [id, copies] : squares) {
      for (const Point& corner : copies.corners)
        RETURN_IF_ERROR(JoinSquare({corner.x, corner.y, side, side}, gap, junctions));
    }
  }
  return junctions;
}

}  // namespace lifescope
