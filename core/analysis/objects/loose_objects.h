#pragma once

#include "analysis/periods/cycle.h"

namespace lifescope {

inline constexpr int kMostLooseCells = 300'000;

// Visits each still life, oscillator or spaceship of `pattern` that has a cell in `part`, though
// the rest of the pattern may never settle. Returns whether that accounts for every cell of `part`,
// which must be under 2^60 cells across. The pattern must be in the open. More than kMostLooseCells
// are OutOfRange.
absl::StatusOr<bool> ForEachLooseObject(const Operations& ops, const Snapshot& pattern,
                                        const Snapshot& part,
                                        absl::FunctionRef<absl::Status(const Cycle&)> visit);

}  // namespace lifescope
