#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace lifescope {

// Debian's abseil has a string_view of its own.
inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsBlank(char c) { return c == ' ' || c == '\t'; }

constexpr std::string_view TrimStart(std::string_view text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  return text;
}
constexpr std::string_view TrimEnd(std::string_view text) {
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  return text;
}
constexpr std::string_view Trim(std::string_view text) { return TrimEnd(TrimStart(text)); }

// Removes and returns the first blank-separated word; empty when there is none.
std::string_view TakeWord(std::string_view& text);

std::string Lowercase(std::string_view text);
bool StartsWithIgnoringCase(std::string_view text, std::string_view prefix);
size_t FindIgnoringCase(std::string_view text, std::string_view needle);

// A ByteSink that adds to `text`, which must outlive it.
inline auto AppendingTo(std::string& text) {
  return [&text](std::string_view bytes) {
    text += bytes;
    return absl::OkStatus();
  };
}

// `text` as valid UTF-8 that is safe on a terminal: control characters become U+FFFD.
std::string Printable(std::string_view text);

// Printable `text` in quotes, cut short if long, for an error message.
std::string Quoted(std::string_view text);

}  // namespace lifescope
