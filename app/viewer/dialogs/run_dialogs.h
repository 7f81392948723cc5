#pragma once

#include <optional>

#include "base/numbers.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// Each is empty if the user cancels.
std::optional<GenerationTarget> AskForGeneration(Workspace& workspace);
std::optional<Pace> AskForPace(Workspace& workspace);
std::optional<Motion> AskForVelocity(Workspace& workspace);

}  // namespace lifescope::viewer
