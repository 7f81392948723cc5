#include <array>

#include "absl/strings/str_split.h"
#include "lifescope/library.h"

namespace lifescope {
namespace {

// The printable characters of ASCII in order, in bands with a blank line after each.
constexpr std::array kFontFile = {
#include "font.inc"
};
constexpr int kLetterWidth = 6;
constexpr int kLetterHeight = 10;
constexpr int kLettersInBand = 19;
// Blocks this far apart leave each other alone.
constexpr int kPitchOfBlocks = 4;

}  // namespace

absl::StatusOr<std::vector<Point>> CellsOfText(std::string_view text, bool of_blocks) {
  const std::vector<std::string> rows = absl::StrSplit(std::string(kFontFile[0].text), '\n');
  const int pitch = of_blocks ? kPitchOfBlocks : 1;
  std::vector<Point> cells;
  int64_t left = 0;
  int64_t top = 0;
  for (const char character : text) {
    if (character == '\n') {
      left = 0;
      top += kLetterHeight;
      continue;
    }
    const int number = static_cast<unsigned char>(character) - ' ';
    if (number < 0 || number > '~' - ' ')
      return absl::InvalidArgumentError("the font has only the letters, digits and signs of ASCII");
    for (int y = 0; y < kLetterHeight - 1; ++y) {
      for (int x = 0; x < kLetterWidth - 1; ++x) {
        const bool is_dot = rows[number / kLettersInBand * kLetterHeight + y]
                                [number % kLettersInBand * kLetterWidth + x] == '*';
        for (int corner = 0; is_dot && corner < pitch; ++corner)
          cells.push_back({(left + x) * pitch + corner % 2, (top + y) * pitch + corner / 2});
      }
    }
    left += kLetterWidth;
  }
  return cells;
}

}  // namespace lifescope
