#include "lifescope/cell_array.h"

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "base/status.h"
#include "tree/access.h"
#include "tree/queries.h"
#include "tree/run_plotter.h"

namespace lifescope {
namespace {

using LeafBytes = std::array<uint8_t, size_t{kLeafSide} * kLeafSide>;

absl::Status CheckSize(const Rect& area, size_t bytes) {
  if (area.width >= 0 && area.height >= 0 && area.width * area.height == bytes) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError("the array must have one byte for each cell of the area");
}

// For the leaf whose corner is at (x, y) of an array, calls `copy` with each row that lies in both:
// where that starts in the array, where in the leaf, and its length.
template <typename Copy>
void ForEachSharedRow(int64_t x, int64_t y, int64_t width, int64_t height, Copy copy) {
  const int64_t left = std::max<int64_t>(x, 0);
  const int64_t length = std::min(x + kLeafSide, width) - left;
  for (int64_t row = std::max<int64_t>(y, 0); row < std::min(y + kLeafSide, height); ++row) {
    copy(row * width + left, (row - y) * kLeafSide + left - x, length);
  }
}

}  // namespace

absl::StatusOr<Snapshot> PatternFromArray(Universe& universe, std::span<const uint8_t> states,
                                          const Rect& area, const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    RETURN_IF_ERROR(CheckSize(area, states.size()));
    if (states.empty()) return Snapshot();
    const Interrupt interrupt(stop);
    RunPlotter plotter(UniverseAccess::StoreOf(universe), interrupt);
    plotter.SetOrigin(area.Corner());
    const Point from_centre = area.Corner() - TreeCentre();
    const int64_t left = -Narrow(from_centre.x % kLeafSide);
    const int64_t width = Narrow(area.width);
    const int64_t height = Narrow(area.height);
    std::array<Leaf, kMaxPlanes> leaves;
    for (int64_t y = -Narrow(from_centre.y % kLeafSide); y < height; y += kLeafSide) {
      for (int64_t x = left; x < width && plotter.status().ok(); x += kLeafSide) {
        LeafBytes cells{};
        ForEachSharedRow(x, y, width, height,
                         [&](int64_t in_array, int64_t in_leaf, int64_t length) {
                           std::copy_n(&states[in_array], length, &cells[in_leaf]);
                         });
        uint8_t highest = 0;
        for (const uint8_t state : cells) highest = std::max(highest, state);
        if (highest == 0) continue;
        const std::span planes = std::span(leaves).first(PlanesForStates(highest + 1));
        PackLeaves(cells.data(), kLeafSide, planes);
        plotter.PlotLeaves(x, y, planes);
      }
      RETURN_IF_ERROR(interrupt.Check());
    }
    return plotter.Finish();
  });
}

absl::Status CopyToArray(Universe& universe, const Snapshot& pattern, const Rect& area,
                         std::span<uint8_t> states, const std::stop_token& stop) {
  return CatchingBadAlloc([&] {
    RETURN_IF_ERROR(CheckSize(area, states.size()));
    if (states.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Snapshot inside, universe.Crop(pattern, area, stop));
    std::ranges::fill(states, 0);
    if (inside.IsEmpty()) return absl::OkStatus();
    const NodeStore& store = *SnapshotAccess::StoreOf(inside);
    const auto copy_leaf = [&](const Planes& leaves, const Point& corner) {
      LeafBytes cells;
      UnpackLeaves(store, leaves, cells.data(), kLeafSide);
      ForEachSharedRow(Narrow(corner.x - area.x), Narrow(corner.y - area.y), Narrow(area.width),
                       Narrow(area.height), [&](int64_t in_array, int64_t in_leaf, int64_t length) {
                         std::copy_n(&cells[in_leaf], length, &states[in_array]);
                       });
      return !stop.stop_requested();
    };
    ForEachLeaf(store, SnapshotAccess::StateTreeOf(inside), copy_leaf);
    return Interrupt(stop).Check();
  });
}

}  // namespace lifescope
