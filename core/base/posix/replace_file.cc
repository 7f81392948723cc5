#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

#include <random>
#include <string>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/platform.h"
#include "base/portable.h"
#include "base/posix/errors.h"
#include "base/status.h"

namespace lifescope::platform {
namespace {

namespace fs = std::filesystem;

// The file that a path leads to, which need not exist.
struct Target {
  fs::path path;
  fs::path folder;
  bool folder_is_writable = false;
  std::optional<struct stat> old;
};

absl::StatusOr<Target> FindTarget(const fs::path& path) {
  Target target{path};
  if (struct stat facts{}; stat(path.c_str(), &facts) == 0) {
    if (S_ISDIR(facts.st_mode)) return CannotWrite(EISDIR);
    // Renaming would get round a read-only file, which its owner does not want.
    if (access(path.c_str(), W_OK) != 0) return CannotWrite();
    target.old = facts;
    if (!S_ISREG(facts.st_mode)) return target;
  } else if (errno != ENOENT) {
    return CannotWrite();  // Such as a name that is too long, or a loop of links.
  }
  std::error_code error;
  for (int depth = 0; depth < 40 && is_symlink(target.path, error); ++depth) {
    target.path = target.path.parent_path() / read_symlink(target.path, error);
  }
  target.folder = target.path.has_parent_path() ? target.path.parent_path() : ".";
  target.folder_is_writable = access(target.folder.c_str(), W_OK | X_OK) == 0;
  if (!target.folder_is_writable && !target.old) return CannotWrite();
  return target;
}

// A new file takes on its folder's default access control list. Mode 600 masks that list, but a
// wider mode would bring it into force.
void MakeOwnerOnly(int descriptor) {
#ifdef __linux__
  fremovexattr(descriptor, "system.posix_acl_access");
#endif
  fchmod(descriptor, 0600);  // It fails where there are no permissions.
}

// The new content of a file, on its way there. Where the system allows, it has no name until it is
// complete, so that a kill in mid-save leaves nothing behind.
class Draft {
 public:
  Draft() = default;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (named_) unlink(path_.c_str());
  }

  absl::Status Create(const fs::path& folder, bool owner_only) {
    const mode_t mode = owner_only ? 0600 : 0666;
    path_ = folder / absl::StrCat(".lifescope-", absl::Hex(std::random_device()()), ".tmp");
    int descriptor = -1;
#ifdef O_TMPFILE
    if (access(kOpenFiles, X_OK) == 0) {
      descriptor = open(folder.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, mode);
    }
#endif
    if (descriptor < 0) {
      descriptor = open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (descriptor < 0) return CannotWrite();
      named_ = true;
    }
    file_.emplace(descriptor, /*owned=*/true);
    if (owner_only) MakeOwnerOnly(descriptor);
    return absl::OkStatus();
  }

  // Puts the content on the disk, under path().
  absl::Status Complete() {
    const std::string self = absl::StrCat(kOpenFiles, file_->handle());
    if (fsync(file_->handle()) != 0 || (!named_ && linkat(AT_FDCWD, self.c_str(), AT_FDCWD,
                                                          path_.c_str(), AT_SYMLINK_FOLLOW) != 0)) {
      return CannotWrite();
    }
    named_ = true;
    return absl::OkStatus();
  }

  void Keep() { named_ = false; }
  const fs::path& path() const { return path_; }
  File& file() { return *file_; }

 private:
  static constexpr const char* kOpenFiles = "/proc/self/fd/";

