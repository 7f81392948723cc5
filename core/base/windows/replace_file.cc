// The system's own ReplaceFileW works in several steps, and can fail with neither file under the
// name. So this gives the draft the old file's rights itself, and then renames it in one step.

#include <cstring>
#include <vector>

#include "base/path_text.h"
#include "base/platform.h"
#include "base/portable.h"
#include "base/status.h"
#include "base/windows/win32.h"
// This must follow windows.h.
#include <aclapi.h>

namespace lifescope::platform {
namespace {

constexpr SECURITY_INFORMATION kRights =
    OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;

struct Rights {
  explicit Rights(const File& file) {
    GetSecurityInfo(file.handle(), SE_FILE_OBJECT, kRights, &owner, &group, &list, nullptr,
                    &descriptor);
  }
  Rights(const Rights&) = delete;
  Rights& operator=(const Rights&) = delete;
  ~Rights() { LocalFree(descriptor); }

  std::vector<std::string_view> Entries() const {
    std::vector<std::string_view> entries;
    for (void* entry = nullptr; GetAce(list, static_cast<DWORD>(entries.size()), &entry);)
      entries.emplace_back(static_cast<char*>(entry), static_cast<ACE_HEADER*>(entry)->AceSize);
    return entries;
  }

  PSID owner = nullptr;
  PSID group = nullptr;
  PACL list = nullptr;  // Null if it cannot be read.
  PSECURITY_DESCRIPTOR descriptor = nullptr;
};

// It fails too if the folder passes down other rights than the old file had.
bool CopyRights(const File& from, const File& to) {
  const Rights old(from);
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  DWORD revision = 0;
  if (old.list == nullptr || !GetSecurityDescriptorControl(old.descriptor, &control, &revision))
    return false;
  const SECURITY_INFORMATION inheritance = (control & SE_DACL_PROTECTED) != 0
                                               ? PROTECTED_DACL_SECURITY_INFORMATION
                                               : UNPROTECTED_DACL_SECURITY_INFORMATION;
  if (SetSecurityInfo(to.handle(), SE_FILE_OBJECT, kRights | inheritance, old.owner, old.group,
                      old.list, nullptr) != ERROR_SUCCESS)
    return false;
  const Rights copy(to);
  return copy.list != nullptr && copy.Entries() == old.Entries();
}

// The file that a path leads to, which need not exist.
struct Target {
  std::wstring folder() const { return path.substr(0, path.rfind(L'\\') + 1); }

