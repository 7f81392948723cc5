#pragma once

#include "analysis/objects/near_cells.h"
#include "analysis/periods/cycle.h"

namespace lifescope {

// Refuses a rule under which no object can be alone.
absl::Status CheckSeparable(const Rule& rule);

// Splits a cycle's phase into the smallest groups that each evolve alone just as they do together.
// Cells that ever touch stay in one group. It passes each group to `visit`, with its cells as
// ForEachNearCell gives them, and ends with the first error that `visit` returns.
absl::Status Separate(const Operations& ops, const Cycle& cycle,
                      absl::FunctionRef<absl::Status(CellSequence)> visit);

}  // namespace lifescope
