#include <algorithm>

#include "base/path_text.h"
#include "base/platform.h"
#include "base/portable.h"
#include "base/status.h"
#include "base/windows/win32.h"

namespace lifescope::platform {
namespace {

constexpr size_t kMostBytesAtOnce = size_t{1} << 30;
// So that a slow reader of a pipe is seen to take something.
constexpr size_t kBytesOfPipe = 4096;

// A pipe or a console cannot be asked whether a call would wait. While this lives, it cancels the
// calling thread's call once `patience` has passed and the interrupt has fired.
class Canceller {
 public:
  Canceller(const Interrupt& interrupt, Seconds patience)
      : interrupt_(interrupt),
        patience_(patience),
        thread_(OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId())) {
    if (!CreateTimerQueueTimer(&timer_, nullptr, &Look, this, kPollMilliseconds, kPollMilliseconds,
                               0))
      timer_ = nullptr;
  }
  Canceller(const Canceller&) = delete;
  Canceller& operator=(const Canceller&) = delete;
  ~Canceller() {
    // This waits for any call of Look.
    if (timer_ != nullptr) DeleteTimerQueueTimer(nullptr, timer_, INVALID_HANDLE_VALUE);
    CloseHandle(thread_);
  }

 private:
  static void CALLBACK Look(void* pointer, BOOLEAN /*is_timer*/) {
    const auto& self = *static_cast<const Canceller*>(pointer);
    const auto check = [&] { return self.interrupt_.Check(); };
    if (self.waited_.Elapsed() >= self.patience_ && !CatchingBadAlloc(check).ok())
      CancelSynchronousIo(self.thread_);
  }

  const Interrupt& interrupt_;
  const Seconds patience_;
  const Stopwatch waited_;
  HANDLE thread_;
  HANDLE timer_ = nullptr;
};

OVERLAPPED PlaceAt(uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

DWORD CountUpTo(size_t bytes, size_t most = kMostBytesAtOnce) {
  return static_cast<DWORD>(std::min(bytes, most));
}

// A console would take bytes to be in its own code page.
absl::Status WriteToConsole(HANDLE console, std::string_view bytes) {
  const std::wstring text = ToUtf16(bytes);
  for (std::wstring_view rest = text; !rest.empty();) {
    DWORD count = 0;
    if (!WriteConsoleW(console, rest.data(), CountUpTo(rest.size(), kBytesOfPipe), &count, nullptr))
      return CannotWrite();
    rest.remove_prefix(count);
  }
  return absl::OkStatus();
}

}  // namespace

File File::StandardInput() { return {GetStdHandle(STD_INPUT_HANDLE), /*owned=*/false}; }
File File::StandardOutput() { return {GetStdHandle(STD_OUTPUT_HANDLE), /*owned=*/false}; }
File File::StandardError() { return {GetStdHandle(STD_ERROR_HANDLE), /*owned=*/false}; }

absl::StatusOr<File> File::OpenToRead(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::wstring name, SystemPath(path));
  HANDLE file =
      CreateFileW(name.c_str(), GENERIC_READ, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file != INVALID_HANDLE_VALUE) return File(file, /*owned=*/true);
  const DWORD error = GetLastError();
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return absl::UnavailableError("cannot open: it is a folder");
  return SystemError("cannot open", error);
}

absl::StatusOr<File> File::CreateTemporary() {
  ASSIGN_OR_RETURN(const std::wstring folder, SystemPath(TemporaryFolder()));
  std::wstring name;
  HANDLE file = CreateFreshFile(folder, /*owner_only=*/true,
                                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, name);
  if (file != INVALID_HANDLE_VALUE) return File(file, /*owned=*/true);
  const absl::Status failure = SystemError("cannot make a temporary file");
  return WithPlace(failure, PathToUtf8(TemporaryFolder()));
}

File::~File() {
  if (owned_) CloseHandle(handle_);
}

