#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/interrupt.h"

namespace lifescope::cli {

// Standard output and standard error, and the progress line that must not get between them.
class Terminal {
 public:
  // `results_on_stderr` is for when standard output carries a pattern.
  explicit Terminal(bool results_on_stderr);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { ClearProgress(); }

  // Fails if the stream is closed or full.
  absl::Status PrintResult(std::string_view text);
  // Prints "lifescope-cli: " and the message, made printable, on standard error.
  void Tell(std::string_view message);
  // Shows the line on a terminal, once half a second has passed, and at most ten times a second.
  void ShowProgress(absl::FunctionRef<std::string()> line);
  // A callback that shows a share as progress.
  std::function<void(double)> PercentShower(const char* activity);
  void ClearProgress();

 private:
  int results_;
  bool interactive_;
  bool progress_shown_ = false;
  Clock::time_point next_progress_ = Clock::now() + std::chrono::milliseconds(500);
};

}  // namespace lifescope::cli
