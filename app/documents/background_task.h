#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "base/platform.h"
#include "base/status.h"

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

  ~Background() {
    Cancel();
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    thread_.reset();
  }

  // Fails if the system refuses a thread.
  absl::Status Start(Work work) {
    const std::lock_guard lock(mutex_);
    if (!thread_) {
      ASSIGN_OR_RETURN(thread_, platform::Thread::Start([this] { ThreadMain(); }));
    }
    next_stop_ = {};
    next_ = std::move(work);
    if (working_) working_->request_stop();
    changed_.notify_all();
    return absl::OkStatus();
  }

  // Tells the work in progress to stop, and drops any that has not begun.
  void Cancel() {
    const std::lock_guard lock(mutex_);
    next_ = {};
    if (working_) working_->request_stop();
    changed_.notify_all();
  }

  // Tells all work to stop, and waits until it has. Returns whether there was any.
  bool Preempt() {
    std::unique_lock lock(mutex_);
    if (!working_ && !next_) return false;
    // Work that has not begun holds on to memory too, so it is run as well, already told to stop.
    std::stop_source last = next_stop_;
    last.request_stop();
    if (working_) working_->request_stop();
    changed_.wait(lock, [&] {
      const bool stopped_work_waits = next_ && next_stop_ == last;
      return !stopped_work_waits && !(working_ && working_->stop_requested());
    });
    return true;
  }

 private:
  void ThreadMain() {
    if (urgency_ == Urgency::kLow) platform::LowerThreadPriority();
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return closing_ || next_; });
      if (closing_) return;
      Work work = std::exchange(next_, {});
      working_ = next_stop_;
      const std::stop_token stop = next_stop_.get_token();
      lock.unlock();
      work(stop);
      work = {};
      lock.lock();
      working_.reset();
      changed_.notify_all();
    }
  }

  const Urgency urgency_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Work next_;
  std::stop_source next_stop_;
  std::optional<std::stop_source> working_;  // Set while there is work in progress.
  bool closing_ = false;
  std::optional<platform::Thread> thread_;
};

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
