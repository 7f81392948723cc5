#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// What can be given up when memory is short, in the order in which it goes. The engine has already
// dropped its own memoised results by then.
enum class Expendable {
  kCaches,          // Trails, rewind checkpoints and the like. They only look good or save time.
  kBackgroundWork,  // Analysis, or writing a recovery copy. Either can be begun again.
  kCarriedPaste,    // It is still on the clipboard, in the library or on the grid.
  kClosedPatterns,  // Undo could have brought them back.
  kRedos,
  kOldUndos,
  kOldEdits,  // Edits at earlier generations, which rewinding needs.
};

// Something that holds memory which it can do without.
class Evictable {
 public:
  // Lets go of some or all of what it holds of that kind, and returns whether there was any. It is
  // called on the thread that needs the memory.
  virtual bool GiveUp(Expendable kind) = 0;

 protected:
  ~Evictable() = default;
};

// Finds memory for work that does not fit the budget, among everything that shares the budget.
class Evictor {
 public:
  // Any thread may call these. A holder must be removed before it is destroyed.
  void Add(Evictable& holder) {
    const std::lock_guard lock(mutex_);
    holders_.push_back(&holder);
  }

  void Remove(Evictable& holder) {
    const std::lock_guard lock(mutex_);
    std::erase(holders_, &holder);
  }

  // Calls `work`. Each time that it runs out of memory, this gives up the least valuable thing that
  // is left and calls it again. A failed allocation counts as running out of memory, so this never
  // throws std::bad_alloc.
  absl::Status WithRoom(absl::FunctionRef<absl::Status()> work) {
    using enum Expendable;
    absl::Status status = CatchingBadAlloc(work);
    for (const Expendable kind :
         {kCaches, kBackgroundWork, kCarriedPaste, kClosedPatterns, kRedos, kOldUndos, kOldEdits}) {
      // Background work begins again by itself, so during slow work there is always more to stop.
      constexpr int kMostStops = 3;
      for (int tries = 0; absl::IsResourceExhausted(status) && GiveUp(kind);) {
        if (kind > kBackgroundWork) GiveUp(kBackgroundWork);
        status = CatchingBadAlloc(work);
        if (kind == kBackgroundWork && ++tries == kMostStops) break;
      }
    }
    return status;
  }

  // Asks every holder once, and returns whether any gave something up.
  bool GiveUp(Expendable kind) {
    const std::lock_guard lock(mutex_);
    bool gave = false;
    for (Evictable* holder : holders_) {
      // A holder may need a little memory to work out what to give up.
      gave |= CatchingBadAlloc([&]() -> absl::StatusOr<bool> {
                return holder->GiveUp(kind);
              }).value_or(false);
    }
    return gave;
  }

 private:
  std::mutex mutex_;
  std::vector<Evictable*> holders_;
};

// Snapshots that one thread keeps for as long as no other needs their memory.
class EvictableSnapshots final : private Evictable {
 public:
  EvictableSnapshots(Evictor& evictor, Expendable kind) : evictor_(evictor), kind_(kind) {
    evictor_.Add(*this);
  }

  EvictableSnapshots(const EvictableSnapshots&) = delete;
  EvictableSnapshots& operator=(const EvictableSnapshots&) = delete;

  ~EvictableSnapshots() { evictor_.Remove(*this); }

  void Set(std::vector<Snapshot> snapshots) {
    const std::lock_guard lock(mutex_);
    snapshots_.swap(snapshots);
  }

  // What was last set, or nothing if that has been evicted.
  std::vector<Snapshot> Get() const {
    const std::lock_guard lock(mutex_);
    return snapshots_;
  }

  // The first of those, or an empty pattern.
  Snapshot First() const {
    const std::lock_guard lock(mutex_);
    return snapshots_.empty() ? Snapshot() : snapshots_.front();
  }

 private:
  bool GiveUp(Expendable kind) override {
    const std::lock_guard lock(mutex_);
    return kind == kind_ && !std::exchange(snapshots_, {}).empty();
  }

  Evictor& evictor_;
  const Expendable kind_;
  mutable std::mutex mutex_;
  std::vector<Snapshot> snapshots_;
};

}  // namespace lifescope
