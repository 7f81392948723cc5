#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "absl/functional/function_ref.h"
#include "lifescope/universe.h"

namespace lifescope::python {

// The memory in which all of a process's patterns are computed. A Universe takes one caller at a
// time, so a call that finds the main one busy gets a sibling, on the same budget. Any thread
// may use this.
class Universes {
 public:
  static Universes& OfThisProcess();
  // A forked child has none of the threads that the old universes count on. Their patterns can
  // still be read.
  static void StartAfresh();

  absl::Status Lend(absl::FunctionRef<absl::Status(Universe&)> work);
  // The same for long work, which waits while as much is running as the budget has room for.
  absl::Status LendInTurn(const std::stop_token& stop,
                          absl::FunctionRef<absl::Status(Universe&)> work);

  // `lent` must come from Lend. Whatever is not given stays as it is.
  absl::Status Configure(Universe& lent, std::optional<size_t> memory_bytes,
                         std::optional<int> threads, const std::stop_token& stop);
  // Releases the memory of `lent` and of every idle sibling.
  absl::Status ReleaseMemory(Universe& lent, const std::stop_token& stop);
  int threads();
  // These two cover the siblings too. They may be called only while a Universe is lent.
  size_t memory_used() const { return main_->memory_used(); }
  size_t memory_budget() const { return main_->memory_budget(); }

 private:
  static Universes*& Instance();
  // It needs `mutex_`.
  absl::Status CreateMain();
  std::vector<Universe> TakeIdleSiblings();

  std::mutex mutex_;
  std::condition_variable_any turn_ended_;
  size_t turns_ = 0;  // That are running.
  UniverseOptions options_;
  std::optional<Universe> main_;
  bool main_is_lent_ = false;
  // They are used again, because each holds its addresses for as long as any of its patterns lives.
  std::vector<Universe> idle_siblings_;
};

}  // namespace lifescope::python
