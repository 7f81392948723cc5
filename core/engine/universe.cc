#include "lifescope/universe.h"

#include <algorithm>

#include "base/platform.h"
#include "base/status.h"
#include "engine/engine.h"
#include "engine/operations.h"
#include "kernels/self_test.h"
#include "tree/access.h"

namespace lifescope {
namespace {

constexpr int kMaxThreads = 256;

UniverseOptions WithDefaults(UniverseOptions options) {
  if (options.memory_bytes == 0) options.memory_bytes = Universe::DefaultOptions().memory_bytes;
  if (options.threads <= 0) options.threads = Universe::DefaultOptions().threads;
  return options;
}

// Each thread holds a few blocks of the budget for itself. They also wait for each other, so one
// without a core of its own would hold up the rest.
int AffordableThreads(int wanted, const NodeStore& store) {
  if (wanted > 1) wanted = std::min(wanted, platform::ProcessLimits().cores);
  return std::min(wanted,
                  static_cast<int>(std::min<size_t>(store.budget_bytes() >> 20, kMaxThreads)));
}

// Addresses cost nothing unless they are limited, so room is left for the budget to rise.
size_t GreatestBudget() {
  const platform::Limits limits = platform::ProcessLimits();
  return limits.free_address_bytes ? 0 : limits.memory_bytes;
}

}  // namespace

UniverseOptions Universe::DefaultOptions() {
  const platform::Limits limits = platform::ProcessLimits();
  // A universe reserves addresses for about three times its budget, and the rest of the program
  // needs some too.
  const size_t budget =
      std::min(limits.memory_bytes / 2, limits.free_address_bytes.value_or(SIZE_MAX) / 6);
  return {std::max(budget, size_t{4} << 20), limits.cores};
}

absl::StatusOr<Universe> Universe::Create(const UniverseOptions& options) {
  return Create(options, nullptr);
}

absl::StatusOr<Universe> Universe::CreateSibling(const UniverseOptions& options) const {
  const size_t most = options.memory_bytes == 0 ? SIZE_MAX : options.memory_bytes;
  return Create({std::min(most, memory_budget()), options.threads}, store_);
}

absl::StatusOr<Universe> Universe::Create(UniverseOptions options,
                                          const std::shared_ptr<NodeStore>& lender) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Universe> {
    options = WithDefaults(options);
    auto store = NodeStore::Create(options.memory_bytes, lender, lender ? 0 : GreatestBudget());
    if (!store.ok()) store = NodeStore::Create(options.memory_bytes, lender);
    RETURN_IF_ERROR(store.status());
    const int threads = AffordableThreads(options.threads, **store);
    return Universe(std::make_unique<Engine>(*std::move(store),
                                             KernelsOfThisProcessor().sound.front(), threads));
  });
}

Universe::Universe(std::unique_ptr<Engine> engine)
    : store_(engine->store()), engine_(std::move(engine)) {}
Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

absl::StatusOr<Snapshot> Universe::Advance(const Snapshot& from, const BigInt& generations,
                                           const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    const Operations ops(*this, stop);
    ASSIGN_OR_RETURN(const Snapshot on_grid, ops.MoveOntoGrid(from, from.rule()));
    return ops.Advance(on_grid, generations);
  });
}

absl::StatusOr<Snapshot> Universe::PaintCells(const Snapshot& from, std::span<const Point> cells,
                                              int state, const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Paint(from, cells, state); });
}

absl::StatusOr<Snapshot> Universe::PaintRect(const Snapshot& from, const Rect& rect, int state,
                                             const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Paint(from, rect, state); });
}

absl::StatusOr<Snapshot> Universe::CellsInState(const Snapshot& from, int state,
                                                const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).CellsInState(from, state); });
}

absl::StatusOr<Snapshot> Universe::ChangeRule(const Snapshot& from, const Rule& rule,
                                              const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Snapshot> {
    RETURN_IF_ERROR(CountInBudget(*this, rule, stop));
    const Operations ops(*this, stop);
    ASSIGN_OR_RETURN(const Snapshot on_grid, ops.MoveOntoGrid(from, rule));
    return ops.ChangeRule(on_grid, rule);
  });
}

absl::StatusOr<Snapshot> Universe::Crop(const Snapshot& from, const Rect& rect,
                                        const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Crop(from, rect); });
}

absl::StatusOr<Snapshot> Universe::Shift(const Snapshot& from, const Point& offset,
                                         const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Shift(from, offset); });
}

absl::StatusOr<Snapshot> Universe::Turn(const Snapshot& from, Symmetry symmetry,
                                        const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Turn(from, symmetry); });
}

absl::StatusOr<Snapshot> Universe::Union(const Snapshot& a, const Snapshot& b,
                                         const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Union(a, b); });
}

absl::StatusOr<Snapshot> Universe::Intersection(const Snapshot& a, const Snapshot& b,
                                                const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Intersection(a, b); });
}

absl::StatusOr<Snapshot> Universe::Difference(const Snapshot& a, const Snapshot& b,
                                              const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return Operations(*this, stop).Difference(a, b); });
}

absl::Status Universe::ReleaseMemory(const std::stop_token& stop) {
  engine_->ForgetLargeRules();
  engine_->ForgetBoards();
  RETURN_IF_ERROR(CatchingBadAlloc([&] { return store_->ReleaseMemory(stop); }));
  platform::TrimHeap();
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<void>> Universe::ReserveMemory(size_t bytes,
                                                              const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<std::shared_ptr<void>> {
    RETURN_IF_ERROR(store_->Charge(bytes, stop));
    // If this throws, it calls the deleter first.
    return std::shared_ptr<void>(store_.get(),
                                 [store = store_, bytes](void*) { store->Refund(bytes); });
  });
}

absl::Status Universe::SetOptions(const UniverseOptions& options, const std::stop_token& stop) {
  return CatchingBadAlloc([&] {
    const UniverseOptions wanted = WithDefaults(options);
    RETURN_IF_ERROR(store_->SetBudget(wanted.memory_bytes, stop));
    engine_->pool().SetThreadCount(AffordableThreads(wanted.threads, *store_));
    return absl::OkStatus();
  });
}

absl::Status Universe::UseKernel(std::string_view name) {
  return CatchingBadAlloc([&] { return engine_->UseKernel(name); });
}

std::span<const std::string> Universe::StartupWarnings() {
  return KernelsOfThisProcessor().warnings;
}

size_t Universe::memory_used() const { return store_->used_bytes(); }
size_t Universe::memory_budget() const { return store_->budget_bytes(); }
bool Universe::short_of_memory() const { return store_->short_of_memory(); }

}  // namespace lifescope
