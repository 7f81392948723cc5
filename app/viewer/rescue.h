#pragma once

#include <QObject>
#include <functional>

#include "absl/status/status.h"

namespace lifescope::viewer {

// Gives the window a chance to store unsaved work when the process is ended from outside: by
// SIGTERM, SIGHUP or SIGINT, or by the loss of the display. There is at most one.
//
// The process then dies of that signal, so that a shell's loop ends with it. Another signal, a
// second or more after the first, ends the process at once.
class Rescue : public QObject {
 public:
  // Call this before any thread starts. Until there is a Rescue, a signal just ends the process.
  static absl::Status WatchSignals();

  // `store` is called on this thread, and the process ends as soon as it returns.
  explicit Rescue(std::function<void()> store);
  ~Rescue() override;

 private:
  std::function<void()> store_;
};

}  // namespace lifescope::viewer
