#include "cli/signals.h"

#include "base/clock.h"

namespace lifescope::cli {

absl::Status Signals::Watch() {
  using enum platform::Signal;
  return platform::WatchSignals([source = source_, first = first_,
                                 since_first = Stopwatch()](platform::Signal signal) mutable {
    if (!source.stop_requested()) {
      *first = signal;
      since_first = {};
      source.request_stop();
    }
    // One event can send two signals: timeout(1) signals both the process and its group, and a
    // terminal that closes hangs up twice. Neither is a second request.
    if ((signal == kInterrupt || signal == kTerminate) && since_first.Elapsed() > Seconds(0.25))
      platform::DieOf(signal);
  });
}

void Signals::DieIfSignalled() const {
  if (source_.stop_requested()) platform::DieOf(*first_);
}

}  // namespace lifescope::cli
