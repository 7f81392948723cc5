#include "formats/rule_choice.h"

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "rules/notation/family_notation.h"

namespace lifescope {
namespace {

constexpr int kMostStates = 256;
constexpr int kMostRulesParsed = 50;

// A rule whose states mean what those of `text` most likely do, though that cannot run.
absl::StatusOr<Rule> RuleOfSameKind(std::string_view text) {
  const std::string name = Lowercase(Trim(text.substr(0, text.find(':'))));
  if (name.ends_with("history") || name.ends_with("super")) return Rule::Parse("B3/S23Super");
  return LooksLikeNotation(name) ? Rule::Parse("//256") : Rule();
}

}  // namespace

RuleChoice::RuleChoice(const ReadOptions& options, RuleOptions lookup)
    : replacement_(options.rule), lookup_(std::move(lookup)), states_in_file_(rule().states()) {}

absl::StatusOr<Rule> RuleChoice::Parse(std::string_view text) {
  if (rules_parsed_ > 0 && text == parsed_text_) return parsed_;
  if (++rules_parsed_ > kMostRulesParsed) {
    return absl::InvalidArgumentError("the file is past the limit of 50 lines that name a rule");
  }
  parsed_text_ = text;
  parsed_ = Rule::Parse(text, lookup_);
  return parsed_;
}

bool RuleChoice::Knows(std::string_view text) { return Parse(text).ok(); }

absl::Status RuleChoice::SetFileRule(std::string_view text) {
  const absl::StatusOr<Rule> parsed = Parse(text);
  if (!parsed.ok()) {
    RETURN_IF_ERROR(RefuseFileRule(parsed.status()));
    ASSIGN_OR_RETURN(file_rule_, RuleOfSameKind(text));
    return absl::OkStatus();
  }
  file_rule_ = *parsed;
  file_rule_failed_ = false;
  states_in_file_ = std::max(file_rule_.states(), rule().states());
  return absl::OkStatus();
}

absl::Status RuleChoice::RefuseFileRule(const absl::Status& reason) {
  if (!replacement_ || absl::IsResourceExhausted(reason)) return reason;
  file_rule_ = {};
  file_rule_failed_ = true;
  states_in_file_ = kMostStates;
  return absl::OkStatus();
}

}  // namespace lifescope
