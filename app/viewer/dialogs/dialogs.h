#pragma once

#include "viewer/window_parts.h"

namespace lifescope::viewer {

void EditPreferences(WindowParts& parts);
// Offers Crop, Remove the Grid and Cancel, which is kRefuse.
Overhang AskAboutOverhang(WindowParts& parts, const QString& fact);
void ShowKeys(WindowParts& parts);
void ShowAbout(WindowParts& parts);

}  // namespace lifescope::viewer
