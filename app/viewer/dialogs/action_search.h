#pragma once

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Lists the menus' actions that match what is typed, and triggers the one that is chosen.
void FindAction(WindowParts& parts);

}  // namespace lifescope::viewer
