#pragma once

#include <memory>
#include <vector>

#include "viewer/commands/file_commands.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Puts each panel in a hidden dock, and registers the actions that show them. The docks must be
// destroyed before the parts.
std::vector<std::unique_ptr<QWidget>> BuildDocks(WindowParts& parts, FileCommands& files);

}  // namespace lifescope::viewer
