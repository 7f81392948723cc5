#pragma once

// The rules that a user can choose without knowing how they are written.

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lifescope {

struct RuleExample {
  std::string_view family;
  std::string_view name;  // Of the example.
  std::string_view rule;
  std::string_view description;  // Of the family.
};

// One for each family of rules.
std::span<const RuleExample> RuleExamples();

struct FoundRuleFile {
  std::string name;            // As Rule::Parse takes it.
  std::filesystem::path path;  // Empty for one that is built in.
};

// The rule files in `folders` and Lifescope's own, in alphabetical order. Of several with one name,
// it lists the one that Rule::Parse would use. No file is read.
std::vector<FoundRuleFile> FindRuleFiles(std::span<const std::filesystem::path> folders);

}  // namespace lifescope
