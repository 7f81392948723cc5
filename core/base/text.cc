#include "base/text.h"

#include <algorithm>
#include <array>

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

void AppendUtf8(char32_t code_point, std::string& out) {
  constexpr std::array<char32_t, 4> kLeadBits = {0x00, 0xC0, 0xE0, 0xF0};
  const int tail = int{code_point >= 0x80} + int{code_point >= 0x800} + int{code_point >= 0x10000};
  out += static_cast<char>(kLeadBits[tail] | code_point >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i)
    out += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F));
}

Utf8Character DecodeUtf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return {};
  const int length = 2 + int{lead >= 0xE0} + int{lead >= 0xF0};
  char32_t code_point = lead & (0x7F >> length);
  for (int i = 1; i < length; ++i) {
    if (i == std::ssize(text)) return {0, Utf8Character::kIncomplete};
    if ((text[i] & 0xC0) != 0x80) return {};
    code_point = code_point << 6 | (text[i] & 0x3F);
  }
  constexpr std::array<char32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code_point >= 0xD800 && code_point < 0xE000;
  if (code_point < kLeast[length] || code_point > 0x10FFFF || surrogate) return {};
  return {code_point, length};
}

std::string Printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [c, length] = DecodeUtf8(text);
    const bool control = (c < 0x20 && c != '\t') || (c >= 0x7F && c < 0xA0);
    const bool reorders_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    AppendUtf8(length <= 0 || control || reorders_text ? U'\uFFFD' : c, out);
    text.remove_prefix(std::max(length, 1));
  }
  return out;
}

std::string Quoted(std::string_view text) {
  size_t length = 100;
  if (text.size() <= length) return "'" + Printable(text) + "'";
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
  return "'" + Printable(text.substr(0, length)) + "...'";
}

}  // namespace lifescope
