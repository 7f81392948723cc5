#pragma once

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// These lay out actions that are already registered.
void BuildMenus(WindowParts& parts, QMenu& recent_files);
void BuildToolBars(WindowParts& parts);
void BuildContextMenu(WindowParts& parts);
void BuildStatusBar(WindowParts& parts);

}  // namespace lifescope::viewer
