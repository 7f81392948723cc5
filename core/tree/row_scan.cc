#include "tree/row_scan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "tree/access.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

// Walks a pattern from top to bottom, halving horizontal bands until they are one leaf high. It
// looks at the first `PlaneCount` planes.
template <size_t PlaneCount>
class RowScanner {
 public:
  struct Square {
    int64_t x;
    std::array<NodeId, PlaneCount> ids;
  };
  // The squares of one level that lie side by side and are not empty, from west to east.
  struct Strip {
    int level;
    int64_t y;
    std::vector<Square> squares;
  };

  RowScanner(const NodeStore& store, absl::FunctionRef<bool(const CellRun&)> visit)
      : store_(store), visit_(visit) {}

  // Scans the band of 2^`level` rows from `y` down, which is `strip` or a part of it.
  bool Scan(const Strip& strip, int64_t y, int level) {
    if (level == kLeafLevel) return ScanLeaves(strip, y);
    for (const int64_t top : {y, y + (int64_t{1} << (level - 1))}) {
      // A pattern of few distinct squares can be billions wide. A band that is too wide to list is
      // found again from `strip` whenever it is needed.
      Strip band{level - 1, top, {}};
      const bool listed = ForEachInBand(strip, top, level - 1, [&](const Square& square) {
        band.squares.push_back(square);
        return band.squares.size() < kWidestList;
      });
      if (!listed) band.squares = std::vector<Square>();
      if (listed && band.squares.empty()) continue;
      if (!Scan(listed ? band : strip, top, level - 1)) return false;
    }
    return true;
  }

 private:
  static constexpr size_t kWidestList = (size_t{256} << 10) / sizeof(Square);

  // Calls `visit` with each square of `level` in the band at `y`, until it returns false.
  template <typename Visit>
  bool ForEachInBand(const Strip& strip, int64_t y, int level, Visit visit) const {
    return std::ranges::all_of(strip.squares, [&](const Square& square) {
      return strip.level == level ? visit(square)
                                  : ForEachBelow(square, strip.level, y - strip.y, level, visit);
    });
  }

  template <typename Visit>
  bool ForEachBelow(const Square& square, int its_level, int64_t row, int level,
                    Visit& visit) const {
    if (square.ids[0] == NodeId::kEmpty) return true;
    if (its_level == level) return visit(square);
    const int64_t half = int64_t{1} << (its_level - 1);
    const int quadrant = (row & half) == 0 ? kNw : kSw;
    Square west{square.x, {}};
    Square east{square.x + half, {}};
    for (size_t i = 0; i < PlaneCount; ++i) {
      const Quad& children = store_.children(square.ids[i]);
      west.ids[i] = children[quadrant];
      east.ids[i] = children[quadrant + 1];
    }
    return ForEachBelow(west, its_level - 1, row, level, visit) &&
           ForEachBelow(east, its_level - 1, row, level, visit);
  }

  // The state of the cell at `column`, which is not 0. Leaves in `cells` only those that share it.
  int NarrowToState(const Square& leaves, int row, int column, uint64_t& cells) const {
    int state = 1;
    for (size_t i = 1; i < PlaneCount; ++i) {
      const uint64_t plane = store_.leaf(leaves.ids[i]).rows[row];
      const bool set = (plane >> column & 1) != 0;
      cells &= set ? plane : ~plane;
      state += int{set} << (i - 1);
    }
    return state;
  }

  bool ScanLeaves(const Strip& strip, int64_t top) {
    for (int row = 0; row < kLeafSide; ++row) {
      CellRun run{0, top + row, 0};
      const auto add_leaf = [&](const Square& square) {
        for (uint64_t bits = store_.leaf(square.ids[0]).rows[row]; bits != 0;) {
          const int start = std::countr_zero(bits);
          uint64_t alike = bits;
          const int state = NarrowToState(square, row, start, alike);
          const int length = std::countr_one(alike >> start);
          bits &= ~uint64_t{0} << (start + length);
          if (const int64_t x = square.x + start; x != run.x + run.length || state != run.state) {
            if (run.length > 0 && !visit_(run)) return false;
            run = {x, run.y, 0, state};
          }
          run.length += length;
        }
        return true;
      };
      if (!ForEachInBand(strip, top, kLeafLevel, add_leaf) || (run.length > 0 && !visit_(run))) {
        return false;
      }
    }
    return true;
  }

  const NodeStore& store_;
  absl::FunctionRef<bool(const CellRun&)> visit_;
};

template <size_t PlaneCount>
void ScanRuns(const Snapshot& snapshot, absl::FunctionRef<bool(const CellRun&)> visit) {
  const std::optional<Rect> bounds = snapshot.Bounds();
  if (!bounds) return;
  const NodeStore& store = *SnapshotAccess::StoreOf(snapshot);
  const StateTree tree = SnapshotAccess::StateTreeOf(snapshot);
  // Start from the few squares under the bounds, so that machine integers will do from there on.
  const int level = std::min(tree.level - 1, 61);
  const Point first = bounds->Corner() - TreeCentre();
  const Point last = first + Point{bounds->width - 1, bounds->height - 1};
  using Scanner = RowScanner<PlaneCount>;
  Scanner scanner(store, visit);
  for (BigInt y = first.y >> level; y <= last.y >> level; y += 1) {
    typename Scanner::Strip strip{level, Narrow((y << level) - first.y), {}};
    for (BigInt x = first.x >> level; x <= last.x >> level; x += 1) {
      typename Scanner::Square square{Narrow((x << level) - first.x), {}};
      for (size_t i = 0; i < PlaneCount; ++i) {
        square.ids[i] = SquareAt(store, tree.plane(static_cast<int>(i)), level, {x, y});
      }
      if (square.ids[0] != NodeId::kEmpty) strip.squares.push_back(square);
    }
    if (!scanner.Scan(strip, strip.y, level)) return;
  }
}

}  // namespace

void ForEachRun(const Snapshot& snapshot, absl::FunctionRef<bool(const CellRun&)> visit) {
  ScanRuns<1>(snapshot, visit);
}

void ForEachStateRun(const Snapshot& snapshot, absl::FunctionRef<bool(const CellRun&)> visit) {
  ScanRuns<kMaxPlanes>(snapshot, visit);
}

}  // namespace lifescope
