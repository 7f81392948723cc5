#pragma once

#include <optional>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Each gives the arguments of a command, or nothing if the user cancels.
std::optional<Values> AskForGeneration(WindowParts& parts);
std::optional<Values> AskForPace(WindowParts& parts);
std::optional<Values> AskForVelocity(WindowParts& parts);
std::optional<Values> AskForStamp(WindowParts& parts);
std::optional<Values> AskForSoup(WindowParts& parts);
// What was last chosen there, with a new seed.
std::optional<Values> RememberedSoup(WindowParts& parts);

}  // namespace lifescope::viewer
