#pragma once

#include <QMimeData>
#include <functional>
#include <optional>
#include <vector>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

struct PatternPreview {
  QString title;
  QString subtitle;
  Thumbnail picture;
};

// Any thread may call it.
PatternPreview PreviewOf(const std::string& name, const Snapshot& cells);

// Returns the place in `previews` of the one that was chosen.
std::optional<size_t> AskForPattern(WindowParts& parts, const QString& title, const QString& verb,
                                    const std::vector<PatternPreview>& previews);

// Calls `chosen` with a loader for what was dropped or pasted. If that is a post with several
// patterns, the user is asked which, and it is never called if they cancel.
void ChooseFromData(WindowParts& parts, const QMimeData& data, const QString& verb,
                    const std::function<void(const Values&)>& chosen);

}  // namespace lifescope::viewer
