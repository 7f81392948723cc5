#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "rules/rule_definition.h"

namespace lifescope {

// Reads Larger than Life or HROT notation, in lower case and with no blanks. An error's message is
// the bare reason.
absl::StatusOr<RuleDefinition> ParseRangeRule(std::string_view text);

// Whether `text` opens as Catagolue's spellings of such a rule do.
bool IsCatagolueRangeRule(std::string_view text);

}  // namespace lifescope
