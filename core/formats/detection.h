#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "formats/codecs/drawing.h"
#include "formats/text/line_reader.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// What a first reading of the text shows, and a format's reader needs from the start.
struct Detection {
  Format format = Format::kRle;
  // The Line::block that has the pattern, and how many have more than a rule file.
  int64_t block = 0;
  int64_t rival_blocks = 0;
  // Whether there is text outside that block, other than rule files.
  bool has_other_text = false;
  // RLE: the header's line, or 0 if there is none.
  int64_t header_line = 0;
  size_t header_column = 0;
  // RLE: the first of the comment lines just above the header, or else the header's own line.
  int64_t first_line_of_heading = 0;
  // RLE: whether the body has an O, and no symbol for a cell but that and B.
  bool in_capitals = false;
  // RLE and macrocell: the rule files that the text holds, until the reading of cells takes them.
  std::vector<RuleOptions::File> rule_files;
  std::string first_rule_file;
  // Pictures: the indentation that all rows share, and whether dead cells are written as dots.
  size_t shared_indent = SIZE_MAX;
  bool has_dots = false;
  // Plaintext in unusual symbols.
  std::optional<DrawingStyle> drawing;

  // If so, DetectHomeMade has the last word. It falls back on `format` only if that is usual.
  bool may_be_home_made = false;
  bool has_usual_format = true;
  bool opens_with_bang = false;
};

// Reads all of `lines`, finds the first block that holds a pattern, and names its format.
absl::StatusOr<Detection> Detect(LineReader& lines);

// Reads all of `lines` again, for a text that Detect could not be sure of. It looks for a list of
// cells, a picture in unusual symbols and dblife's counts, and corrects `detection` if it finds
// one. A text that could be two of these is refused.
absl::Status DetectHomeMade(LineReader& lines, Detection& detection);

}  // namespace lifescope
