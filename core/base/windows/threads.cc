#include <process.h>

#include <cstdlib>
#include <mutex>

#include "base/platform.h"
#include "base/portable.h"
#include "base/windows/win32.h"

namespace lifescope::platform {
namespace {

struct SignalWatch {
  std::mutex mutex;
  std::function<void(Signal)> handle;
};
// The system gives its handler no argument of ours. This lasts as long as the process.
SignalWatch* signal_watch = nullptr;

// Each event comes on a new thread.
BOOL WINAPI HandleConsoleEvent(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  {
    const std::lock_guard lock(signal_watch->mutex);
    signal_watch->handle(is_key ? Signal::kInterrupt : Signal::kHangUp);
  }
  // When the console closes, the process is ended as soon as this returns, or else in five seconds.
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

struct Thread::Running {
  ~Running() {
    if (thread == nullptr) return;
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  }

  std::function<void()> work;
  HANDLE thread = nullptr;
};

absl::StatusOr<Thread> Thread::Start(std::function<void()> work, size_t stack_bytes) {
  auto running = std::make_unique<Running>();
  running->work = std::move(work);
  const auto run = [](void* function) -> unsigned {
    (*static_cast<std::function<void()>*>(function))();
    return 0;
  };
  // Without the flag, the whole stack would count as memory in use.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how it returns a handle.
  running->thread = reinterpret_cast<HANDLE>(
      _beginthreadex(nullptr, static_cast<unsigned>(stack_bytes), run, &running->work,
                     STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (running->thread == nullptr) return ThreadRefused();
  return Thread(std::move(running));
}

Thread::Thread(std::unique_ptr<Running> running) : running_(std::move(running)) {}
Thread::Thread(Thread&& other) noexcept = default;
Thread& Thread::operator=(Thread&& other) noexcept = default;
Thread::~Thread() = default;

uintptr_t StackEnd() {
  // Windows keeps the last pages to report an overflow with.
  constexpr uintptr_t kGuardBytes = uintptr_t{64} << 10;
  ULONG_PTR lowest = 0;
  ULONG_PTR highest = 0;
  GetCurrentThreadStackLimits(&lowest, &highest);
  return lowest + kGuardBytes;
}

// GetThreadTimes goes in ticks of 16 ms, which is longer than most of what is timed.
std::chrono::duration<double> ThreadTime() { return Clock::now().time_since_epoch(); }

void LowerThreadPriority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST); }

absl::Status WatchSignals(std::function<void(Signal)> handle) {
  signal_watch = new SignalWatch{{}, std::move(handle)};
  return SetConsoleCtrlHandler(&HandleConsoleEvent, TRUE) ? absl::OkStatus()
                                                          : SystemError("cannot watch for Ctrl+C");
}

// A batch file stops only if its command ends with this status.
void DieOf(Signal /*signal*/) {
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  std::abort();
}

}  // namespace lifescope::platform
