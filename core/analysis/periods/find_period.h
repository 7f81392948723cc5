#pragma once

#include <functional>
#include <optional>

#include "analysis/periods/cycle.h"
#include "engine/operations.h"
#include "lifescope/analysis.h"

namespace lifescope {

struct PeriodSearch {
  int64_t longest;
  // It gives up on a pattern that grows past this.
  std::optional<BigInt> most_cells = {};
  // With this it leaps, which finds a long period far sooner than a watch on each generation does.
  std::optional<Effort> leaps = {};
  // For the leaps to try early. They may be past `longest`.
  std::span<const int64_t> guesses = {};
  // Is told how many generations have been run.
  std::function<void(int64_t)> progress = {};
  // The leaps say here that no period is this short.
  int64_t* ruled_out = nullptr;
};

// The cycle of the least period, if `start` itself comes back.
absl::StatusOr<std::optional<Cycle>> FindPeriod(const Operations& ops, const Snapshot& start,
                                                const PeriodSearch& search);

// The same for an object that a user has picked, which may well be one that only grows.
inline absl::StatusOr<std::optional<Cycle>> CycleOfObject(const Operations& ops,
                                                          const Snapshot& object, int64_t longest) {
  return FindPeriod(ops, object, {longest, object.Population() * 8 + 200});
}

// The same, if it comes back after just `period` generations, however long those take.
absl::StatusOr<std::optional<Cycle>> TryPeriod(const Operations& ops, const Snapshot& start,
                                               int64_t period,
                                               const std::function<void(int64_t)>& progress = {});

// The generations after which one tip of a long pattern looks the same again, if that is soon. It
// runs only the cells near that tip, and proves nothing: the whole may need a multiple of it, or
// never come back.
absl::StatusOr<std::optional<int64_t>> PeriodOfTip(const Operations& ops, const Snapshot& pattern);

}  // namespace lifescope
