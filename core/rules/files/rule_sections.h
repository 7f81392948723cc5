#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "rules/rule_definition.h"

namespace lifescope {

// The lines of one section of a rule file, such as @TABLE.
class SectionLines {
 public:
  // `first_line` is the number that `text` starts on.
  SectionLines(std::string_view text, int64_t first_line) : rest_(text), number_(first_line - 1) {}

  // Moves to the next line that has more than a comment. Returns false at the end.
  bool Next();
  // Without any comment, or blanks at either end.
  std::string_view text() const { return text_; }
  // With any comment, since in a picture the sign for one may be a pixel.
  std::string_view whole_text() const { return whole_text_; }
  int64_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view text_;
  std::string_view whole_text_;
  int64_t number_;
};

// Removes and returns the first line, with its end. LF, CR LF and CR all end one.
std::string_view TakeLine(std::string_view& text);
// The parts of `text` between any of `separators`.
std::vector<std::string_view> SplitAt(std::string_view text, std::string_view separators);

// Each gives the states, the TableRule and the lattice. After an error, whose message
// is the bare reason, `lines` is at the line that is at fault. A warning opens with its line's
// number.
absl::StatusOr<RuleDefinition> ReadTableSection(SectionLines& lines, const Interrupt& interrupt);
absl::StatusOr<RuleDefinition> ReadTreeSection(SectionLines& lines, const Interrupt& interrupt);

// Lines that make no sense are skipped, since they cannot change what the rule does.
std::vector<uint32_t> ReadColoursSection(SectionLines lines, int states);
std::vector<std::string> ReadNamesSection(SectionLines lines, int states);

// Sets the glyphs or the sheets of `styles`. After an error, which leaves them alone, `lines` is at
// the line that is at fault.
absl::Status ReadIconsSection(SectionLines& lines, int states, StateStyles& styles);

}  // namespace lifescope