std::optional<uint64_t> File::Size() const {
  LARGE_INTEGER size{};
  if (GetFileType(handle_) != FILE_TYPE_DISK || !GetFileSizeEx(handle_, &size)) return std::nullopt;
  return size.QuadPart;
}

std::optional<int> File::TerminalColumns() const {
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleMode(handle_, &mode) || !GetConsoleScreenBufferInfo(handle_, &screen))
    return std::nullopt;
  // Whoever asks may go on to erase a line with an escape code.
  SetConsoleMode(handle_, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

absl::StatusOr<size_t> File::Read(std::span<char> buffer, const Interrupt& interrupt) const {
  std::optional<Canceller> canceller;
  if (!regular_) canceller.emplace(interrupt, Seconds(0));
  while (true) {
    RETURN_IF_ERROR(interrupt.Check());
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    const bool done = ReadFile(handle_, buffer.data(), CountUpTo(buffer.size()), &count, nullptr);
    const DWORD error = GetLastError();
    // After Ctrl+C, a console's read succeeds with nothing, and with this error.
    if (count == 0 && error == ERROR_OPERATION_ABORTED) continue;
    // So does a pipe's, with none, if its writer has written nothing and is still there.
    if (count == 0 && done && !buffer.empty() && GetFileType(handle_) == FILE_TYPE_PIPE &&
        PeekNamedPipe(handle_, nullptr, 0, nullptr, nullptr, nullptr))
      continue;
    if (done || error == ERROR_BROKEN_PIPE || error == ERROR_HANDLE_EOF) return count;
    return SystemError("cannot read", error);
  }
}

absl::Status File::Write(std::string_view bytes, const Interrupt& give_up) {
  if (given_up_) return absl::CancelledError("stopped");
  if (DWORD mode = 0; !regular_ && GetConsoleMode(handle_, &mode))
    return WriteToConsole(handle_, bytes);
  for (Stopwatch since_taken; !bytes.empty();) {
    std::optional<Canceller> canceller;
    if (!regular_) canceller.emplace(give_up, kPatienceWithReader);
    DWORD count = 0;
    if (!WriteFile(handle_, bytes.data(),
                   CountUpTo(bytes.size(), regular_ ? kMostBytesAtOnce : kBytesOfPipe), &count,
                   nullptr)) {
      const DWORD error = GetLastError();
      given_up_ = error == ERROR_OPERATION_ABORTED && !give_up.Check().ok();
      return given_up_ ? give_up.Check() : CannotWrite(error);
    }
    bytes.remove_prefix(count);
    if (count != 0) {
      since_taken = {};
      continue;
    }
    // A pipe that is set not to wait takes nothing when it is full.
    given_up_ = since_taken.Elapsed() >= kPatienceWithReader && !give_up.Check().ok();
    if (given_up_) return give_up.Check();
    Sleep(kPollMilliseconds);
  }
  return absl::OkStatus();
}

absl::StatusOr<size_t> File::ReadAt(uint64_t offset, std::span<char> buffer) const {
  size_t done = 0;
  for (DWORD count = 1; count != 0 && done < buffer.size(); done += count) {
    OVERLAPPED place = PlaceAt(offset + done);
    if (!ReadFile(handle_, &buffer[done], CountUpTo(buffer.size() - done), &count, &place) &&
        GetLastError() != ERROR_HANDLE_EOF)
      return SystemError("cannot read");
  }
  return done;
}

absl::Status File::WriteAt(uint64_t offset, std::string_view bytes) const {
  DWORD count = 0;
  for (size_t done = 0; done < bytes.size(); done += count) {
    OVERLAPPED place = PlaceAt(offset + done);
    if (!WriteFile(handle_, &bytes[done], CountUpTo(bytes.size() - done), &count, &place))
      return CannotWrite();
  }
  return absl::OkStatus();
}

}  // namespace lifescope::platform
