#include "base/windows/win32.h"

#include <sddl.h>

#include <array>
#include <random>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/path_text.h"

namespace lifescope {

std::string PathToUtf8(const std::filesystem::path& path) {
  return platform::ToUtf8(path.native());
}
std::filesystem::path PathFromUtf8(std::string_view text) { return platform::ToUtf16(text); }

namespace platform {
namespace {

// The file's owner may be a group, as when an administrator runs the program, so this names the
// user.
std::wstring RightsOfUserAlone() {
  HANDLE token = nullptr;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return {};
  const absl::Cleanup close = [token] { CloseHandle(token); };
  struct {
    TOKEN_USER user;
    std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
  } facts{};
  DWORD size = 0;
  wchar_t* user = nullptr;
  if (!GetTokenInformation(token, TokenUser, &facts, sizeof(facts), &size) ||
      !ConvertSidToStringSidW(facts.user.User.Sid, &user))
    return {};
  const absl::Cleanup free = [user] { LocalFree(user); };
  // P keeps out what the folder would pass down.
  return L"D:P(A;;FA;;;" + std::wstring(user) + L")";
}

}  // namespace

std::string ToUtf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

std::wstring ToUtf16(std::string_view text) {
  std::wstring units(text.size(), L'\0');
  units.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   units.data(), static_cast<int>(units.size())));
  return units;
}

absl::Status SystemError(std::string_view action, DWORD error) {
  std::wstring cause(1024, L'\0');
  cause.resize(FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
      nullptr, error, 0, cause.data(), static_cast<DWORD>(cause.size()), nullptr));
  cause.erase(cause.find_last_not_of(L". \r\n") + 1);
  if (error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION)
    cause = L"another program has locked the file";
  const std::string message =
      std::string(action) + ": " + (cause.empty() ? absl::StrCat("error ", error) : ToUtf8(cause));
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
    return absl::NotFoundError(message);
  return error == ERROR_ACCESS_DENIED ? absl::PermissionDeniedError(message)
                                      : absl::UnavailableError(message);
}

absl::StatusOr<std::wstring> SystemPath(const std::filesystem::path& path) {
  const std::wstring full = TextFrom([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, buffer, nullptr);
  });
  if (full.empty()) return SystemError("cannot open");
  if (IsDevice(full) && !IsDevice(path.native()))
    return absl::InvalidArgumentError("Windows keeps this name for a device");
  if (IsDevice(full) || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

HANDLE CreateFreshFile(const std::wstring& folder, bool owner_only, DWORD flags,
                       std::wstring& path) {
  path = folder + (folder.ends_with(L'\\') ? L"" : L"\\") +
         ToUtf16(absl::StrCat(".lifescope-", absl::Hex(std::random_device()()), ".tmp"));
  SECURITY_ATTRIBUTES security{sizeof(security), nullptr, FALSE};
  if (owner_only) {
    const std::wstring rights = RightsOfUserAlone();
    if (rights.empty() ||
        !ConvertStringSecurityDescriptorToSecurityDescriptorW(
            rights.c_str(), SDDL_REVISION_1, &security.lpSecurityDescriptor, nullptr))
      return INVALID_HANDLE_VALUE;
  }
  // Its maker gets whatever access it asks for.
  HANDLE file = CreateFileW(
      path.c_str(),
      GENERIC_READ | GENERIC_WRITE | DELETE | (owner_only ? WRITE_DAC | WRITE_OWNER : 0),
      FILE_SHARE_DELETE, &security, CREATE_NEW, flags, nullptr);
  const DWORD error = GetLastError();
  LocalFree(security.lpSecurityDescriptor);
  SetLastError(error);
  return file;
}

}  // namespace platform
}  // namespace lifescope
