#include "documents/evictor.h"

#include <utility>

#include "absl/status/statusor.h"
#include "base/status.h"

namespace lifescope {

void Evictor::Add(Evictable& holder) {
  const std::lock_guard lock(mutex_);
  holders_.push_back(&holder);
}

void Evictor::Remove(Evictable& holder) {
  const std::lock_guard lock(mutex_);
  std::erase(holders_, &holder);
}

bool Evictor::GiveUp(Expendable kind) {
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

absl::Status Evictor::WithRoom(absl::FunctionRef<absl::Status()> work) {
  using enum Expendable;
  absl::Status status = CatchingBadAlloc(work);
  for (const Expendable kind :
       {kCaches, kBackgroundWork, kCarriedPaste, kClosedPatterns, kRedos, kOldUndos, kOldEdits}) {
    while (absl::IsResourceExhausted(status) && GiveUp(kind)) status = CatchingBadAlloc(work);
  }
  return status;
}

EvictableSnapshots::EvictableSnapshots(Evictor& evictor, Expendable kind)
    : evictor_(evictor), kind_(kind) {
  evictor_.Add(*this);
}

EvictableSnapshots::~EvictableSnapshots() { evictor_.Remove(*this); }

void EvictableSnapshots::Set(std::vector<Snapshot> snapshots) {
  const std::lock_guard lock(mutex_);
  snapshots_.swap(snapshots);
}

std::vector<Snapshot> EvictableSnapshots::Get() const {
  const std::lock_guard lock(mutex_);
  return snapshots_;
}

Snapshot EvictableSnapshots::First() const {
  const std::lock_guard lock(mutex_);
  return snapshots_.empty() ? Snapshot() : snapshots_.front();
}

bool EvictableSnapshots::GiveUp(Expendable kind) {
  const std::lock_guard lock(mutex_);
  return kind == kind_ && !std::exchange(snapshots_, {}).empty();
}

}  // namespace lifescope
