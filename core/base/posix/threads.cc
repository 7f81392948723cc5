#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "base/platform.h"
#include "base/portable.h"
#include "base/status.h"

namespace lifescope::platform {
namespace {

// In the order of Signal.
constexpr std::array kSignalNumbers = {SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2};

absl::Status StartPosixThread(std::function<void()>& work, size_t stack_bytes, pthread_t& thread) {
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const int error = pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  return error == 0 ? absl::OkStatus() : ThreadRefused();
}

}  // namespace

struct Thread::Running {
  ~Running() {
    if (started) pthread_join(thread, nullptr);
  }

  std::function<void()> work;
  pthread_t thread{};
  bool started = false;
};

absl::StatusOr<Thread> Thread::Start(std::function<void()> work, size_t stack_bytes) {
  auto running = std::make_unique<Running>();
  running->work = std::move(work);
  RETURN_IF_ERROR(StartPosixThread(running->work, stack_bytes, running->thread));
  running->started = true;
  return Thread(std::move(running));
}

Thread::Thread(std::unique_ptr<Running> running) : running_(std::move(running)) {}
Thread::Thread(Thread&& other) noexcept = default;
Thread& Thread::operator=(Thread&& other) noexcept = default;
Thread::~Thread() = default;

uintptr_t StackEnd() {
  void* lowest = nullptr;
#ifdef __linux__
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }
#elif defined(__APPLE__)
  // This address is the stack's top.
  lowest = static_cast<char*>(pthread_get_stackaddr_np(pthread_self())) -
           pthread_get_stacksize_np(pthread_self());
#endif
  return reinterpret_cast<uintptr_t>(lowest);
}

std::chrono::duration<double> ThreadTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void LowerThreadPriority() {
#ifdef __linux__
  // Only on Linux does this apply to one thread and not to the whole process.
  // It gets a tenth of a busy core. With less, Follow keeps the user waiting on a loaded machine.
  setpriority(PRIO_PROCESS, 0, 10);
#elif defined(__APPLE__)
  pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#endif
}

absl::Status WatchSignals(std::function<void(Signal)> handle) {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kSignalNumbers) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      sigaddset(&signals, signal);
    }
  }
  // Next to nothing is safe inside a signal handler, so a thread waits for the signals instead.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  auto watch = std::make_unique<std::function<void()>>([signals, handle = std::move(handle)] {
    for (int signal = 0; sigwait(&signals, &signal) == 0;) {
      handle(
          static_cast<Signal>(std::ranges::find(kSignalNumbers, signal) - kSignalNumbers.begin()));
    }
  });
  pthread_t thread{};
  RETURN_IF_ERROR(StartPosixThread(*watch, size_t{1} << 20, thread));
  // The thread and its work last as long as the process.
  pthread_detach(thread);
  static_cast<void>(watch.release());
  return absl::OkStatus();
}

void ShowLastWords(std::string_view /*text*/) {}

void DieOf(Signal signal) {
  const int number = kSignalNumbers[static_cast<size_t>(signal)];
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  static_cast<void>(std::raise(number));
  // The first process of a container is deaf to signals that it does not handle.
  std::_Exit(128 + number);
}

}  // namespace lifescope::platform
