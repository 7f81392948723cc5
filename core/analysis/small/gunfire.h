#pragma once

#include "analysis/growth/growth.h"
#include "analysis/small/small_run.h"

namespace lifescope {

// Tries to prove it for a run whose news was kRegular. It takes only ships that keep their
// population, as gliders do.
std::optional<Gunfire> ProveGunfire(SmallRun& run);

}  // namespace lifescope
