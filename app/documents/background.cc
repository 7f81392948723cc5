#include "documents/background.h"

#include <utility>

#include "base/status.h"

namespace lifescope {

Background::~Background() {
  Cancel();
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.reset();
}

absl::Status Background::Start(Work work) {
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

void Background::Cancel() {
  const std::lock_guard lock(mutex_);
  next_ = {};
  if (working_) working_->request_stop();
  changed_.notify_all();
}

bool Background::Preempt() {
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

void Background::ThreadMain() {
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

}  // namespace lifescope
