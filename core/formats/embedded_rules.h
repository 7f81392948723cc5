#pragma once

// Rule files that travel inside a pattern file. In RLE they run from a line "@RULE Name" to the
// next header or the end. In macrocell each of their lines is behind "#@ ", and a long one goes on
// behind "#+ ".

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/read_context.h"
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

// Tells a rule from a remark, where people have written either in the same place.

// Whether `word` can hardly be anything but an attempt at a rule, as "B3/S29" is.
bool IsMeantAsRule(std::string_view word);

// `text` without any words that follow a whole rule, as in "B36/S23 seed". Those become a comment.
std::string_view WithoutRemark(ReadContext& context, std::string_view text);

// The rule in a line such as "#R B3/S23", "#RB3/S23" or "#Rule: B3/S23". It gives nothing for any
// other line, such as "#Rabbits".
std::optional<std::string_view> RuleInTag(ReadContext& context, std::string_view line);

// What follows the label in a comment such as "Rule: B36/S23".
std::optional<std::string_view> RuleInLabel(std::string_view comment);

}  // namespace lifescope
