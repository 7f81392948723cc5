#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "rules/rule_definition.h"

namespace lifescope {

// Reads every rule that needs no file. `text` has no blanks and no grid. An error's message is the
// bare reason.
absl::StatusOr<RuleDefinition> ParseNotation(std::string_view text);

// Whether `text` was probably meant as a notation, rather than as the name of a file.
bool LooksLikeNotation(std::string_view text);

// The usual spelling of a well-known name, in which case, blanks and the joints of words are free.
std::optional<std::string_view> UsualName(std::string_view name);

RuleDefinition LifeDefinition();

// The rule of `family`, which is History, Super or Investigator, over a two-state rule.
absl::StatusOr<RuleDefinition> OverBase(Rule::Family family, const RuleDefinition& base);

}  // namespace lifescope
