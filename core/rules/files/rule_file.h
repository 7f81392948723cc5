#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "rules/rule_definition.h"
#include "rules/table_rule.h"

namespace lifescope {

inline constexpr size_t kMaxRuleFileBytes = size_t{16} << 20;

// The name of the rule's file, without its extension.
std::string RuleFileStem(std::string_view rule_name);

// Where to look. Each has the places of the one before.
enum class RuleFileReach {
  kInPattern,
  kUsersOwn,    // The pattern's folder, and the user's folders of rules.
  kEverywhere,  // The files that come with Lifescope and with Golly.
};

// Finds and reads the nearest file that defines the rule `name`. It gives nothing if there is no
// such file. An error's message has the form "file:line: reason".
absl::StatusOr<std::optional<RuleDefinition>> LoadRuleFile(std::string_view name,
                                                           const RuleOptions& options,
                                                           RuleFileReach reach);

// A file beside a saved pattern would win over a stock rule of its name. The result then carries
// its own file, which wins over that. A rule that has none to carry is InvalidArgument.
absl::StatusOr<Rule> RuleToSaveIn(const std::filesystem::path& folder, const Rule& rule);

// Says which file is missing, and where to put it.
std::string MissingRuleFileAdvice(std::string_view name, const RuleOptions& options);

// A file of resources/rules, compiled in so that it is there with no Golly installed. Its states
// are numbered as in other programs' files of the same name, so patterns carry over.
struct OwnRuleFile {
  std::string_view name() const { return path.substr(0, path.rfind('.')); }

  std::string_view path;
  std::string_view text;
};

inline constexpr auto kOwnRuleFiles = std::to_array<OwnRuleFile>({
#include "rule_files.inc"
});

// Whether a rule file does just what a two-state or History rule does, as Golly's Life.rule and
// LifeHistory.rule do. It is false for the other families.
bool Restates(const RuleDefinition& filed, const RuleDefinition& built_in);

// The fastest form of the rule that is within the limits on size, and quick enough to make.
absl::StatusOr<TableRule> CompileTable(const Transitions& transitions,
                                       const Interrupt& interrupt = {});

}  // namespace lifescope
