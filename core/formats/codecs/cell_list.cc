#include <algorithm>
#include <string>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/read_context.h"

namespace lifescope {

absl::Status ForEachListedCell(std::string_view line, absl::FunctionRef<void(const Point&)> visit) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  constexpr std::string_view kPunctuation = "([{)]},; \t";
  const bool bracketed = line.find_first_of(kOpeners) != std::string_view::npos;
  while (true) {
    const size_t start = line.find_first_not_of(kPunctuation);
    if (start == std::string_view::npos) return absl::OkStatus();
    const size_t end = bracketed ? line.find_first_of(kClosers, start) : line.size();
    if (end == std::string_view::npos) {
      return absl::InvalidArgumentError(Quoted(line) + " is not a coordinate pair");
    }
    std::string pair(line.substr(bracketed ? start : 0, bracketed ? end - start : end));
    std::ranges::replace(pair, ';', ',');
    std::erase(pair, '"');  // Spreadsheets may quote every field.
    if (pair.ends_with(',')) pair.pop_back();
    ASSIGN_OR_RETURN(const Point cell, ParseCoordinates(pair));
    visit(cell);
    line.remove_prefix(end);
  }
}

bool IsColumnHeading(std::string_view line) {
  std::string letters = Lowercase(line.substr(0, 20));
  std::erase_if(letters, [](char c) { return IsBlank(c) || c == ',' || c == ';' || c == '"'; });
  return letters == "xy" && line.size() <= 20;
}

}  // namespace lifescope
