#pragma once

#include <QComboBox>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

QWidget* NewTabBar(WindowParts& parts);
QComboBox* NewRuleBox(WindowParts& parts);
void BuildWelcome(WindowParts& parts);
// These lay out actions that are already registered.
void BuildMenus(WindowParts& parts, QMenu& recent_files);
void BuildToolBars(WindowParts& parts);
void BuildContextMenu(WindowParts& parts);
void BuildStatusBar(WindowParts& parts);

}  // namespace lifescope::viewer
