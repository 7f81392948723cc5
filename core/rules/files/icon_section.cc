// Golly's @ICONS: pictures in a small part of the XPM format, or the name of a shape.

#include <algorithm>
#include <map>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/files/rule_sections.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

absl::StatusOr<std::string_view> NextXpmString(SectionLines& lines) {
  while (lines.Next() && lines.text() != "XPM") {
    const std::string_view line = lines.whole_text();
    if (!line.starts_with('"')) continue;
    const size_t end = line.find('"', 1);
    if (end == std::string_view::npos)
      return absl::InvalidArgumentError("a quotation mark is missing");
    return line.substr(1, end - 1);
  }
  return absl::InvalidArgumentError("a picture ends too soon");
}

// As in "c #FF8000". A channel may have two digits or four.
absl::StatusOr<uint32_t> XpmColour(std::string_view text) {
  const std::vector<std::string_view> words = SplitAt(text, " \t");
  const std::string value = words.size() == 2 ? Lowercase(words[1]) : "";
  if (value == "none") return 0;
  uint64_t channels = 0;
  if ((value.size() != 7 && value.size() != 13) || value[0] != '#' ||
      !absl::SimpleHexAtoi(value.substr(1), &channels))
    return absl::InvalidArgumentError("a colour looks like \"A c #FF8000\"");
  if (value.size() == 7) return static_cast<uint32_t>(channels);
  return static_cast<uint32_t>((channels >> 24 & 0xFF0000) | (channels >> 16 & 0xFF00) |
                               (channels >> 8 & 0xFF));
}

struct XpmHeader {
  int64_t side;
  int64_t height;
  int64_t colours;
  size_t letters;  // For each pixel.
};

absl::StatusOr<XpmHeader> ReadXpmHeader(SectionLines& lines) {
  ASSIGN_OR_RETURN(const std::string_view text, NextXpmString(lines));
  std::vector<int64_t> numbers;
  for (const std::string_view word : SplitAt(text, " \t"))
    numbers.push_back(WholeNumber(word).value_or(0));
  if (numbers.size() != 4 || std::ranges::min(numbers) < 1 || numbers[1] % numbers[0] != 0 ||
      numbers[3] > 2) {
    return absl::InvalidArgumentError(
        "a picture starts with its width, height, colours and letters for each pixel, as in \"7 14 "
        "2 1\"");
  }
  if (numbers[2] > static_cast<int64_t>(IconSheet::kMostColours))
    return absl::InvalidArgumentError("a picture is past the limit of 256 colours");
  return XpmHeader{numbers[0], numbers[1], numbers[2], static_cast<size_t>(numbers[3])};
}

absl::StatusOr<IconSheet> ReadXpmBody(SectionLines& lines, const XpmHeader& header, int states) {
  IconSheet sheet{static_cast<int>(header.side)};
  std::map<std::string_view, uint8_t> place_of_code;
  while (std::ssize(sheet.colours) < header.colours) {
    ASSIGN_OR_RETURN(const std::string_view text, NextXpmString(lines));
    ASSIGN_OR_RETURN(const uint32_t colour,
                     XpmColour(text.substr(std::min(header.letters, text.size()))));
    place_of_code[text.substr(0, header.letters)] = sheet.colours.size();
    sheet.colours.push_back(colour);
  }
  for (int64_t y = 0; y < std::min(header.height, header.side * (states - 1)); ++y) {
    ASSIGN_OR_RETURN(const std::string_view row, NextXpmString(lines));
    if (row.size() != sheet.side * header.letters)
      return absl::InvalidArgumentError(absl::StrCat("a row should have ", sheet.side, " pixels"));
    for (size_t x = 0; x < row.size(); x += header.letters) {
      const auto found = place_of_code.find(row.substr(x, header.letters));
      if (found == place_of_code.end())
        return absl::InvalidArgumentError(Quoted(row.substr(x, header.letters)) + " has no colour");
      sheet.pixels.push_back(found->second);
    }
  }
  return sheet;
}

// Empty if `word` names none.
std::vector<Glyph> GlyphsNamed(std::string_view word, int states) {
  using enum Glyph::Shape;
  if (word == "triangles" && states == 4) return {{}, {kLowerTriangle}, {kUpperTriangle}, {}};
  for (const auto& [name, shape] :
       {std::pair("circles", kCircle), {"diamonds", kDiamond}, {"hexagons", kHexagon}}) {
    if (word == name) return std::vector<Glyph>(states, {shape});
  }
  return {};
}

}  // namespace

absl::Status ReadIconsSection(SectionLines& lines, int states, StateStyles& styles) {
  std::map<int, IconSheet> sheets;
  std::vector<Glyph> glyphs;
  while (lines.Next()) {
    if (std::vector<Glyph> named = GlyphsNamed(lines.text(), states); !named.empty())
      glyphs = std::move(named);
    if (lines.text() != "XPM") continue;
    ASSIGN_OR_RETURN(const XpmHeader header, ReadXpmHeader(lines));
    // The format keeps other sizes for the future.
    if (header.side != 7 && header.side != 15 && header.side != 31) continue;
    ASSIGN_OR_RETURN(sheets[static_cast<int>(header.side)], ReadXpmBody(lines, header, states));
  }
  for (auto& [side, sheet] : sheets) styles.sheets.push_back(std::move(sheet));
  if (sheets.empty()) styles.glyphs = std::move(glyphs);
  return absl::OkStatus();
}

}  // namespace lifescope
