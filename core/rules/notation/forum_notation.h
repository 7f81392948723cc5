#pragma once

// The names and notations of the forums, which Golly lacks. They count only where no rule file has
// the name, so that a pattern which was saved in such a file's rule never changes it.

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "rules/rule_definition.h"

namespace lifescope {

// Empty if `name` is none of them. It has no grid. An error's message is the bare reason.
std::optional<absl::StatusOr<RuleDefinition>> ParseForumRule(std::string_view name);

// A known name that `name` may be a slip for, or else nothing.
std::string_view NearestRuleName(std::string_view name);

}  // namespace lifescope
