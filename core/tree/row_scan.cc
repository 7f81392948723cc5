#include "tree/row_scan.h"

#include <bit>
#include <vector>

#include "tree/snapshot_access.h"

namespace lifescope {
namespace {

// Coordinates here wrap around 2^64. Those of live cells are small, so they still come out right.
class RowScanner {
 public:
  struct Square {
    uint64_t x;
    NodeId id;
  };

  RowScanner(const NodeStore& store, absl::FunctionRef<bool(const CellRun&)> visit)
      : store_(store), visit_(visit) {}

  // `strip` holds the squares of one band that are not empty, from west to east.
  bool Scan(const std::vector<Square>& strip, uint64_t y, int level) {
    if (strip.empty()) return true;
    if (level == kLeafLevel) return ScanLeaves(strip, y);
    const uint64_t half = level > 64 ? 0 : uint64_t{1} << (level - 1);
    std::vector<Square> band;
    for (const uint64_t south : {0, 1}) {
      band.clear();
      for (const Square& square : strip) {
        for (const uint64_t east : {0, 1}) {
          const NodeId child = store_.children(square.id)[2 * south + east];
          if (child != NodeId::kEmpty) band.push_back({square.x + east * half, child});
        }
      }
      if (!Scan(band, y + south * half, level - 1)) return false;
    }
    return true;
  }

 private:
  bool ScanLeaves(const std::vector<Square>& strip, uint64_t top) {
    for (int row = 0; row < kLeafSide; ++row) {
      CellRun run{0, static_cast<int64_t>(top + row), 0};
      for (const Square& square : strip) {
        for (uint64_t bits = store_.leaf(square.id).rows[row]; bits != 0;) {
          const int start = std::countr_zero(bits);
          const int length = std::countr_one(bits >> start);
          bits &= ~uint64_t{0} << (start + length);
          if (const auto x = static_cast<int64_t>(square.x + start); x != run.x + run.length) {
            if (run.length > 0 && !visit_(run)) return false;
            run = {x, run.y, 0};
          }
          run.length += length;
        }
      }
      if (run.length > 0 && !visit_(run)) return false;
    }
    return true;
  }

  const NodeStore& store_;
  absl::FunctionRef<bool(const CellRun&)> visit_;
};

uint64_t Wrapped(const BigInt& value) {
  const BigInt half = BigInt(1) << 63;
  return static_cast<uint64_t>(((value + half) % (half * 2) - half).ToInt64().value_or(0));
}

}  // namespace

void ForEachRun(const Snapshot& snapshot, absl::FunctionRef<bool(const CellRun&)> visit) {
  const std::optional<Rect> bounds = snapshot.Bounds();
  if (!bounds) return;
  const Tree tree = SnapshotAccess::TreeOf(snapshot);
  const Point corner = TreeCorner(tree.level) - bounds->Corner();
  RowScanner(*SnapshotAccess::StoreOf(snapshot), visit)
      .Scan({{Wrapped(corner.x), tree.root}}, Wrapped(corner.y), tree.level);
}

}  // namespace lifescope
