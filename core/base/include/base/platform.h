#pragma once

// All that Lifescope asks of the operating system beyond standard C++. base/posix/ and
// base/windows/ implement it, and `./dev lint` keeps system headers out of every other folder.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/interrupt.h"

namespace lifescope::platform {

// Memory. Every range starts on a page boundary.

size_t PageSize();
// Sets aside addresses, which cannot be used until they are committed. Null if the system refuses.
void* ReserveAddresses(size_t bytes);
void FreeAddresses(void* start, size_t bytes);
// Makes pages usable. They read as zeros, and take memory only once they are written.
bool CommitPages(void* start, size_t bytes);
// Gives committed pages their memory now, so that a later write need not wait for it.
void PrefaultPages(void* start, size_t bytes);
// Gives the memory of committed pages back. They read as zeros again, but not while this is at
// work.
void DiscardPages(void* start, size_t bytes);
void AllowHugePages(void* start, size_t bytes, bool allowed);
// Gives back the memory that `delete` has freed.
void TrimHeap();

// What this process may use, after any limits on it or on its container.
struct Limits {
  size_t memory_bytes;
  std::optional<size_t> free_address_bytes;  // Empty if addresses are not limited.
  int cores;
};
// Tests pass a `root` that stands for the root of the file system.
Limits ProcessLimits(const std::filesystem::path& root = "/");

// Threads.

// A thread whose stack has the size that we choose. The default size varies from 512 KiB to
// whatever `ulimit -s` says.
class Thread {
 public:
  // Enough for the deepest Hashlife recursion several times over.
  static constexpr size_t kStackBytes = size_t{16} << 20;

  // `work` must not throw. Fails with ResourceExhausted if the system refuses.
  static absl::StatusOr<Thread> Start(std::function<void()> work, size_t stack_bytes = kStackBytes);

  Thread(Thread&& other) noexcept;
  Thread& operator=(Thread&& other) noexcept;
  // Waits for the work to end.
  ~Thread();

 private:
  struct Running;
  explicit Thread(std::unique_ptr<Running> running);

  std::unique_ptr<Running> running_;
};

// Calls `work` with at least `bytes` of stack, which must not exceed Thread::kStackBytes. If the
// calling thread has less than that left, it waits while a new thread does the work.
absl::Status WithStack(size_t bytes, absl::FunctionRef<absl::Status()> work);

// How long the calling thread has been on a processor, from some moment of its own. Where that is
// known only roughly, it is the time that has passed.
std::chrono::duration<double> ThreadTime();

// Lets other threads go before the calling one.
void LowerThreadPriority();

// Signals.

enum class Signal {
  kInterrupt,
  kTerminate,
  // The terminal has gone, the processor time is up, or a batch system is about to end the job.
  kHangUp,
  kTimeUp,
  kUser1,
  kUser2,
};

// From now on those signals do not end the process: `handle` is called for each, on a thread of its
// own. One that is being ignored, as under nohup or in a script's background job, stays ignored. A
// closed pipe and a limit on file size become failed writes. Call it once, before any other thread
// starts.
absl::Status WatchSignals(std::function<void(Signal)> handle);

// Ends the process as the signal would have, with no core dump. A shell leaves a loop only if its
// command died of Ctrl+C, whatever status that exits with.
[[noreturn]] void DieOf(Signal signal);

// Shows the last words of a program with a window, on a system that gives it no standard error.
void ShowLastWords(std::string_view text);

// Files. A failure's message gives the cause but not the name. A full disk is Unavailable, because
// ResourceExhausted always means memory.

// An open file, pipe or terminal.
class File {
 public:
#ifdef _WIN32
  using Handle = void*;
#else
  using Handle = int;
#endif

  static File StandardInput();
  static File StandardOutput();
  static File StandardError();
  // Returns at once, even for a named pipe that has no writer yet.
  static absl::StatusOr<File> OpenToRead(const std::filesystem::path& path);
  // A nameless file in TemporaryFolder(), which no other user can open. Closing it deletes it.
  static absl::StatusOr<File> CreateTemporary();

  File(Handle handle, bool owned);
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  Handle handle() const { return handle_; }
  // Empty for anything but a regular file.
  std::optional<uint64_t> Size() const;
  // Empty for anything but a terminal.
  std::optional<int> TerminalColumns() const;

  // Waits for some bytes and returns their count, which is 0 at the end.
  absl::StatusOr<size_t> Read(std::span<char> buffer, const Interrupt& interrupt) const;
  // Writes all of `bytes`. It heeds `give_up` only once the other end has taken nothing for half a
  // second, so last words still get out after a stop. Having given up, it never waits again.
  absl::Status Write(std::string_view bytes, const Interrupt& give_up = {});

  // For regular files. ReadAt returns less than a full buffer only at the end.
  absl::StatusOr<size_t> ReadAt(uint64_t offset, std::span<char> buffer) const;
  absl::Status WriteAt(uint64_t offset, std::string_view bytes) const;

 private:
  Handle handle_;
  bool owned_;
  bool regular_;
  bool given_up_ = false;
};

// The files that a name with * or ? in its last part stands for, on a system whose shell leaves
// that to the program. Otherwise it gives the name itself.
std::vector<std::filesystem::path> ExpandWildcards(const std::filesystem::path& name);

// The folder that TMPDIR names, or else the system's.
std::filesystem::path TemporaryFolder();
// Where the user keeps files for Lifescope, and where Golly would keep its rule files and its
// patterns. They need not exist.
std::filesystem::path UserDataFolder();
std::filesystem::path GollyUserRuleFolder();
std::filesystem::path GollyInstalledRuleFolder();
std::vector<std::filesystem::path> GollyPatternFolders();

using ByteSink = std::function<absl::Status(std::string_view)>;

// Creates or replaces `path` with what `write` puts into the sink. If that fails, an older file is
// untouched. Symbolic links are followed, and the owner, permissions, access control list and hard
// links are kept. With `owner_only`, only its owner can use a file that did not exist.
//
// The new file takes the old one's place in one step, so even a crash leaves one or the other.
// Where that is impossible or would change the owner or split links, the finished content is copied
// over the old file instead. A crash during that copy leaves the content in a `.lifescope-*.tmp`
// file.
//
// A pipe or a device is simply written to, and `give_up` is as for File::Write.
absl::Status WriteWholeFile(const std::filesystem::path& path, const Interrupt& give_up,
                            absl::FunctionRef<absl::Status(const ByteSink&)> write,
                            bool owner_only = false);

// Whether WriteWholeFile could start, so that long work need not end in a failed save.
absl::Status CheckReplaceable(const std::filesystem::path& path);

}  // namespace lifescope::platform
