#pragma once

// Tells a rule from a remark, where people have written either in the same place.

#include <optional>
#include <string_view>

#include "formats/read_context.h"

namespace lifescope {

// Whether `word` can hardly be anything but an attempt at a rule, as "B3/S29" is.
bool IsMeantAsRule(std::string_view word);

// `text` without any words that follow a whole rule, as in "B36/S23 seed". Those become a comment.
std::string_view WithoutRemark(ReadContext& context, std::string_view text);

// The rule in a line such as "#R B3/S23", "#RB3/S23" or "#Rule: B3/S23". It gives nothing for any
// other line, such as "#Rabbits".
std::optional<std::string_view> RuleInTag(ReadContext& context, std::string_view line);

// What follows the label in a comment such as "Rule: B36/S23".
std::optional<std::string_view> RuleInLabel(std::string_view comment);

}  // namespace lifescope
