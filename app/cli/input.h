#pragma once

#include "absl/status/statusor.h"
#include "cli/arguments.h"
#include "lifescope/pattern_file.h"
#include "lifescope/universe.h"

namespace lifescope::cli {

struct Input {
  LoadedPattern pattern;
  // Whether it was read from the file that the command is to write.
  bool is_output = false;
};

// Reads the pattern that `arguments` name, and sees that it is on its grid.
absl::StatusOr<Input> ReadInput(Universe& universe, const Arguments& arguments,
                                const ReadOptions& options);

}  // namespace lifescope::cli
