#pragma once

// Rule files that travel inside a pattern file. In RLE they run from a line "@RULE Name" to the
// next header or the end. In macrocell each of their lines is behind "#@ ", and a long one goes on
// behind "#+ ".

#include <cstddef>
#include <string_view>
#include <vector>

#include "formats/text/line_reader.h"
#include "formats/text/text_writer.h"
#include "lifescope/rule.h"

namespace lifescope {

// Gathers the rule files from a pattern file's lines.
class EmbeddedRules {
 public:
  static bool Opens(std::string_view text);
  static bool IsMacrocellLine(std::string_view text) {
    return text.starts_with("#@") || text.starts_with("#+");
  }

  // Each takes any line, and passes over those that belong to no rule file.
  void AddRleLine(const Line& line);
  void AddMacrocellLine(const Line& line);

  // Whether the last RLE line was part of a rule file.
  bool is_open() const { return is_open_; }
  void Close() { is_open_ = false; }

  std::vector<RuleOptions::File> Take() && { return std::move(files_); }

 private:
  void Add(std::string_view text, int64_t number, bool continued);

  std::vector<RuleOptions::File> files_;
  bool is_open_ = false;
  size_t indent_ = 0;  // Of the @RULE line.
  size_t bytes_ = 0;
};

// Each writes nothing for a rule that needs no file.
void WriteRuleFileForRle(const Rule& rule, TextWriter& out);
void WriteRuleFileForMacrocell(const Rule& rule, TextWriter& out);

}  // namespace lifescope