  std::wstring path;
  std::optional<File> old = {};           // Open for writing.
  BY_HANDLE_FILE_INFORMATION facts = {};  // Zeros if a server does not say.
};

absl::StatusOr<Target> FindTarget(const std::filesystem::path& path) {
  Target target;
  ASSIGN_OR_RETURN(target.path, SystemPath(path));
  if (IsDevice(target.path)) return target;
  // std::filesystem cannot see a longer one, so our callers could not tell what they would replace.
  if (target.path.size() - std::wstring_view(LR"(\\?\)").size() >= MAX_PATH)
    return absl::InvalidArgumentError(
        "cannot write: the path is too long; the limit is 259 characters");
  if (path.filename().native().find(L':') != std::wstring::npos)
    return CannotWrite(ERROR_INVALID_NAME);  // It would be a hidden stream of another file.
  // Renaming would get round a read-only file, which its owner does not want.
  const DWORD attributes = GetFileAttributesW(target.path.c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return absl::UnavailableError("cannot write: it is a folder");
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
    return absl::PermissionDeniedError("cannot write: the file is read-only");
  HANDLE old = CreateFileW(target.path.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, kShareAll,
                           nullptr, OPEN_EXISTING, 0, nullptr);
  if (old == INVALID_HANDLE_VALUE) {
    if (GetLastError() != ERROR_FILE_NOT_FOUND) return CannotWrite();
    if (attributes != INVALID_FILE_ATTRIBUTES)
      return absl::NotFoundError("cannot write: it is a link to a file that is not there");
    return target;
  }
  target.old.emplace(old, /*owned=*/true);
  if (!GetFileInformationByHandle(old, &target.facts)) target.facts = {};
  // This follows symbolic links. Some drives cannot answer it, and those have none.
  const std::wstring final_path = TextFrom([old](wchar_t* buffer, DWORD size) {
    return GetFinalPathNameByHandleW(old, buffer, size, FILE_NAME_OPENED);
  });
  if (!final_path.empty()) target.path = final_path;
  return target;
}

// The new content of a file, on its way there. Until it is complete, the system deletes it when it
// is closed, so that a kill in mid-save leaves nothing behind.
class Draft {
 public:
  // It is beside the target, unless that exists in a folder which takes no other file.
  absl::Status Create(const Target& target, bool owner_only) {
    const DWORD secrecy = target.facts.dwFileAttributes & FILE_ATTRIBUTE_ENCRYPTED;
    HANDLE file = CreateFreshFile(target.folder(), owner_only, secrecy, path_);
    is_beside_ = file != INVALID_HANDLE_VALUE;
    if (!is_beside_ && target.old && GetLastError() == ERROR_ACCESS_DENIED) {
      ASSIGN_OR_RETURN(const std::wstring temporary, SystemPath(TemporaryFolder()));
      file = CreateFreshFile(temporary, owner_only, secrecy, path_);
    }
    if (file == INVALID_HANDLE_VALUE) return CannotWrite();
    file_.emplace(file, /*owned=*/true);
    SetDoomed(true);
    return absl::OkStatus();
  }

  bool SetDoomed(bool doomed) {
    FILE_DISPOSITION_INFO disposition{doomed};
    return SetFileInformationByHandle(file_->handle(), FileDispositionInfo, &disposition,
                                      sizeof(disposition));
  }

  // Gives it the old file's owner, rights and attributes. Returns whether a rename would lose
  // nothing.
  bool TakeOnIdentity(const Target& target) {
    const BY_HANDLE_FILE_INFORMATION& old = target.facts;
    if (!is_beside_ || old.nNumberOfLinks != 1 ||
        (old.dwFileAttributes & FILE_ATTRIBUTE_ENCRYPTED) != 0)
      return false;
    DWORD abilities = FILE_PERSISTENT_ACLS;
    GetVolumeInformationByHandleW(file_->handle(), nullptr, 0, nullptr, nullptr, &abilities,
                                  nullptr, 0);
    if ((abilities & FILE_PERSISTENT_ACLS) != 0 && !CopyRights(*target.old, *file_)) return false;
    FILE_BASIC_INFO basics{};
    basics.CreationTime.LowPart = old.ftCreationTime.dwLowDateTime;
    basics.CreationTime.HighPart = static_cast<LONG>(old.ftCreationTime.dwHighDateTime);
    basics.FileAttributes = FILE_ATTRIBUTE_ARCHIVE |
                            (old.dwFileAttributes & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM |
                                                     FILE_ATTRIBUTE_NOT_CONTENT_INDEXED));
    SetFileInformationByHandle(file_->handle(), FileBasicInfo, &basics, sizeof(basics));
    return true;
  }

  const std::wstring& path() const { return path_; }
  File& file() { return *file_; }

 private:
  std::wstring path_;
  std::optional<File> file_;
  bool is_beside_ = false;
};

bool SetLength(const File& file, uint64_t bytes) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(bytes);
  return SetFileInformationByHandle(file.handle(), FileEndOfFileInfo, &end, sizeof(end));
}

absl::Status Overwrite(const Target& target, Draft& draft) {
  std::string buffer(size_t{1} << 20, '\0');
  // Over a network, a write can be denied to a handle that may not also read.
  HANDLE handle = CreateFileW(target.path.c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, nullptr,
                              OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return CannotWrite();
  const File file(handle, /*owned=*/true);
  // These find a locked part, and a full disk, while the old content is still whole.
  OVERLAPPED start{};
  const uint64_t size = draft.file().Size().value_or(0);
  if (!LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, MAXDWORD,
                  MAXDWORD, &start) ||
      (size > file.Size().value_or(size) && !SetLength(file, size)))
    return CannotWrite();
  draft.SetDoomed(false);
  absl::Status status = CopyContent(draft.file(), file, buffer);
  if (status.ok() && !(SetLength(file, size) && FlushFileBuffers(handle))) status = CannotWrite();
  UnlockFileEx(handle, 0, MAXDWORD, MAXDWORD, &start);
  if (!status.ok()) return WithPlaceOfContent(status, draft.path());
  draft.SetDoomed(true);
  return status;
}

// MoveFileExW would open the draft again, in a mode of sharing that is not documented.
bool Rename(Draft& draft, const std::wstring& to) {
  const size_t name_bytes = to.size() * sizeof(wchar_t);
  std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + name_bytes);
  auto* request = new (bytes.data()) FILE_RENAME_INFO{};
  request->ReplaceIfExists = TRUE;
  request->FileNameLength = static_cast<DWORD>(name_bytes);
  std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileName)], to.c_str(),
              name_bytes + sizeof(wchar_t));
  if (!draft.SetDoomed(false)) return false;
  // A virus scanner or an indexer often holds a file for a moment.
  for (DWORD pause = 10; !SetFileInformationByHandle(draft.file().handle(), FileRenameInfo, request,
                                                     static_cast<DWORD>(bytes.size()));
       pause *= 2) {
    if (pause > 320 ||
        (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION))
      return false;
    Sleep(pause);
  }
  FlushFileBuffers(draft.file().handle());
  return true;
}

absl::Status WriteToDevice(const std::wstring& name, const Interrupt& give_up, Writer write) {
  HANDLE handle =
      CreateFileW(name.c_str(), GENERIC_WRITE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return CannotWrite();
  File file(handle, /*owned=*/true);
  // A file can be reached through its drive's device, but would then keep its old tail.
  if (file.Size()) return CannotWrite(ERROR_INVALID_NAME);
  return write([&](std::string_view bytes) { return file.Write(bytes, give_up); });
}

}  // namespace

absl::Status CheckReplaceable(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const Target target, FindTarget(path));
  return IsDevice(target.path) ? absl::OkStatus() : Draft().Create(target, /*owner_only=*/false);
}

absl::Status WriteWholeFile(const std::filesystem::path& path, const Interrupt& give_up,
                            Writer write, bool owner_only) {
  ASSIGN_OR_RETURN(Target target, FindTarget(path));
  if (IsDevice(target.path)) return WriteToDevice(target.path, give_up, write);
  const bool existed = target.old.has_value();
  Draft draft;
  RETURN_IF_ERROR(draft.Create(target, owner_only || existed));
  RETURN_IF_ERROR(write([&](std::string_view bytes) { return draft.file().Write(bytes); }));
  if (!FlushFileBuffers(draft.file().handle())) return CannotWrite();
  const bool may_rename = !existed || draft.TakeOnIdentity(target);
  // Nothing can be renamed over a file that is open, here or in another program.
  target.old.reset();
  if (may_rename && Rename(draft, target.path)) return absl::OkStatus();
  const DWORD error = GetLastError();
  draft.SetDoomed(true);
  return existed ? Overwrite(target, draft) : CannotWrite(error);
}

}  // namespace lifescope::platform
