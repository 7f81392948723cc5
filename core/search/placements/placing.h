#pragma once

#include "analysis/periods/cycle.h"
#include "lifescope/placements.h"

namespace lifescope {

// It is empty unless the ghost comes back soon.
absl::StatusOr<std::optional<Cycle>> CycleOfGhost(const Operations& ops, const Snapshot& ghost);

// Placed, for use inside core.
absl::StatusOr<Snapshot> PutDown(const Operations& ops, const Snapshot& ghost,
                                 const Placement& placement);

}  // namespace lifescope
