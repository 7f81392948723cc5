#include "base/text.h"

#include <utf8.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace lifescope {

std::string_view TakeWord(std::string_view& text) {
  text = TrimStart(text);
  const std::string_view word(text.begin(), std::ranges::find_if(text, IsBlank));
  text.remove_prefix(word.size());
  return word;
}

std::string Lowercase(std::string_view text) { return absl::AsciiStrToLower(ToAbsl(text)); }

bool StartsWithIgnoringCase(std::string_view text, std::string_view prefix) {
  return absl::StartsWithIgnoreCase(ToAbsl(text), ToAbsl(prefix));
}

size_t FindIgnoringCase(std::string_view text, std::string_view needle) {
  const auto lower = [](char c) { return absl::ascii_tolower(static_cast<unsigned char>(c)); };
  const auto found = std::ranges::search(text, needle, {}, lower, lower);
  return found.empty() ? std::string_view::npos : static_cast<size_t>(found.begin() - text.begin());
}

std::string Printable(std::string_view text) {
  std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
  for (char32_t& c : characters) {
    const bool control = (c < 0x20 && c != '\t') || (c >= 0x7F && c < 0xA0);
    const bool reorders_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    if (control || reorders_text) c = U'\uFFFD';
  }
  return utf8::utf32to8(characters);
}

std::string Quoted(std::string_view text) {
  size_t length = 100;
  if (text.size() <= length) return "'" + Printable(text) + "'";
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
  return "'" + Printable(text.substr(0, length)) + "...'";
}

}  // namespace lifescope
