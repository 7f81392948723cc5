#pragma once

#include <cstddef>
#include <stop_token>

#include "absl/status/status.h"
#include "lifescope/rule.h"
#include "lifescope/universe.h"

namespace lifescope {

// Smaller rules are not worth counting.
inline constexpr size_t kLeastBytesOfLargeRule = size_t{256} << 10;

// Counts a large rule's tables against the budget, until the last copy of the rule is gone. It may
// release the Universe's memory to make room, and fails with ResourceExhausted if there is none.
absl::Status CountInBudget(Universe& universe, const Rule& rule, const std::stop_token& stop);

}  // namespace lifescope
