#pragma once

#include <cstdint>

#include "analysis/objects/near_cells.h"
#include "analysis/periods/cycle.h"
#include "engine/operations.h"

namespace lifescope {

// Refuses a rule under which no object can be alone.
absl::Status CheckSeparable(const Rule& rule);

// Splits a cycle's phase into the smallest groups that each evolve alone just as they do together.
// Cells that ever touch stay in one group. It passes each group to `visit`, with its cells as
// ForEachNearCell gives them, and ends with the first error that `visit` returns.
absl::Status Separate(const Operations& ops, const Cycle& cycle,
                      absl::FunctionRef<absl::Status(CellSequence)> visit);

// Separate, for any rule and grid. It is slower, and keeps its cells in memory.
absl::Status SeparateInAnyRule(const Operations& ops, const Cycle& cycle,
                               absl::FunctionRef<absl::Status(CellSequence)> visit);

inline constexpr int64_t kLongestLoosePeriod = 400;
inline constexpr int kWidestLooseObject = 256;

// ObjectAt, for use inside core.
absl::StatusOr<Snapshot> FindObject(const Operations& ops, const Snapshot& pattern,
                                    const Point& cell, int radius);

inline constexpr int kMostLooseCells = 300'000;

// Visits each still life, oscillator or spaceship of `pattern` that has a cell in `part`, though
// the rest of the pattern may never settle. Returns whether that accounts for every cell of `part`,
// which must be under 2^60 cells across. The pattern must be in the open. More than kMostLooseCells
// are OutOfRange.
absl::StatusOr<bool> ForEachLooseObject(const Operations& ops, const Snapshot& pattern,
                                        const Snapshot& part,
                                        absl::FunctionRef<absl::Status(const Cycle&)> visit);

}  // namespace lifescope
