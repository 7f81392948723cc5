#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "formats/codecs/run_length.h"
#include "formats/embedded_rules.h"

namespace lifescope {
namespace {

// If `text` opens with "key =", removes that and returns the key.
std::string_view TakeKey(std::string_view& text) {
  const std::string_view start = TrimStart(text);
  const std::string_view key(start.begin(), std::ranges::find_if_not(start, absl::ascii_isalpha));
  const std::string_view rest = TrimStart(start.substr(key.size()));
  if (key.empty() || !rest.starts_with('=')) return {};
  text = TrimStart(rest.substr(1));
  return key;
}

bool TakeSize(std::string_view& text, std::string_view name, std::string_view& size) {
  if (Lowercase(TakeKey(text)) != name) return false;
  const size_t sign = text.starts_with('-') ? 1 : 0;
  size = text.substr(0, text.find_first_not_of("0123456789", sign));
  text = TrimStart(text.substr(size.size()));
  if (text.starts_with(',')) text.remove_prefix(1);
  return size.size() > sign;
}

// A value may hold commas, so it runs to the next ", key =".
size_t ValueLength(std::string_view text) {
  for (size_t comma = text.find(','); comma != std::string_view::npos;
       comma = text.find(',', comma + 1)) {
    if (std::string_view rest = text.substr(comma + 1); !TakeKey(rest).empty()) return comma;
  }
  return text.size() - (text.ends_with(',') ? 1 : 0);
}

}  // namespace

std::optional<RleHeader> ParseRleHeader(std::string_view line) {
  RleHeader header;
  if (!(line.starts_with('x') || line.starts_with('X')) || !TakeSize(line, "x", header.width) ||
      !TakeSize(line, "y", header.height)) {
    return std::nullopt;
  }
  const bool holds_body = line.find_first_of("$!") != std::string_view::npos;
  for (std::string_view key = TakeKey(line); !key.empty(); key = TakeKey(line)) {
    size_t length = ValueLength(line);
    if (holds_body) length = std::min(length, line.find_first_of(" \t"));
    // The key may be misspelt, and no other setting has a rule for its value.
    if (const std::string_view value = TrimEnd(line.substr(0, length));
        StartsWithIgnoringCase(key, "ru") || (header.rule.empty() && IsMeantAsRule(value)))
      header.rule = value;
    line = TrimStart(line.substr(length));
    if (line.starts_with(',')) line.remove_prefix(1);
  }
  header.body = TrimStart(line);
  return header;
}

std::optional<std::string_view> RuleOnItsOwnLine(std::string_view line) {
  return Lowercase(TakeKey(line)) == "rule" ? std::optional(line) : std::nullopt;
}

std::optional<size_t> FindRleHeaderInside(std::string_view line) {
  for (size_t equals = line.find('='); equals != std::string_view::npos;
       equals = line.find('=', equals + 1)) {
    const std::string_view before = TrimEnd(line.substr(0, equals));
    if (!before.ends_with('x')) continue;
    std::string_view rest = line.substr(before.size() - 1);
    std::string_view size;
    if (TakeSize(rest, "x", size) && TakeSize(rest, "y", size)) return before.size() - 1;
  }
  return std::nullopt;
}

bool LooksLikeRleBody(std::string_view text) {
  const std::string_view items = text.substr(0, text.find('!'));
  const auto only_holds = [&](std::string_view allowed) {
    return items.find_first_not_of(allowed) == std::string_view::npos;
  };
  const bool has_rows = items.find('$') != std::string_view::npos;
  if (only_holds("0123456789bo$ \t")) {
    return items.find('o') != std::string_view::npos &&
           (has_rows || std::ranges::any_of(items, IsDigit));
  }
  return has_rows && only_holds("0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$ \t");
}

}  // namespace lifescope
