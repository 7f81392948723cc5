#pragma once

#include "engine/operations.h"

namespace lifescope {

// Splits cells into groups that do not affect each other in the next so many generations. It uses
// both Boards as it likes, and gives nothing if they fill up.
std::optional<std::vector<BoardCells>> SplitByEnvelope(const BoardCells& cells, int64_t now,
                                                       int64_t generations, Board& board,
                                                       Board& envelope);
// The same in the main engine, for any rule. On a bounded grid there is just one group.
absl::StatusOr<std::vector<Snapshot>> SplitByEnvelope(const Operations& ops,
                                                      const Snapshot& pattern, int64_t generations);

}  // namespace lifescope
