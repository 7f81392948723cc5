#pragma once

#include <filesystem>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Each is in a file of its name. The first adds the commands by which a script talks to its user,
// and the second those for keys and clicks.
void AddScriptDialogs(WindowParts& parts);
void AddScriptEvents(WindowParts& parts);
void BuildScriptMenu(WindowParts& parts, QMenu& menu);

// Asks, for when the window is about to close.
bool MayStopScript(WindowParts& parts);
// For a file that was opened or dropped as a pattern would be.
void OfferToRunScript(WindowParts& parts, const std::filesystem::path& path);
// Those that its menu lists.
std::vector<std::filesystem::path> KnownScripts(WindowParts& parts);

}  // namespace lifescope::viewer
