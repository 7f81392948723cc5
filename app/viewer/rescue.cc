#include "viewer/rescue.h"

#include <QThread>
#include <QTimer>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "base/clock.h"
#include "base/platform.h"
#include "viewer/model/window_thread.h"

namespace lifescope::viewer {
namespace {

// Signals and exit handlers belong to the whole process, so this has to be global.
std::mutex rescue_mutex;
Rescue* current_rescue = nullptr;

}  // namespace

absl::Status Rescue::WatchSignals() {
  return platform::WatchSignals(
      [since_first = std::optional<Stopwatch>()](platform::Signal signal) mutable {
        if (since_first) {
          // Logging out sends SIGTERM and SIGHUP together, which is no sign of impatience.
          if (since_first->Elapsed() > Seconds(1)) platform::DieOf(signal);
          return;
        }
        since_first.emplace();
        const std::lock_guard lock(rescue_mutex);
        if (current_rescue == nullptr) platform::DieOf(signal);
        // The short wait lets the window handle a click or a key that came just before the signal.
        PostTo(current_rescue, [rescue = current_rescue, signal] {
          QTimer::singleShot(50, rescue, [=] {
            rescue->store_();
            platform::DieOf(signal);
          });
        });
      });
}

Rescue::Rescue(std::function<void()> store) : store_(std::move(store)) {
  // Qt calls exit() when its connection to the X server breaks.
  static_cast<void>(std::atexit([] {
    if (current_rescue != nullptr && current_rescue->thread() == QThread::currentThread()) {
      current_rescue->store_();
      // No destructor may run: the window's would delete the recovery copy.
      std::_Exit(1);
    }
  }));
  const std::lock_guard lock(rescue_mutex);
  current_rescue = this;
}

Rescue::~Rescue() {
  const std::lock_guard lock(rescue_mutex);
  current_rescue = nullptr;
}

}  // namespace lifescope::viewer
