#pragma once

#include <optional>
#include <string_view>

namespace lifescope {

// The parts of a line such as "x = 3, y = 3, rule = B3/S23", as views of it.
struct RleHeader {
  std::string_view width;
  std::string_view height;
  std::string_view rule;
  // Not empty if the body starts on the same line.
  std::string_view body;
};

// Empty if the line does not open with "x = number, y = number".
std::optional<RleHeader> ParseRleHeader(std::string_view line);
// The rule in "rule = B3/S23", as left by a header that was wrapped.
std::optional<std::string_view> RuleOnItsOwnLine(std::string_view line);
// Where a header starts in a line that opens with something else, if one does.
std::optional<size_t> FindRleHeaderInside(std::string_view line);
// Whether `text` has the look of run-length items rather than of words.
bool LooksLikeRleBody(std::string_view text);

}  // namespace lifescope
