#include <algorithm>

#include "base/platform.h"
#include "base/windows/win32.h"

namespace lifescope::platform {
namespace {

std::filesystem::path FolderInVariable(const wchar_t* name) {
  return TextFrom(
      [name](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(name, buffer, size); });
}

// Golly has no installer, but this is where people who share a machine put it.
std::filesystem::path GollyFolder() { return FolderInVariable(L"ProgramFiles") / "Golly"; }

}  // namespace

std::vector<std::filesystem::path> ExpandWildcards(const std::filesystem::path& name) {
  if (name.filename().native().find_first_of(L"*?") == std::wstring::npos) return {name};
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(name.c_str(), &found);
  std::vector<std::filesystem::path> files;
  if (search == INVALID_HANDLE_VALUE) return files;
  do {
    if ((found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
      files.push_back(name.parent_path() / found.cFileName);
  } while (FindNextFileW(search, &found));
  const bool is_whole = GetLastError() == ERROR_NO_MORE_FILES;
  FindClose(search);
  std::ranges::sort(files);
  if (!is_whole) files.clear();
  return files;
}

std::filesystem::path TemporaryFolder() {
  std::filesystem::path folder = FolderInVariable(L"TMPDIR");
  if (!folder.empty()) return folder;
  return TextFrom([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); });
}

std::filesystem::path UserDataFolder() { return FolderInVariable(L"APPDATA") / "lifescope"; }
std::filesystem::path GollyUserRuleFolder() {
  return FolderInVariable(L"APPDATA") / "Golly" / "Rules";
}
std::filesystem::path GollyInstalledRuleFolder() { return GollyFolder() / "Rules"; }
std::vector<std::filesystem::path> GollyPatternFolders() { return {GollyFolder() / "Patterns"}; }

}  // namespace lifescope::platform
