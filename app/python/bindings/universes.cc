#include "python/bindings/universes.h"

#include "absl/cleanup/cleanup.h"
#include "base/status.h"

namespace lifescope::python {
namespace {

// Each call has working tables outside the budget. Two calls may run in any budget, so that one
// long call holds up no other. More must pay for the most that their tables can take, out of a
// quarter of the budget.
constexpr size_t kFreeTurns = 2;
constexpr size_t kBytesOfTurn = size_t{48} << 20;

}  // namespace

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

absl::Status Universes::CreateMain() {
  if (!main_) {
    ASSIGN_OR_RETURN(main_, Universe::Create(options_));
  }
  return absl::OkStatus();
}

absl::Status Universes::LendInTurn(const std::stop_token& stop,
                                   absl::FunctionRef<absl::Status(Universe&)> work) {
  for (bool may_pay = true;; may_pay = false) {
    std::unique_lock lock(mutex_);
    RETURN_IF_ERROR(CreateMain());
    const auto has_room = [&] {
      return turns_ < kFreeTurns + (may_pay ? memory_budget() / 4 / kBytesOfTurn : 0);
    };
    if (!turn_ended_.wait(lock, stop, has_room)) return absl::CancelledError("stopped");
    const bool is_free = ++turns_ <= kFreeTurns;
    lock.unlock();
    const absl::Cleanup end_turn = [&] {
      const std::lock_guard ending(mutex_);
      --turns_;
      turn_ended_.notify_all();
    };
    if (is_free) return Lend(work);
    const absl::StatusOr<std::shared_ptr<void>> paid = main_->ReserveMemory(kBytesOfTurn, stop);
    if (paid.ok()) return Lend(work);
    if (!absl::IsResourceExhausted(paid.status())) return paid.status();
  }
}

absl::Status Universes::Lend(absl::FunctionRef<absl::Status(Universe&)> work) {
  const auto work_in = [&](Universe& universe) {
    return CatchingBadAlloc([&] { return work(universe); });
  };
  std::unique_lock lock(mutex_);
  RETURN_IF_ERROR(CreateMain());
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
  // One that was refused a loan asks again only after a release.
  if (idle_bytes > main_->memory_budget() / 32 || absl::IsResourceExhausted(status)) {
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
