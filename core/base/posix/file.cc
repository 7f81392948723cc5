#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <string>

#include "base/platform.h"
#include "base/portable.h"
#include "base/posix/errors.h"
#include "base/status.h"

namespace lifescope::platform {
namespace {

// An error or a closed end counts as ready, so that the read or write which follows reports it.
bool BecomesReady(int descriptor, short events, int milliseconds) {
  pollfd request{descriptor, events, 0};
  return poll(&request, 1, milliseconds) > 0;
}

bool ShouldRetry() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

std::filesystem::path TemporaryFolder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

File File::StandardInput() { return {STDIN_FILENO, /*owned=*/false}; }
File File::StandardOutput() { return {STDOUT_FILENO, /*owned=*/false}; }
File File::StandardError() { return {STDERR_FILENO, /*owned=*/false}; }

absl::StatusOr<File> File::OpenToRead(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (descriptor < 0) return SystemError("cannot open");
  return File(descriptor, /*owned=*/true);
}

absl::StatusOr<File> File::CreateTemporary() {
  const std::string folder = TemporaryFolder();
  std::string name = folder + "/.lifescope-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (const int error = errno; descriptor < 0) {
    return WithPlace(SystemError("cannot make a temporary file", error), folder);
  }
  unlink(name.c_str());
  return File(descriptor, /*owned=*/true);
}

File::~File() {
  if (owned_) close(handle_);
}

std::optional<uint64_t> File::Size() const {
  struct stat facts {};
  if (fstat(handle_, &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return facts.st_size;
}

std::optional<int> File::TerminalColumns() const {
  if (isatty(handle_) == 0) return std::nullopt;
  winsize size{};
  return ioctl(handle_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

absl::StatusOr<size_t> File::Read(std::span<char> buffer, const Interrupt& interrupt) const {
  while (true) {
    RETURN_IF_ERROR(interrupt.Check());
    if (!BecomesReady(handle_, POLLIN, kPollMilliseconds)) continue;
    const ssize_t count = read(handle_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (!ShouldRetry()) return SystemError("cannot read");
  }
}

absl::Status File::Write(std::string_view bytes, const Interrupt& give_up) {
  for (Stopwatch stalled; !bytes.empty();) {
    if (!regular_ && !BecomesReady(handle_, POLLOUT, given_up_ ? 0 : kPollMilliseconds)) {
      if (!given_up_ && stalled.Elapsed() < kPatienceWithReader) continue;
      absl::Status status = give_up.Check();
      given_up_ = !status.ok();
      if (given_up_) return status;
      continue;
    }
    // A pipe that is ready has room for PIPE_BUF bytes. Writing more could block.
    const size_t size = regular_ ? bytes.size() : std::min<size_t>(bytes.size(), PIPE_BUF);
    const ssize_t count = write(handle_, bytes.data(), size);
    if (count < 0 && !ShouldRetry()) return CannotWrite();
    if (count <= 0) continue;
    bytes.remove_prefix(count);
    stalled = {};
  }
  return absl::OkStatus();
}

absl::StatusOr<size_t> File::ReadAt(uint64_t offset, std::span<char> buffer) const {
  size_t done = 0;
  while (done < buffer.size()) {
    const ssize_t count =
        pread(handle_, &buffer[done], buffer.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && !ShouldRetry()) return SystemError("cannot read");
    done += std::max<ssize_t>(count, 0);
  }
  return done;
}

absl::Status File::WriteAt(uint64_t offset, std::string_view bytes) const {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(handle_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && !ShouldRetry()) return CannotWrite();
    done += std::max<ssize_t>(count, 0);
  }
  return absl::OkStatus();
}

}  // namespace lifescope::platform
