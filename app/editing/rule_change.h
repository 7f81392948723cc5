#pragma once

// Choosing another rule for a pattern, and saying what the pattern loses by it.

#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/pattern_file.h"
#include "lifescope/universe.h"

namespace lifescope {

// What to do about cells that are outside a bounded grid.
enum class Overhang { kRefuse, kCrop, kRemoveGrid };
// Whether this is the failure of kRefuse, which one of the others would get past.
bool IsOverhang(const absl::Status& status);

struct Fitted {
  Snapshot pattern;
  // What became of it, as in "3 cells outside the grid were dropped". Empty if it fitted as it was.
  std::string loss = {};
  Point shift = {};  // How far it was moved.
};

// Universe::ChangeRule, with an account of what it changed. `overhang` is for a pattern that is too
// large to be moved onto the grid.
absl::StatusOr<Fitted> FitToRule(Universe& universe, const Snapshot& pattern, const Rule& rule,
                                 Overhang overhang, const std::stop_token& stop);
// The same for cells that must stay where they are.
absl::StatusOr<Fitted> FitInPlace(Universe& universe, const Snapshot& pattern, const Rule& rule,
                                  Overhang overhang, const std::stop_token& stop);
// For the cells that an edit has left outside the pattern's own grid.
absl::StatusOr<Fitted> FitToGrid(Universe& universe, const Snapshot& pattern, Overhang overhang,
                                 const std::stop_token& stop);
// The same for a pattern that has been read, which may be larger than its grid.
absl::StatusOr<LoadedPattern> FitOpened(Universe& universe, LoadedPattern pattern,
                                        Overhang overhang, const std::stop_token& stop);

// The rule's spelling without its grid.
std::string NameWithoutGrid(const Rule& rule);
// One rule can have two names, and one name can stand for a rule file that has since been edited.
inline bool AreSameInNameAndEffect(const Rule& a, const Rule& b) {
  return a.ToString() == b.ToString() && a == b && a.file_text() == b.file_text();
}
// Whether live cells evolve alike under both, leaving aside marks and grids.
bool HaveSameBase(const Rule& a, const Rule& b);

// How to read a rule that is typed for a pattern in `present`, whose file is `path`, if it has one.
// A rule file that came with the pattern is still found.
RuleOptions OptionsForTypedRule(const Rule& present, const std::filesystem::path& path,
                                const std::stop_token& stop);
// Reads it so. The present rule's own name, entered again, takes up any change to a rule file that
// is beside the pattern or in the user's folders.
absl::StatusOr<Rule> ParseTypedRule(std::string_view text, const Rule& present,
                                    const std::filesystem::path& path, const std::stop_token& stop);

// The rules that a user can choose without knowing how they are written.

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
