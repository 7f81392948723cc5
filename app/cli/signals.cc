#include "cli/signals.h"

#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/interrupt.h"
#include "cli/arguments.h"

namespace lifescope::cli {

std::stop_token StopOnSignals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // A handler may not touch a stop_source, so a thread waits for the signals instead.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread([signals, source] {
    int signal = 0;
    sigwait(&signals, &signal);
    source.request_stop();
    // timeout(1) signals both the process and its group, which is not a second request.
    const Stopwatch since_first;
    while (since_first.Elapsed() < Seconds(0.25)) sigwait(&signals, &signal);
    _exit(static_cast<int>(ExitStatus::kInterrupted));
  }).detach();
  return source.get_token();
}

}  // namespace lifescope::cli
