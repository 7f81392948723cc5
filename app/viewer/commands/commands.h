#pragma once

#include "viewer/commands/edit_commands.h"
#include "viewer/commands/file_commands.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// Each registers a group of actions that nothing else needs to call.
void AddRunCommands(Workspace& workspace, EditCommands& editing);
void AddRuleCommands(Workspace& workspace);
void AddFillCommands(Workspace& workspace);
void AddFindCommands(Workspace& workspace);
void AddViewCommands(Workspace& workspace);
void AddFollowCommands(Workspace& workspace);
void AddStopCommands(Workspace& workspace);
void AddExportCommands(Workspace& workspace);
void AddTabCommands(Workspace& workspace, FileCommands& files);

}  // namespace lifescope::viewer
