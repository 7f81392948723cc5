#pragma once

#include "viewer/workspace.h"

namespace lifescope::viewer {

// These lay out actions that are already registered.
void BuildMenus(Workspace& workspace, QMenu& recent_files);
void BuildToolBars(Workspace& workspace);
void BuildStatusBar(Workspace& workspace);

}  // namespace lifescope::viewer
