#pragma once

#include "viewer/workspace.h"

namespace lifescope::viewer {

void EditPreferences(Workspace& workspace);
// Offers Crop, Remove the Grid and Cancel, which is kRefuse.
Overhang AskAboutOverhang(Workspace& workspace, const QString& fact);
void ShowKeys(Workspace& workspace);
void ShowAbout(Workspace& workspace);

}  // namespace lifescope::viewer
