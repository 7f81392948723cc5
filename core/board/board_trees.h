#pragma once

// Between a Board and Snapshots. The Board's cells are counted from `origin`.

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "board/board.h"
#include "lifescope/snapshot.h"
#include "store/node_store.h"

namespace lifescope {

// Clears the Board and puts the pattern on it, and returns the origin. There is none if the pattern
// is empty or is not small. The Board's generation becomes 0, or 1 if the background is on.
std::optional<Point> PutOnBoard(const Snapshot& pattern, Board& board);

// It has the rule and the generation of `like`.
absl::StatusOr<Snapshot> PatternOfCells(const std::shared_ptr<NodeStore>& store,
                                        std::span<const BoardCell> cells, const Point& origin,
                                        const Snapshot& like, const Interrupt& interrupt);

}  // namespace lifescope