  fs::path path_;
  std::optional<File> file_;
  bool named_ = false;
};

// Access control lists and a file manager's tags are kept in these. Returns whether the lists
// were copied: without its list, a file's mode gives its group all that any entry allowed.
bool CopyExtendedAttributes([[maybe_unused]] const fs::path& from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr size_t kLongest = size_t{64} << 10;
  std::string names(kLongest, '\0');
  names.resize(std::max<ssize_t>(listxattr(from.c_str(), names.data(), names.size()), 0));
  std::string value(kLongest, '\0');
  // Each name is followed by a NUL, so it is a C string where it stands.
  for (const auto name : absl::StrSplit(names, '\0', absl::SkipEmpty())) {
    const ssize_t size = getxattr(from.c_str(), name.data(), value.data(), value.size());
    const bool copied = size >= 0 && fsetxattr(to, name.data(), value.data(), size, 0) == 0;
    if (!copied && absl::StartsWith(name, "system.")) return false;
  }
#elif defined(__APPLE__)
  const absl::StatusOr<File> old = File::OpenToRead(from);
  if (!old.ok() || fcopyfile(old->handle(), to, nullptr, COPYFILE_ACL | COPYFILE_XATTR) != 0)
    return false;
#endif
  return true;
}

// Gives `draft` the old file's owner and permissions. Returns whether a rename would lose nothing.
bool TakeOnIdentity(const Target& target, const File& draft) {
  const struct stat& old = *target.old;
  if (!target.folder_is_writable || old.st_nlink > 1 ||
      fchown(draft.handle(), old.st_uid, old.st_gid) != 0 ||
      !CopyExtendedAttributes(target.path, draft.handle())) {
    return false;
  }
  fchmod(draft.handle(), old.st_mode & 07777);  // It fails where there are no permissions.
  return true;
}

// Returns the error, or 0.
int ClaimSpace(const File& file, off_t bytes) {
#ifdef __APPLE__
  fstore_t more{F_ALLOCATEALL, F_PEOFPOSMODE, 0,
                bytes - static_cast<off_t>(file.Size().value_or(0)), 0};
  return more.fst_length <= 0 || fcntl(file.handle(), F_PREALLOCATE, &more) == 0 ? 0 : errno;
#else
  return posix_fallocate(file.handle(), 0, bytes);
#endif
}

absl::Status Overwrite(const Target& target, Draft& draft) {
  std::string buffer(size_t{1} << 20, '\0');
  const int descriptor = open(target.path.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return CannotWrite();
  const File file(descriptor, /*owned=*/true);
  // Claiming the space first finds a full disk while the old content is still whole.
  const auto size = static_cast<off_t>(draft.file().Size().value_or(0));
  const int error = ClaimSpace(file, size);
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
    return CannotWrite(ftruncate(descriptor, target.old->st_size) == 0 ? error : errno);
  }
  absl::Status status = CopyContent(draft.file(), file, buffer);
  if (status.ok() && (ftruncate(descriptor, size) != 0 || fsync(descriptor) != 0))
    status = CannotWrite();
  if (status.ok()) return status;
  draft.Keep();
  return WithPlaceOfContent(status, draft.path());
}

absl::Status WriteToStream(const fs::path& path, const Interrupt& give_up, Writer write) {
  // A named pipe refuses with ENXIO until it has a reader. A blocking open could not be stopped.
  const Stopwatch waited;
  int descriptor = -1;
  while ((descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)) < 0) {
    const int error = errno;
    if (std::error_code ignored; error != ENXIO || !is_fifo(path, ignored)) {
      return CannotWrite(error);
    }
    if (waited.Elapsed() > kPatienceWithReader) RETURN_IF_ERROR(give_up.Check());
    std::this_thread::sleep_for(std::chrono::milliseconds(kPollMilliseconds));
  }
  File file(descriptor, /*owned=*/true);
  return write([&](std::string_view bytes) { return file.Write(bytes, give_up); });
}

// A rename survives a power cut only once its folder is synced.
void SyncFolder(const fs::path& folder) {
  if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
    fsync(descriptor);
    close(descriptor);
  }
}

}  // namespace

absl::Status CheckReplaceable(const fs::path& path) {
  ASSIGN_OR_RETURN(const Target target, FindTarget(path));
  if (target.old && !S_ISREG(target.old->st_mode)) return absl::OkStatus();
  // Some folders, such as those of /proc, pass every check of permissions and take no file.
  return Draft().Create(target.folder_is_writable ? target.folder : TemporaryFolder(),
                        /*owner_only=*/true);
}

absl::Status WriteWholeFile(const fs::path& path, const Interrupt& give_up, Writer write,
                            bool owner_only) {
  ASSIGN_OR_RETURN(const Target target, FindTarget(path));
  if (target.old && !S_ISREG(target.old->st_mode)) return WriteToStream(path, give_up, write);

  Draft draft;
  RETURN_IF_ERROR(draft.Create(target.folder_is_writable ? target.folder : TemporaryFolder(),
                               owner_only || target.old));
  RETURN_IF_ERROR(write([&](std::string_view bytes) { return draft.file().Write(bytes); }));
  const bool may_rename = !target.old || TakeOnIdentity(target, draft.file());
  RETURN_IF_ERROR(draft.Complete());
  if (may_rename && rename(draft.path().c_str(), target.path.c_str()) == 0) {
    SyncFolder(target.folder);
    return absl::OkStatus();
  }
  // Nothing can be renamed over a mount point, or over another user's file in a sticky folder.
  return target.old ? Overwrite(target, draft) : CannotWrite();
}

}  // namespace lifescope::platform
