#pragma once

#include <optional>
#include <string>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Offers the families of rules, the rule files and the grids. Gives nothing if the user cancels.
std::optional<Values> AskForRule(WindowParts& parts);

}  // namespace lifescope::viewer
