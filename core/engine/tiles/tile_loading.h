#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/box.h"
#include "lifescope/snapshot.h"
#include "store/node_store.h"
#include "tree/state_tree.h"

namespace lifescope {

inline absl::Status TooLargeForTiles() {
  return absl::ResourceExhaustedError("too large for tiles");
}

// Tiles count their places in machine integers, from an anchor; see RoundAnchorNear. This returns
// one for `pattern`, after calling `load` with each of its leaves and where that is from the
// anchor. It fails with ResourceExhausted if the pattern is too widely spread.
absl::StatusOr<Point> LoadLeaves(
    const Snapshot& pattern,
    absl::FunctionRef<absl::Status(const NodeStore&, const Planes&, int64_t x, int64_t y)> load);

// A box that is counted from an anchor, as a pattern's bounds.
std::optional<Rect> BoundsFromAnchor(const Box& box, const Point& anchor);

}  // namespace lifescope
