#pragma once

// Cells in machine integers, for the parts of analysis that look at them one by one.

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/operations.h"

namespace lifescope {

// The x and y of a cell, counted from some corner.
using NearCell = std::pair<int64_t, int64_t>;
using CellVisitor = absl::FunctionRef<void(const NearCell&)>;
// Cells that may be too many to list in memory. Calling it visits each of them.
using CellSequence = absl::FunctionRef<void(CellVisitor)>;

// The least box around some cells. Both ends of each side are included.
struct NearBounds {
  void Add(const NearCell& cell) {
    left = std::min(left, cell.first);
    right = std::max(right, cell.first);
    top = std::min(top, cell.second);
    bottom = std::max(bottom, cell.second);
  }
  int64_t width() const { return right - left + 1; }
  int64_t height() const { return bottom - top + 1; }
  Rect From(const Point& corner) const {
    return {corner.x + left, corner.y + top, width(), height()};
  }

  int64_t left = INT64_MAX;
  int64_t top = INT64_MAX;
  int64_t right = INT64_MIN;
  int64_t bottom = INT64_MIN;
};

NearBounds NearBoundsOf(std::span<const NearCell> cells);

inline bool IsBeforeInReadingOrder(const NearCell& a, const NearCell& b) {
  return a.second != b.second ? a.second < b.second : a.first < b.first;
}

// Groups the cells that hops of at most `hop` each way can join. They must be in reading order, and
// each group is too.
std::vector<std::vector<NearCell>> ClustersOf(std::span<const NearCell> cells, int hop);

// `pattern` must not be empty.
inline Point AnyCellOf(const Snapshot& pattern) {
  Point found;
  pattern.ForEachCell([&](const Point& cell) {
    found = cell;
    return false;
  });
  return found;
}

// Visits the live cells in reading order, counted from the corner of their bounds.
void ForEachNearCell(const Snapshot& snapshot, CellVisitor visit);
std::vector<NearCell> NearCellsOf(const Snapshot& snapshot);

// The part of `whole` that is at `cells`, which are counted from `corner`. All must be alive.
absl::StatusOr<Snapshot> PatternOf(const Operations& ops, CellSequence cells, const Point& corner,
                                   const Snapshot& whole);
absl::StatusOr<Snapshot> PatternOf(const Operations& ops, std::span<const NearCell> cells,
                                   const Point& corner, const Snapshot& whole);

}  // namespace lifescope
