#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// Settles which rule a pattern opens under, from the file's own and the caller's.
class RuleChoice {
 public:
  // `lookup` says where rule files are.
  RuleChoice(const ReadOptions& options, RuleOptions lookup);

  // Takes the rule that the file names. A rule that cannot run is no error if it is replaced.
  absl::Status SetFileRule(std::string_view text);
  // The same for a rule that is known not to run, for the reason given.
  absl::Status RefuseFileRule(const absl::Status& reason);
  // Whether `text` is a rule that can run.
  bool Knows(std::string_view text);

  // It still has any marks.
  const Rule& rule() const { return replacement_ ? *replacement_ : file_rule_; }
  // The rule that gives the file's states their meaning. If the file's own cannot run, it is one of
  // the same kind.
  const Rule& file_rule() const { return file_rule_; }
  bool is_replaced() const { return replacement_.has_value(); }
  // Whether the file names a rule that cannot run.
  bool file_rule_failed() const { return file_rule_failed_; }
  // Whether the file's own rule has two states, as far as can be told.
  bool file_has_two_states() const {
    return (file_rule_failed_ && !file_rule_.HasMarks() ? rule() : file_rule_).states() == 2;
  }

  // The file may hold the states below this.
  int states_in_file() const { return states_in_file_; }

 private:
  absl::StatusOr<Rule> Parse(std::string_view text);

  const std::optional<Rule> replacement_;
  RuleOptions lookup_;
  // A rule can take a while to compile, so the last is remembered and their number is limited.
  std::string parsed_text_;
  absl::StatusOr<Rule> parsed_;
  int rules_parsed_ = 0;
  Rule file_rule_;
  bool file_rule_failed_ = false;
  int states_in_file_;
};

}  // namespace lifescope
