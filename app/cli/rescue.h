#pragma once

#include <optional>
#include <string>

#include "lifescope/pattern_file.h"

namespace lifescope::cli {

// Saves a result that could not be saved as `output` anywhere else that will take it, and never
// over another file. Only its owner can read it. Returns the name of the new file, or nothing if
// every place failed.
std::optional<std::string> Rescue(const Snapshot& snapshot, const PatternInfo& info,
                                  const std::string& output);

}  // namespace lifescope::cli
