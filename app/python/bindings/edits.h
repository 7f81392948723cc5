#pragma once

#include <stop_token>

#include "lifescope/universe.h"

namespace lifescope::python {

// `part` in the rule of `pattern`. It keeps any cells that are off the grid, since it may yet be
// moved. Under a strobing rule it goes on a generation if the two are out of phase.
absl::StatusOr<Snapshot> FitToJoin(Universe& universe, const Snapshot& part,
                                   const Snapshot& pattern, const std::stop_token& stop);

}  // namespace lifescope::python
