#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <thread>
#include <utility>

#include "base/status.h"
#include "documents/background.h"

namespace lifescope {

// Has a function called later on the thread that owns some task. Any thread may call it.
using Dispatcher = std::function<void(std::function<void()>)>;

// Work in the background whose result arrives on the owner's thread. Nothing arrives from work that
// has been cancelled or replaced by newer work, or after the task has been destroyed.
class BackgroundTask {
 public:
  // What the work is given.
  struct Context {
    std::stop_token stop;
    // Has a function called on the owner's thread, as for progress or a partial result.
    Dispatcher deliver;
  };

  explicit BackgroundTask(Dispatcher dispatch, Urgency urgency = Urgency::kLow)
      : dispatch_(std::move(dispatch)), background_(urgency) {}
  BackgroundTask(const BackgroundTask&) = delete;
  BackgroundTask& operator=(const BackgroundTask&) = delete;
  ~BackgroundTask() { Cancel(); }

  // `work(context)` returns a Status or a StatusOr, which is passed to `done`.
  template <typename Work, typename Done>
  void Start(Work work, Done done) {
    using Result = std::invoke_result_t<Work, const Context&>;
    Cancel();
    wanted_ = std::make_shared<bool>(true);
    const Dispatcher deliver = [this, wanted = wanted_](std::function<void()> call) {
      dispatch_([wanted, call = std::move(call)] {
        if (*wanted) call();
      });
    };
    const absl::Status started = background_.Start([=](const std::stop_token& stop) {
      const Result result = CatchingBadAlloc([&] { return work({stop, deliver}); });
      const auto deliver_result = [&] {
        deliver([done, result] { done(result); });
        return absl::OkStatus();
      };
      // The owner is waiting for this, so it is worth waiting for the memory to send it.
      while (!CatchingBadAlloc(deliver_result).ok() && !stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    });
    if (!started.ok()) deliver([=] { done(Result(started)); });
  }

  void Cancel() {
    if (wanted_) *wanted_ = false;
    background_.Cancel();
  }

  // Stops the work and waits for it. Its result, usually Cancelled, still arrives.
  // Returns whether there was any. Unlike the rest, any thread may call this.
  bool Preempt() { return background_.Preempt(); }

 private:
  const Dispatcher dispatch_;
  // Whether the newest work's results are still wanted. Only the owner's thread reads or sets it.
  std::shared_ptr<bool> wanted_;
  Background background_;
};

}  // namespace lifescope
