#include "base/text_decoder.h"

#include <utf8.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_replace.h"

namespace lifescope {
namespace {

constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";
constexpr char kEndOfFileMark = 0x1A;
// Windows-1252 is Latin-1 except in these 32 places.
constexpr std::u32string_view kWindows1252From0x80 =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

bool IsAscii(std::string_view text) {
  return (std::reduce(text.begin(), text.end(), 0, std::bit_or<>()) & 0x80) == 0;
}

std::string LineAsUtf8(std::string_view line) {
  if (utf8::is_valid(line)) return std::string(line);
  std::u32string characters;
  for (const unsigned char byte : line)
    characters += byte >= 0x80 && byte < 0xA0 ? kWindows1252From0x80[byte - 0x80] : byte;
  return utf8::utf32to8(characters);
}

// All but the last line, or if that is long, all but its last character.
size_t WholePartOf(std::string_view text) {
  constexpr size_t kLongestHeldLine = 4096;
  if (text.size() < 2) return 0;
  size_t whole = text.find_last_of("\r\n", text.size() - 2) + 1;
  if (text.size() - whole > kLongestHeldLine) {
    whole = text.size() - 1;
    while (whole > text.size() - 4 && (text[whole] & 0xC0) == 0x80) --whole;
  }
  return whole > 0 && text.substr(whole - 1).starts_with("\r\n") ? whole - 1 : whole;
}

}  // namespace

bool TextDecoder::DecodeUtf16(std::string_view chunk) {
  held_units_ += chunk;
  const int high = int{first_two_bytes_ == kLittleEndianMark};
  std::u16string units(held_units_.size() / 2, 0);
  for (size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<uint8_t>(held_units_[2 * i + high]) << 8 |
               static_cast<uint8_t>(held_units_[2 * i + 1 - high]);
  }
  if (!chunk.empty() && !units.empty() && units.back() >> 10 == 0xD800 >> 10) units.pop_back();
  held_units_.erase(0, 2 * units.size());
  try {
    held_ += utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    return false;
  }
  return true;
}

bool TextDecoder::Decode(std::string_view chunk, std::string& out) {
  if (first_two_bytes_.empty()) first_two_bytes_ = chunk.substr(0, 2);
  if (first_two_bytes_ != kLittleEndianMark && first_two_bytes_ != kBigEndianMark) {
    held_ += chunk;
  } else if (!DecodeUtf16(chunk)) {
    return false;
  }
  if (chunk.empty() && held_.ends_with(kEndOfFileMark)) held_.pop_back();
  std::string text = std::move(held_);
  const size_t whole = chunk.empty() ? text.size() : WholePartOf(text);
  held_ = text.substr(whole);
  text.resize(whole);
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  std::string_view rest = text;
  // Cells are ASCII, so most chunks need no more.
  if (IsAscii(rest)) out += std::exchange(rest, {});
  while (!rest.empty()) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    out += absl::StrReplaceAll(LineAsUtf8(line), {{"\u00A0", " "}, {"\u200B", ""}, {"\uFEFF", ""}});
    rest.remove_prefix(line.size());
  }
  return text.find('\0') == std::string::npos;
}

}  // namespace lifescope
