#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_map.h"
#include "base/interrupt.h"
#include "lifescope/snapshot.h"
#include "store/node_store.h"

namespace lifescope {

// Builds a pattern from horizontal runs of live cells, given in any order. It paints into a few
// thousand leaves at a time and then merges them into the tree, so it needs little memory of its
// own.
class RunPlotter {
 public:
  // The largest distance from the origin, and the longest run.
  static constexpr int64_t kReach = int64_t{1} << 60;

  RunPlotter(std::shared_ptr<NodeStore> store, Interrupt interrupt);

  // Sets the cell that later runs are counted from. It starts at (0, 0).
  void SetOrigin(const Point& origin);

  void Plot(int64_t x, int64_t y, int64_t length) {
    x += offset_x_;
    y += offset_y_;
    const int64_t column = x & (kLeafSide - 1);
    if (column + length > kLeafSide) return PlotAcrossLeaves(x, y, length, 1);
    LeavesAt(x, y)->rows[y & (kLeafSide - 1)] |=
        static_cast<uint32_t>(((uint64_t{1} << length) - 1) << column);
  }
  // The same in any state but 0. Runs of different states must not overlap.
  void PlotState(int64_t x, int64_t y, int64_t length, int state);
  // Plots the cell at (x + i, y) for each bit i of `cells`.
  void PlotRow(int64_t x, int64_t y, uint64_t cells);
  // Plots a leaf for each plane. (x, y) must be the corner of a leaf of the tree.
  void PlotLeaves(int64_t x, int64_t y, std::span<const Leaf> planes);
  // Plots one cell at any position. It may move the origin.
  void PlotCell(const Point& cell, int state = 1);

  // The first failure; later runs are ignored.
  const absl::Status& status() const { return status_; }
  absl::StatusOr<Snapshot> Finish();

 private:
  using Place = std::pair<int64_t, int64_t>;

  // One leaf for each plane.
  Leaf* LeavesAt(int64_t x, int64_t y) {
    const Place place{x >> kLeafLevel, y >> kLeafLevel};
    if (last_leaf_ == nullptr || place != last_place_) Open(place);
    return last_leaf_;
  }
  void Open(Place place);
  void PlotAcrossLeaves(int64_t x, int64_t y, int64_t length, int state);
  void Flush();
  template <typename Make>
  void Merge(Make make);

  std::shared_ptr<NodeStore> store_;
  Interrupt interrupt_;
  absl::Status status_;
  Snapshot merged_;

  // origin_ = TreeCentre() + anchor_ + offset.
  Point origin_;
  Point anchor_;
  int64_t offset_x_ = 0;
  int64_t offset_y_ = 0;

  size_t planes_ = 1;  // Enough for the highest state so far.
  std::vector<Leaf> leaves_;
  HashMap<Place, size_t> leaf_at_;
  Place last_place_;
  Leaf* last_leaf_ = nullptr;
};

}  // namespace lifescope
