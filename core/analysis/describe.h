#pragma once

#include "analysis/cycle.h"
#include "lifescope/analysis.h"

namespace lifescope {

// Runs one period and measures it.
absl::StatusOr<Identity> DescribeCycle(Universe& universe, const Cycle& cycle,
                                       const Interrupt& interrupt);

}  // namespace lifescope
