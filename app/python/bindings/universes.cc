#include "python/bindings/universes.h"

#include "base/status.h"

namespace lifescope::python {

// It is never destroyed, since patterns may be in use until the process ends.
Universes*& Universes::Instance() {
  static auto* instance = new Universes;
  return instance;
}

Universes& Universes::OfThisProcess() { return *Instance(); }

void Universes::StartAfresh() {
  auto* fresh = new Universes;
  fresh->options_ = Instance()->options_;
  Instance() = fresh;
}

absl::Status Universes::Lend(absl::FunctionRef<absl::Status(Universe&)> work) {
  const auto work_in = [&](Universe& universe) {
    return CatchingBadAlloc([&] { return work(universe); });
  };
  std::unique_lock lock(mutex_);
  if (!main_) {
    ASSIGN_OR_RETURN(main_, Universe::Create(options_));
  }
  if (!std::exchange(main_is_lent_, true)) {
    lock.unlock();
    absl::Status status = work_in(*main_);
    lock.lock();
    main_is_lent_ = false;
    return status;
  }
  if (idle_siblings_.empty()) {
    ASSIGN_OR_RETURN(Universe fresh, main_->CreateSibling({.threads = options_.threads}));
    idle_siblings_.push_back(std::move(fresh));
  }
  Universe sibling = std::move(idle_siblings_.back());
  idle_siblings_.pop_back();
  lock.unlock();
  absl::Status status = work_in(sibling);
  lock.lock();
  // Nothing else would make an idle sibling let go of its results, or of what it borrowed for them.
  size_t idle_bytes = sibling.memory_used();
  for (const Universe& idle : idle_siblings_) idle_bytes += idle.memory_used();
  if (idle_bytes > main_->memory_budget() / 32) {
    lock.unlock();
    sibling.ReleaseMemory().IgnoreError();
    lock.lock();
  }
  idle_siblings_.push_back(std::move(sibling));
  return status;
}

absl::Status Universes::Configure(Universe& lent, std::optional<size_t> memory_bytes,
                                  std::optional<int> threads, const std::stop_token& stop) {
  if (&lent != &*main_) {
    return absl::FailedPreconditionError(
        "the settings cannot change while another call is running");
  }
  // Only the holder of the main universe writes the options.
  const UniverseOptions wanted{memory_bytes.value_or(options_.memory_bytes),
                               threads.value_or(options_.threads)};
  // They were made for the old options.
  for (Universe& sibling : TakeIdleSiblings()) RETURN_IF_ERROR(sibling.ReleaseMemory(stop));
  RETURN_IF_ERROR(lent.SetOptions(wanted, stop));
  const std::lock_guard lock(mutex_);
  options_ = wanted;
  return absl::OkStatus();
}

absl::Status Universes::ReleaseMemory(Universe& lent, const std::stop_token& stop) {
  for (Universe& sibling : TakeIdleSiblings()) RETURN_IF_ERROR(sibling.ReleaseMemory(stop));
  return lent.ReleaseMemory(stop);
}

std::vector<Universe> Universes::TakeIdleSiblings() {
  const std::lock_guard lock(mutex_);
  return std::exchange(idle_siblings_, {});
}

int Universes::threads() {
  const std::lock_guard lock(mutex_);
  return options_.threads;
}

}  // namespace lifescope::python
