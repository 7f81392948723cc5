#include "formats/embedded_rules.h"

#include <algorithm>
#include <string>

#include "absl/functional/function_ref.h"
#include "base/text.h"
#include "formats/codecs/run_length.h"
#include "rules/files/rule_file.h"
#include "rules/files/rule_sections.h"

namespace lifescope {
namespace {

constexpr std::string_view kRuleTag = "@RULE";
constexpr size_t kMostEmbeddedRules = 100;

// Changes what could act on a terminal, or would make a reader take the line for a code block or a
// second pattern. None of that can be in a line that says what the rule does.
std::string SafeToEmbed(std::string_view line) {
  std::string text(line.substr(0, line.find_first_of("\r\n")));
  std::ranges::replace(text, '\t', ' ');
  text = Printable(TrimEnd(text));
  for (const std::string_view mark : {"[code", "```", "~~~"}) {
    for (size_t from = 0, at = 0;
         (at = FindIgnoringCase(std::string_view(text).substr(from), mark)) != std::string::npos;
         from += at + 1) {
      text[from + at] = '\'';
    }
  }
  const size_t start = std::min(text.find_first_not_of(" >"), text.size());
  return ParseRleHeader(std::string_view(text).substr(start)) ? "# " + text : text;
}

void ForEachRuleFileLine(const Rule& rule, absl::FunctionRef<void(std::string_view)> visit) {
  for (std::string_view rest = rule.file_text(); !rest.empty();) visit(SafeToEmbed(TakeLine(rest)));
}

}  // namespace

bool EmbeddedRules::Opens(std::string_view text) {
  return text.starts_with(kRuleTag) && text.size() > kRuleTag.size() &&
         IsBlank(text[kRuleTag.size()]);
}

void EmbeddedRules::Add(std::string_view text, int64_t number, bool continued) {
  if (!continued && Opens(text)) {
    is_open_ = files_.size() < kMostEmbeddedRules && bytes_ <= kMaxRuleFileBytes;
    if (!is_open_) return;
    const std::string stem = RuleFileStem(Trim(text.substr(kRuleTag.size())));
    files_.push_back({.name = stem + ".rule", .text = "", .first_line = number});
  }
  // One that has passed the limit is refused if it is used, so the rest of it need not be kept.
  if (!is_open_ || files_.back().text.size() > kMaxRuleFileBytes) return;
  std::string& kept = files_.back().text;
  if (continued) kept.pop_back();
  kept.append(text).push_back('\n');
  bytes_ += text.size() + 1;
}

void EmbeddedRules::AddRleLine(const Line& line) {
  if (!is_open_ && line.opener != '@') return;
  if (!line.continued && ParseRleHeader(line.text)) is_open_ = false;
  if (!is_open_) indent_ = line.indent;
  // An '@' opens a section only in the first column.
  if (!line.continued && line.opener == '@' && line.indent > indent_) {
    return Add(" " + std::string(line.text), line.number, false);
  }
  Add(line.text, line.number, line.continued);
}

void EmbeddedRules::AddMacrocellLine(const Line& line) {
  if (line.continued || !IsMacrocellLine(line.text)) return;
  Add(line.text.substr(std::min<size_t>(line.text.size(), 3)), line.number, line.text[1] == '+');
}

void WriteRuleFileForRle(const Rule& rule, TextWriter& out) {
  ForEachRuleFileLine(rule, [&](std::string_view line) {
    out.Write(line);
    out.Write('\n');
  });
}

void WriteRuleFileForMacrocell(const Rule& rule, TextWriter& out) {
  // Golly takes the rest of a much longer line for nodes.
  constexpr size_t kLongestPart = 4000;
  ForEachRuleFileLine(rule, [&](std::string_view line) {
    std::string_view tag = "#@ ";
    do {
      size_t end = std::min(line.size(), kLongestPart);
      while (end < line.size() && ((line[end] & 0xC0) == 0x80 || line[end - 1] == ' ')) ++end;
      out.Write(TrimEnd(std::string(std::exchange(tag, "#+ ")).append(line.substr(0, end))));
      out.Write('\n');
      line.remove_prefix(end);
    } while (!line.empty());
  });
}

}  // namespace lifescope
