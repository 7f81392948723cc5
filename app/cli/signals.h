#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/status.h"
#include "base/platform.h"

namespace lifescope::cli {

// Turns the first platform::Signal into a request to stop. A later SIGINT or SIGTERM ends the
// program at once.
class Signals {
 public:
  // Call it once, before any thread starts.
  absl::Status Watch();
  std::stop_token stop() const { return source_.get_token(); }
  // Lets the first signal, if there was one, end the program after all.
  void DieIfSignalled() const;

 private:
  std::stop_source source_;
  // Set before the stop is requested. The watching thread outlives this object.
  std::shared_ptr<platform::Signal> first_ = std::make_shared<platform::Signal>();
};

}  // namespace lifescope::cli
