#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/output.h"
#include "cli/terminal.h"
#include "lifescope/pattern_file.h"

namespace lifescope::cli {

// What every command says about a generation.
struct Summary {
  static Summary Of(const Snapshot& snapshot, std::vector<std::string> warnings);

  BigInt generation;
  BigInt population;
  Rule rule;
  std::optional<Rect> bounds;
  std::vector<std::string> warnings;
};

Json ToJson(const Summary& summary);

// Each prints whole lines: one JSON object, or text for people.
absl::Status PrintRun(Terminal& terminal, const Summary& summary, bool json);
absl::Status PrintInfo(Terminal& terminal, const LoadedPattern& pattern, bool json);

}  // namespace lifescope::cli
