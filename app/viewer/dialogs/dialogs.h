#pragma once

#include "viewer/workspace.h"

namespace lifescope::viewer {

void EditPreferences(Workspace& workspace);
void ShowKeys(Workspace& workspace);
void ShowAbout(Workspace& workspace);

}  // namespace lifescope::viewer
