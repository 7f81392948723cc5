#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace lifescope {

// The writers that are waiting for a collection, or for the index to grow, help with it.
class IdleWriters {
 public:
  using Work = absl::FunctionRef<absl::Status(size_t item)>;

  // For the thread that has paused the others. It calls `work` for each item below `count`, in
  // roughly that order, until one fails.
  absl::Status ForEach(size_t count, Work work);
  void EndPause();

  // For the others. The first must be called during a pause, and the second then helps until that
  // pause has ended.
  uint64_t pause() const { return pauses_ended_; }
  void HelpDuring(uint64_t pause);

 private:
  void TakeItems(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<uint64_t> pauses_ended_ = 0;
  const Work* work_ = nullptr;
  size_t next_ = 0;
  size_t count_ = 0;
  int items_in_hand_ = 0;
  absl::Status status_;
};

}  // namespace lifescope
