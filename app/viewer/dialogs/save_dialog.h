#pragma once

#include <QString>
#include <filesystem>
#include <vector>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// One entry in a save dialog's list of formats.
struct FileType {
  QString title;
  // With their dots. The first is added to a name that has none of any type's.
  QStringList extensions;
};

// Asks where to save, and for permission if that would replace a file. The name always ends in one
// of the extensions of `types`. Empty if the user cancels.
std::filesystem::path AskForSavePath(WindowParts& parts, const QString& title,
                                     const QString& suggestion, const std::vector<FileType>& types);

}  // namespace lifescope::viewer
