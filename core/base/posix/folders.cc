#include <cstdlib>

#include "absl/strings/str_split.h"
#include "base/platform.h"

namespace lifescope::platform {
namespace {

// Empty unless the variable holds an absolute path.
std::filesystem::path FolderInVariable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we never set one.
  return value != nullptr && value[0] == '/' ? value : "";
}

}  // namespace

std::vector<std::filesystem::path> ExpandWildcards(const std::filesystem::path& name) {
  return {name};
}

#ifdef __APPLE__

std::filesystem::path UserDataFolder() {
  return FolderInVariable("HOME") / "Library/Application Support/lifescope";
}

std::filesystem::path GollyUserRuleFolder() {
  return FolderInVariable("HOME") / "Library/Application Support/Golly/Rules";
}
std::filesystem::path GollyInstalledRuleFolder() { return "/Applications/Golly/Rules"; }
std::vector<std::filesystem::path> GollyPatternFolders() {
  return {"/Applications/Golly/Patterns"};
}

#else

std::filesystem::path UserDataFolder() {
  const std::filesystem::path data = FolderInVariable("XDG_DATA_HOME");
  return (data.empty() ? FolderInVariable("HOME") / ".local/share" : data) / "lifescope";
}

std::filesystem::path GollyUserRuleFolder() { return FolderInVariable("HOME") / ".golly/Rules"; }
std::filesystem::path GollyInstalledRuleFolder() { return "/usr/share/golly/Rules"; }

std::vector<std::filesystem::path> GollyPatternFolders() {
  const char* listed = std::getenv("XDG_DATA_DIRS");  // NOLINT(concurrency-mt-unsafe): as above.
  std::vector<std::filesystem::path> folders;
  for (const absl::string_view data :
       absl::StrSplit(listed != nullptr && *listed != 0 ? listed : "/usr/local/share:/usr/share",
                      ':', absl::SkipEmpty()))
    folders.push_back(std::filesystem::path(std::string(data)) / "golly/Patterns");
  return folders;
}

#endif

}  // namespace lifescope::platform
