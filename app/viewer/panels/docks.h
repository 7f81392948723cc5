#pragma once

#include <memory>
#include <vector>

#include "viewer/commands/edit_commands.h"
#include "viewer/commands/file_commands.h"

namespace lifescope::viewer {

// Puts each panel in a hidden dock, and registers the actions that show them. The docks must be
// destroyed before the workspace.
std::vector<std::unique_ptr<QWidget>> BuildDocks(Workspace& workspace, FileCommands& files,
                                                 EditCommands& editing);

}  // namespace lifescope::viewer
