#pragma once

#include "viewer/commands/file_commands.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Each registers a group of actions that nothing else needs to call.
void BindCommands(WindowParts& parts);
void AddTools(WindowParts& parts);
void AddClipboardActions(WindowParts& parts);
void AddPictureStamp(WindowParts& parts);
void AddRuleActions(WindowParts& parts);
void AddFindCommands(WindowParts& parts);
void AddViewCommands(WindowParts& parts);
void AddFollowCommands(WindowParts& parts);
void AddStopCommands(WindowParts& parts);
void AddExportCommands(WindowParts& parts);
void RouteKeys(WindowParts& parts);

}  // namespace lifescope::viewer
