#include "cli/signals.h"

#include <cstdlib>

#include "base/clock.h"
#include "base/platform.h"
#include "base/status.h"
#include "cli/arguments.h"

namespace lifescope::cli {

absl::StatusOr<std::stop_token> StopOnSignals() {
  std::stop_source source;
  RETURN_IF_ERROR(
      platform::WatchSignals([source, since_first = Stopwatch()](platform::Signal signal) mutable {
        if (source.request_stop()) since_first = {};
        // One event can send two signals: timeout(1) signals both the process and its group, and a
        // terminal that closes hangs up twice. Neither is a second request.
        if (signal != platform::Signal::kHangUp && since_first.Elapsed() > Seconds(0.25)) {
          std::_Exit(static_cast<int>(ExitStatus::kInterrupted));
        }
      }));
  return source.get_token();
}

}  // namespace lifescope::cli
