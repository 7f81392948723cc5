#include "engine/tiles/tile_loading.h"

#include <algorithm>
#include <optional>

#include "base/numbers.h"
#include "base/status.h"
#include "tree/access.h"
#include "tree/assembly.h"
#include "tree/queries.h"

namespace lifescope {

absl::StatusOr<Point> LoadLeaves(
    const Snapshot& pattern,
    absl::FunctionRef<absl::Status(const NodeStore&, const Planes&, int64_t x, int64_t y)> load) {
  const std::optional<Rect> bounds = pattern.Bounds();
  if (!bounds) return Point{};
  if (std::max(bounds->width, bounds->height).BitWidth() > 59) return TooLargeForTiles();
  // This is 0 along a finite side of a grid.
  const Point anchor = RoundAnchorNear(bounds->Corner());
  const Point origin = TreeCentre() + anchor;
  const NodeStore& store = *SnapshotAccess::StoreOf(pattern);
  absl::Status status;
  ForEachLeaf(
      store, SnapshotAccess::StateTreeOf(pattern), [&](const Planes& leaves, const Point& corner) {
        status = load(store, leaves, Narrow(corner.x - origin.x), Narrow(corner.y - origin.y));
        return status.ok();
      });
  RETURN_IF_ERROR(status);
  return anchor;
}

std::optional<Rect> BoundsFromAnchor(const Box& box, const Point& anchor) {
  if (box.empty()) return std::nullopt;
  const Point corner = TreeCentre() + anchor + Point{box.left, box.top};
  return Rect{corner.x, corner.y, box.width(), box.height()};
}

}  // namespace lifescope
