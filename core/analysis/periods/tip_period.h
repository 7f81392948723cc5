#pragma once

#include <optional>

#include "engine/operations.h"

namespace lifescope {

// The generations after which one tip of a long pattern looks the same again, if that is soon. It
// runs only the cells near that tip, and proves nothing: the whole may need a multiple of it, or
// never come back.
absl::StatusOr<std::optional<int64_t>> PeriodOfTip(const Operations& ops, const Snapshot& pattern);

}  // namespace lifescope
