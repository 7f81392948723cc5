#pragma once

#include "viewer/workspace.h"

namespace lifescope::viewer {

// Lists the menus' actions that match what is typed, and triggers the one that is chosen.
void FindAction(Workspace& workspace);

}  // namespace lifescope::viewer
