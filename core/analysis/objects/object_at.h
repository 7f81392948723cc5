#pragma once

#include <cstdint>

#include "engine/operations.h"

namespace lifescope {

inline constexpr int64_t kLongestLoosePeriod = 400;
inline constexpr int kWidestLooseObject = 256;

// ObjectAt, for use inside core.
absl::StatusOr<Snapshot> FindObject(const Operations& ops, const Snapshot& pattern,
                                    const Point& cell, int radius);

}  // namespace lifescope
