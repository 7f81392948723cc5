#pragma once

#include <QWidget>
#include <optional>

#include "base/numbers.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

std::optional<GenerationTarget> AskForGeneration(Workspace& workspace);
void EditPreferences(Workspace& workspace);
void ShowKeys(Workspace& workspace);
void ShowAbout(Workspace& workspace);

// Asks where to save. `filters` are as Qt takes them; a name with no known extension gets the
// chosen filter's. Empty if the user cancels.
QString AskForSavePath(Workspace& workspace, const QString& title, const QString& suggestion,
                       const QStringList& filters);

}  // namespace lifescope::viewer
