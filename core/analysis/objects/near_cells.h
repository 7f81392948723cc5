#pragma once

// Cells in machine integers, for the parts of analysis that look at them one by one.

#include <algorithm>
#include <cstdint>
#include <numeric>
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

// Numbers the groups that hops of at most `hop` each way can join, in the order of their first
// cells, and returns how many there are. `place_of(i, x, y)` gives where cell i would be if it were
// moved so, as a value that sorts in reading order. The cells must be in that order.
template <typename PlaceOf>
size_t NumberClusters(size_t count, PlaceOf place_of, int hop, std::vector<size_t>& cluster_of) {
  // At first each cell points to an earlier one of its cluster, or to itself if it is the first.
  std::vector<size_t>& earlier = cluster_of;
  earlier.resize(count);
  std::iota(earlier.begin(), earlier.end(), 0);
  const auto first_of = [&](size_t cell) {
    while (earlier[cell] != cell) cell = earlier[cell] = earlier[earlier[cell]];
    return cell;
  };
  const auto join = [&](size_t cell, size_t near) {
    const size_t ours = first_of(cell);
    const size_t theirs = first_of(near);
    earlier[std::max(ours, theirs)] = std::min(ours, theirs);
  };
  for (size_t cell = 1; cell < count; ++cell)
    earlier[cell] = place_of(cell - 1, hop, 0) < place_of(cell, 0, 0) ? cell : earlier[cell - 1];
  // Any other cell of that row that is near is joined to the leftmost or the rightmost already.
  for (int rows_up = 1; rows_up <= hop; ++rows_up) {
    size_t leftmost = 0;
    size_t end = 0;
    for (size_t cell = 0; cell < count; ++cell) {
      const auto first = place_of(cell, -hop, -rows_up);
      const auto last = place_of(cell, hop, -rows_up);
      while (place_of(leftmost, 0, 0) < first) ++leftmost;
      while (place_of(end, 0, 0) <= last) ++end;
      if (leftmost == end) continue;
      join(cell, leftmost);
      if (end - leftmost > 1) join(cell, end - 1);
    }
  }
  size_t clusters = 0;
  for (size_t cell = 0; cell < count; ++cell)
    cluster_of[cell] = earlier[cell] == cell ? clusters++ : cluster_of[earlier[cell]];
  return clusters;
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
