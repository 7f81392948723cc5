#pragma once

#include <cstdint>
#include <optional>

#include "lifescope/snapshot.h"

namespace lifescope {

// If a pattern is large and dense and hardly repeats itself, returns how many squares of
// kSquareLevel it covers. It gives up at `limit` of them.
std::optional<uint64_t> SquaresOfFreshSoup(const Snapshot& pattern, uint64_t limit);

}  // namespace lifescope
