#pragma once

#include <vector>

#include "analysis/objects/census.h"

namespace lifescope {

// In the ash of Life, makes one object of each group that has a name of its own, as four blinkers
// may be a traffic light. The list stays commonest first.
absl::Status JoinConstellations(const Operations& ops, std::vector<AshEntry>& ash);

}  // namespace lifescope
