#include <algorithm>
#include <optional>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/codecs/drawing.h"
#include "formats/detection.h"

namespace lifescope {
namespace {

// Neither "1,000" nor "10 01" is a pair of coordinates.
bool HasLeadingZero(std::string_view text) {
  for (size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '0' && IsDigit(text[i + 1]) && (i == 0 || !IsDigit(text[i - 1]))) return true;
  }
  return false;
}

class ListEvidence {
 public:
  void Add(const Line& line) {
    if (line.IsComment()) {
      announced_ = announced_ || StartsWithIgnoringCase(line.text, "#Life 1.");
    } else if (cells_ == 0 && IsColumnHeading(line.text)) {
      announced_ = true;
    } else if (!broken_) {
      announced_ = announced_ || line.text.find('(') != std::string_view::npos;
      broken_ = HasLeadingZero(line.text) || !ForEachListedCell(line.text, [&](const Point& cell) {
                                                ++cells_;
                                                only_bits_ = only_bits_ &&
                                                             std::min(cell.x, cell.y) >= 0 &&
                                                             std::max(cell.x, cell.y) <= 1;
                                              }).ok();
      if (broken_ && HasLeadingZero(line.text)) cells_ = 0;
    }
  }

  bool StartsAsList() const { return cells_ >= (announced_ ? 1 : 2); }
  bool IsList() const { return StartsAsList() && !broken_; }
  // Whether the text says that its numbers are coordinates.
  bool announced() const { return announced_; }
  bool only_bits() const { return only_bits_; }

 private:
  int64_t cells_ = 0;
  bool announced_ = false;
  bool only_bits_ = true;
  bool broken_ = false;
};

// Rows such as "12.OO" under a '!' comment.
class CountEvidence {
 public:
  void Add(const Line& line) {
    if (line.IsComment()) return;
    const std::string_view text = line.text;
    fits_ = fits_ && text.find_first_not_of("0123456789.Oo*") == std::string_view::npos;
    for (size_t i = 1; fits_ && i < text.size(); ++i) {
      has_count_ = has_count_ || (IsDigit(text[i - 1]) && !IsDigit(text[i]));
    }
    has_live_ = has_live_ || text.find_first_of("Oo*") != std::string_view::npos;
  }

  bool HasCounts() const { return fits_ && has_count_ && has_live_; }

 private:
  bool fits_ = true;
  bool has_count_ = false;
  bool has_live_ = false;
};

}  // namespace

absl::Status DetectHomeMade(LineReader& lines, Detection& detection) {
  ListEvidence list;
  DrawingEvidence drawing;
  CountEvidence counts;
  while (lines.Next()) {
    if (lines.line().text.empty()) continue;
    list.Add(lines.line());
    drawing.Add(lines.line());
    counts.Add(lines.line());
  }
  RETURN_IF_ERROR(lines.status());

  const absl::StatusOr<std::optional<DrawingStyle>> style = drawing.Verdict();
  const bool is_drawing = style.ok() && style->has_value();
  if (list.IsList()) {
    if (!list.announced() && (list.only_bits() || (is_drawing && (*style)->dead != 0))) {
      return absl::InvalidArgumentError(
          "ambiguous format: these ones and zeros could be coordinates or a picture; for "
          "coordinates, put '#Life 1.06' on the first line");
    }
    detection.format = Format::kCoordinates;
  } else if (is_drawing) {
    detection.format = Format::kPlaintext;
    detection.drawing = *style;
  } else if (detection.opens_with_bang && counts.HasCounts()) {
    detection.format = Format::kDblife;
  } else if (!style.ok() && !detection.opens_with_bang) {
    return style.status();
  } else if (list.StartsAsList() && !list.only_bits()) {
    detection.format = Format::kCoordinates;  // Its reader names the line that is wrong.
  } else if (!detection.has_usual_format) {
    return absl::InvalidArgumentError(
        "not in a known pattern format (RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell, "
        "apgcode, Xlife, dblife, or a list of coordinates)");
  }
  return absl::OkStatus();
}

}  // namespace lifescope
