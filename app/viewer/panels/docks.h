#pragma once

#include "viewer/commands/file_commands.h"
#include "viewer/panels/panel.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

// Puts a panel in a hidden dock, under an action that toggles it. Returns a function that shows it.
std::function<void()> Dock(WindowParts& parts, const ActionSpec& spec, Panel* panel,
                           Qt::DockWidgetArea area = Qt::RightDockWidgetArea);
void AddPanels(WindowParts& parts, FileCommands& files);

// Each is in a file of its name, with the actions that go with its panel.
void AddLibraryPanel(WindowParts& parts, FileCommands& files);
void AddInspectorPanel(WindowParts& parts);
void AddCensusPanel(WindowParts& parts);
void AddGraphPanel(WindowParts& parts);
void AddDetailsPanel(WindowParts& parts);
void AddPlacementsPanel(WindowParts& parts);
void AddSearchPanel(WindowParts& parts);
void AddTransitionsPanel(WindowParts& parts);
void AddConsolePanel(WindowParts& parts);
void AddSoupPanel(WindowParts& parts, FileCommands& files);

}  // namespace lifescope::viewer
