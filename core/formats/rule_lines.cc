#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "formats/embedded_rules.h"
#include "rules/notation/family_notation.h"

namespace lifescope {
namespace {

// Whether `text` opens with something that could not be the next part of a rule.
bool OpensRemark(std::string_view text) {
  const std::string_view word = TakeWord(text);
  if (word.empty()) return false;
  if (word[0] == '(' || word[0] == '#' || word.starts_with("//")) return true;
  return absl::ascii_isalpha(word[0]) && !LooksLikeNotation(word) &&
         word.find(':') >= word.size() - 1;
}

}  // namespace

bool IsMeantAsRule(std::string_view word) {
  return std::ranges::any_of(word, IsDigit) && (word.find('/') != std::string_view::npos ||
                                                (!IsDigit(word[0]) && LooksLikeNotation(word)));
}

std::string_view WithoutRemark(ReadContext& context, std::string_view text) {
  text = Trim(text);
  if (std::ranges::none_of(text, IsBlank) || context.rules().Knows(text)) return text;
  std::string_view remark = text;
  // A name is never cut short: "Life without death" is not Life.
  if (!IsMeantAsRule(TakeWord(remark))) return text;
  while (!remark.empty() && !OpensRemark(remark)) TakeWord(remark);
  std::string_view rule = TrimEnd(text.substr(0, text.size() - remark.size()));
  if (rule.ends_with(',') || rule.ends_with(';')) rule.remove_suffix(1);
  if (remark.empty() || !context.rules().Knows(rule)) return text;
  context.AddComment(Trim(remark));
  return rule;
}

std::optional<std::string_view> RuleInLabel(std::string_view comment) {
  comment = Trim(comment);
  if (!StartsWithIgnoringCase(comment, "rule")) return std::nullopt;
  comment = TrimStart(comment.substr(4));
  if (!comment.starts_with(':') && !comment.starts_with('=')) return std::nullopt;
  return TrimStart(comment.substr(1));
}

std::optional<std::string_view> RuleInTag(ReadContext& context, std::string_view line) {
  if (!StartsWithIgnoringCase(line, "#r")) return std::nullopt;
  std::string_view rest = line.substr(2);
  if (rest.empty() || IsBlank(rest[0])) return WithoutRemark(context, rest);
  for (const std::string_view label : {"ules", "ule"}) {
    if (!StartsWithIgnoringCase(rest, label)) continue;
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t:=", label.size()), rest.size()));
    break;
  }
  if (rest.empty()) return std::nullopt;
  std::string_view words = rest;
  if (IsMeantAsRule(TakeWord(words))) return WithoutRemark(context, rest);
  return context.rules().Knows(rest) ? std::optional(rest) : std::nullopt;
}

}  // namespace lifescope
