#pragma once

// What the files of this folder share. Its build defines NOMINMAX and WIN32_LEAN_AND_MEAN.

#include <windows.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lifescope::platform {

// What cannot be converted becomes U+FFFD.
std::string ToUtf8(std::wstring_view text);
std::wstring ToUtf16(std::string_view text);

// As in "cannot open: Access is denied", in the user's language.
absl::Status SystemError(std::string_view action, DWORD error = GetLastError());
inline absl::Status CannotWrite(DWORD error = GetLastError()) {
  return SystemError("cannot write", error);
}

// For the many calls that fill a buffer and return its length, or else the size that they need.
// Empty if the call fails.
template <typename Call>
std::wstring TextFrom(Call call) {
  std::wstring text(MAX_PATH, L'\0');
  while (true) {
    const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = length < text.size();
    text.resize(length);
    if (fits) return text;
  }
}

// The absolute path with the prefix that lifts the limit on its length, or a device's own name if
// that was given in full. A name such as CON.rle, which would also open a device, is refused.
absl::StatusOr<std::wstring> SystemPath(const std::filesystem::path& path);
inline bool IsDevice(std::wstring_view system_path) { return system_path.starts_with(LR"(\\.\)"); }

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
// Makes a file with a fresh name in a folder, and sets `path` to it. Unless `owner_only`, it has
// the rights that the folder gives. It fails as CreateFileW does.
HANDLE CreateFreshFile(const std::wstring& folder, bool owner_only, DWORD flags,
                       std::wstring& path);

}  // namespace lifescope::platform
