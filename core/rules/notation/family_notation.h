#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/grid.h"
#include "rules/rule_definition.h"

namespace lifescope {

// Reads every rule that needs no file. `text` has no blanks and no grid. An error's message is the
// bare reason.
absl::StatusOr<RuleDefinition> ParseNotation(std::string_view text);

// Whether `text` was probably meant as a notation, rather than as the name of a file.
bool LooksLikeNotation(std::string_view text);

// In lower case, with no blanks, and no hyphen, underscore or apostrophe inside. Any other
// punctuation is part of the name: "Life+" is not Life.
std::string WithoutJoints(std::string_view name);

// The usual spelling of a well-known name, in which case, blanks and the joints of words are free.
std::optional<std::string_view> UsualName(std::string_view name);

RuleDefinition LifeDefinition();

// The rule of `family`, which is History, Super or Investigator, over a two-state rule.
absl::StatusOr<RuleDefinition> OverBase(Rule::Family family, const RuleDefinition& base);

// Reads what follows the colon of a rule, in lower case and with no blanks. A side of 0 stays 0,
// even if both are. An error's message is the bare reason.
absl::StatusOr<Grid> ParseGrid(std::string_view text);

// Reads Larger than Life or HROT notation, in lower case and with no blanks. An error's message is
// the bare reason.
absl::StatusOr<RuleDefinition> ParseRangeRule(std::string_view text);

// Whether `text` opens as Catagolue's spellings of such a rule do.
bool IsCatagolueRangeRule(std::string_view text);

// JvN29, Nobili32 or Hutton32, if `name` is one of those in lower case.
std::optional<RuleDefinition> VonNeumannRule(std::string_view name);

}  // namespace lifescope
