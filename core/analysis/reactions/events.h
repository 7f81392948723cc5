#pragma once

#include "engine/operations.h"
#include "lifescope/foresight.h"

namespace lifescope {

// How the objects that are `lost` became those that are `gained`. A kind may have several entries.
absl::StatusOr<std::vector<Event>> EventsBetween(const Operations& ops,
                                                 const std::vector<Census::Entry>& lost,
                                                 const std::vector<Census::Entry>& gained);

}  // namespace lifescope
