#include "store/idle_writers.h"

#include <utility>

#include "base/status.h"

namespace lifescope {

void IdleWriters::TakeItems(std::unique_lock<std::mutex>& lock) {
  while (next_ < count_) {
    const size_t item = next_++;
    ++items_in_hand_;
    lock.unlock();
    const absl::Status status = CatchingBadAlloc([&] { return (*work_)(item); });
    lock.lock();
    --items_in_hand_;
    status_.Update(status);
    if (!status.ok()) next_ = count_;
  }
}

absl::Status IdleWriters::ForEach(size_t count, Work work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  next_ = 0;
  count_ = count;
  if (count > 1) changed_.notify_all();
  TakeItems(lock);
  changed_.wait(lock, [&] { return items_in_hand_ == 0; });
  return std::exchange(status_, absl::OkStatus());
}

void IdleWriters::EndPause() {
  const std::lock_guard lock(mutex_);
  ++pauses_ended_;
  changed_.notify_all();
}

void IdleWriters::HelpDuring(uint64_t pause) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return pauses_ended_ != pause || next_ < count_; });
    if (pauses_ended_ != pause) return;
    TakeItems(lock);
    changed_.notify_all();
  }
}

}  // namespace lifescope
