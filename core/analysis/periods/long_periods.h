#pragma once

// Ways to find a period without going through every generation of it.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "analysis/periods/cycle.h"

namespace lifescope {

// The least period, if `start` comes back after `period` generations. `progress` is told how many
// have been run.
absl::StatusOr<std::optional<Cycle>> TryPeriod(const Operations& ops, const Snapshot& start,
                                               int64_t period,
                                               const std::function<void(int64_t)>& progress);

// Baby steps and giant steps. It remembers a hash of each of the first B generations, and leaps by
// B. A landing that looks like generation j shows a return j generations earlier, so each leap
// tests B periods. They are tested in order, so the first that is found is the least.
class LeapingSearch {
 public:
  LeapingSearch(const Operations& ops, const Snapshot& start, int64_t longest_period);

  // Takes one step of either kind. The first call tries a guess instead, and tells `progress`
  // how many generations that has run.
  absl::StatusOr<std::optional<Cycle>> Step(const std::function<void(int64_t)>& progress = {});

  // It has reached the limit, or the pattern has changed too much to be likely to come back.
  bool has_given_up() const { return has_given_up_ || searched() >= longest_period_; }
  // No period is this short.
  int64_t searched() const { return std::max(baby_steps_, landed_at_); }

 private:
  absl::StatusOr<std::optional<Cycle>> TryPeriodOfTip(
      const std::function<void(int64_t)>& progress) const;
  absl::StatusOr<std::optional<Cycle>> TakeBabyStep();
  absl::StatusOr<std::optional<Cycle>> TakeGiantStep();
  bool HasStrayed(const Snapshot& landing) const;

  const Operations ops_;
  const Snapshot start_;
  const int64_t longest_period_;
  // The generations of the baby steps, by their hashes.
  std::multimap<uint64_t, int64_t> early_;
  AdaptiveStepper baby_;
  std::optional<AdaptiveStepper> giant_;
  int64_t stride_ = 16;
  int64_t baby_steps_ = 0;
  int64_t landed_at_ = 0;
  uint64_t leaps_ = 0;
  Seconds baby_time_{0};
  Seconds giant_time_{0};
  bool has_tried_tip_ = false;
  bool has_given_up_ = false;
};

}  // namespace lifescope
