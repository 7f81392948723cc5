#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/grid.h"

namespace lifescope {

// Reads what follows the colon of a rule, in lower case and with no blanks. A side of 0 stays 0,
// even if both are. An error's message is the bare reason.
absl::StatusOr<Grid> ParseGrid(std::string_view text);

}  // namespace lifescope
