#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "absl/status/status.h"
#include "base/platform.h"

namespace lifescope {

// Work that the user is waiting for must not give way to other programs.
enum class Urgency { kLow, kAwaited };

// A thread on which the newest request wins: starting work tells the work before it
// to stop, and does not wait for it to do so. Any thread may call it.
class Background {
 public:
  // It must not throw.
  using Work = std::function<void(const std::stop_token&)>;

  explicit Background(Urgency urgency = Urgency::kLow) : urgency_(urgency) {}
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  // Fails if the system refuses a thread.
  absl::Status Start(Work work);
  // Tells the work in progress to stop, and drops any that has not begun.
  void Cancel();
  // Tells all work to stop, and waits until it has. Returns whether there was any.
  bool Preempt();

 private:
  void ThreadMain();

  const Urgency urgency_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Work next_;
  std::stop_source next_stop_;
  std::optional<std::stop_source> working_;  // Set while there is work in progress.
  bool closing_ = false;
  std::optional<platform::Thread> thread_;
};

}  // namespace lifescope
