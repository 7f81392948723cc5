#pragma once

#include "base/interrupt.h"
#include "tree/tree_builder.h"

namespace lifescope {

// Universe::Turn.
absl::StatusOr<Snapshot> TurnedPattern(const std::shared_ptr<NodeStore>& store,
                                       const Snapshot& from, Symmetry turn,
                                       const Interrupt& interrupt);

}  // namespace lifescope
