#pragma once

#include "viewer/commands/edit_commands.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// These lay out actions that are already registered.
void BuildMenus(Workspace& workspace, QMenu& recent_files);
void BuildToolBars(Workspace& workspace);
void BuildContextMenu(Workspace& workspace, EditCommands& editing);
void BuildStatusBar(Workspace& workspace);

}  // namespace lifescope::viewer
