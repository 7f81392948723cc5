#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <stop_token>
#include <utility>

#include "absl/status/status.h"
#include "base/clock.h"

namespace lifescope {

// The reasons for long work to end early: a request to stop, or a deadline. A public function turns
// its stop_token into one of these, and core passes nothing else inward.
class Interrupt {
 public:
  Interrupt() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a token is an interrupt with no deadline.
  Interrupt(std::stop_token stop) : stop_(std::move(stop)) {}

  // For tests, which can then stop work at the same place every time. Each check takes one from
  // `checks_left`, and fails if there was none left.
  static Interrupt AfterChecks(std::atomic<int64_t>& checks_left) {
    Interrupt counted;
    counted.checks_left_ = &checks_left;
    return counted;
  }

  // A copy that also fires once `limit` has passed.
  Interrupt Within(Seconds limit) const {
    constexpr Seconds kForever{1e9};
    Interrupt limited = *this;
    if (limit < kForever) {
      limited.deadline_ =
          std::min(deadline_, Clock::now() + std::chrono::duration_cast<Clock::duration>(limit));
    }
    return limited;
  }

  // Cancelled, DeadlineExceeded or OK.
  absl::Status Check() const {
    if (stop_.stop_requested() || (checks_left_ != nullptr && (*checks_left_)-- <= 0)) {
      return absl::CancelledError("stopped");
    }
    if (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_) {
      return absl::DeadlineExceededError("out of time");
    }
    return absl::OkStatus();
  }

 private:
  std::stop_token stop_;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::atomic<int64_t>* checks_left_ = nullptr;
};

}  // namespace lifescope
