#pragma once

#include "analysis/objects/near_cells.h"
#include "analysis/periods/cycle.h"

namespace lifescope {

// Separate, for any rule and grid. It is slower, and keeps its cells in memory.
absl::Status SeparateInAnyRule(const Operations& ops, const Cycle& cycle,
                               absl::FunctionRef<absl::Status(CellSequence)> visit);

}  // namespace lifescope
