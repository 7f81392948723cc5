#include "analysis/periods/long_periods.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "analysis/periods/tip_period.h"
#include "base/numbers.h"
#include "base/status.h"
#include "tree/shape_hash.h"

namespace lifescope {
namespace {

// The hashes of this many generations take 8 MiB.
constexpr int64_t kLongestStride = 1 << 17;

// The divisors of `number` that divide no other but itself, least first. Any other divisor divides
// one of these.
std::vector<int64_t> GreatestDivisorsOf(int64_t number) {
  std::vector<int64_t> divisors;
  int64_t rest = number;
  for (int64_t factor = 2; factor * factor <= rest; ++factor) {
    if (rest % factor == 0) divisors.push_back(number / factor);
    while (rest % factor == 0) rest /= factor;
  }
  if (rest > 1) divisors.push_back(number / rest);
  std::ranges::reverse(divisors);
  return divisors;
}

absl::StatusOr<std::optional<Cycle>> FirstReturnAmong(
    const Operations& ops, const Snapshot& start, const std::vector<int64_t>& periods,
    const std::function<void(int64_t)>& progress) {
  AdaptiveStepper stepper(ops.engine(), start);
  const auto report = [&] {
    if (progress) progress(Narrow(stepper.generation() - start.generation()));
    return absl::OkStatus();
  };
  for (const int64_t period : periods) {
    RETURN_IF_ERROR(stepper.RunTo(start.generation() + period, ops.interrupt(), report));
    ASSIGN_OR_RETURN(const Snapshot later, stepper.Capture(ops.interrupt()));
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, CycleBetween(ops, start, later));
    if (cycle) return cycle;
  }
  return std::nullopt;
}

// The least period, if `start` comes back after `period` or a multiple of it up to `longest`.
absl::StatusOr<std::optional<Cycle>> TryMultiples(const Operations& ops, const Snapshot& start,
                                                  int64_t period, int64_t longest,
                                                  const std::function<void(int64_t)>& progress) {
  std::vector<int64_t> periods = GreatestDivisorsOf(period);
  for (int64_t multiple = period; multiple <= longest; multiple += period)
    periods.push_back(multiple);
  ASSIGN_OR_RETURN(std::optional<Cycle> cycle, FirstReturnAmong(ops, start, periods, progress));
  while (cycle && cycle->period != period) {
    period = cycle->period;
    ASSIGN_OR_RETURN(std::optional<Cycle> shorter,
                     FirstReturnAmong(ops, start, GreatestDivisorsOf(period), {}));
    if (shorter) cycle = std::move(shorter);
  }
  return cycle;
}

}  // namespace

absl::StatusOr<std::optional<Cycle>> TryPeriod(const Operations& ops, const Snapshot& start,
                                               int64_t period,
                                               const std::function<void(int64_t)>& progress) {
  return TryMultiples(ops, start, period, period, progress);
}

LeapingSearch::LeapingSearch(const Operations& ops, const Snapshot& start, int64_t longest_period)
    : ops_(ops), start_(start), longest_period_(longest_period), baby_(ops.engine(), start) {
  // Every baby step is wanted as a tree, which is what Hashlife gives at no further cost.
  baby_.Force(StepperKind::kHashlife);
}

absl::StatusOr<std::optional<Cycle>> LeapingSearch::Step(
    const std::function<void(int64_t)>& progress) {
  if (!std::exchange(has_tried_tip_, true)) return TryPeriodOfTip(progress);
  if (baby_steps_ == stride_ && stride_ < kLongestStride && giant_time_ > 2 * baby_time_)
    stride_ *= 2;
  const bool is_baby = baby_steps_ < stride_;
  const Stopwatch stopwatch;
  absl::StatusOr<std::optional<Cycle>> cycle = is_baby ? TakeBabyStep() : TakeGiantStep();
  (is_baby ? baby_time_ : giant_time_) += stopwatch.Elapsed();
  return cycle;
}

// A long ship is one reaction from end to end, so its tip usually has the period of the whole.
absl::StatusOr<std::optional<Cycle>> LeapingSearch::TryPeriodOfTip(
    const std::function<void(int64_t)>& progress) const {
  constexpr int kMostMultiples = 6;
  ASSIGN_OR_RETURN(const std::optional<int64_t> period, PeriodOfTip(ops_, start_));
  // The first baby steps would find a shorter one.
  if (!period || *period <= stride_ || *period > longest_period_) return std::nullopt;
  return TryMultiples(ops_, start_, *period, std::min(*period * kMostMultiples, longest_period_),
                      progress);
}

absl::StatusOr<std::optional<Cycle>> LeapingSearch::TakeBabyStep() {
  if (early_.empty()) {
    ASSIGN_OR_RETURN(const uint64_t first, ShapeHashOf(start_, ops_.interrupt()));
    early_.emplace(first, 0);
  }
  RETURN_IF_ERROR(baby_.Step(1, Seconds(1), ops_.interrupt()));
  ASSIGN_OR_RETURN(const Snapshot phase, baby_.Capture(ops_.interrupt()));
  ASSIGN_OR_RETURN(const uint64_t hash, ShapeHashOf(phase, ops_.interrupt()));
  const bool looks_familiar = early_.contains(hash);
  early_.emplace(hash, ++baby_steps_);
  return looks_familiar ? CycleBetween(ops_, start_, phase) : std::nullopt;
}

absl::StatusOr<std::optional<Cycle>> LeapingSearch::TakeGiantStep() {
  if (!giant_) {
    giant_.emplace(ops_.engine(), baby_.last_captured());
    landed_at_ = baby_steps_;
  }
  const Snapshot before = giant_->last_captured();
  RETURN_IF_ERROR(giant_->RunTo(before.generation() + stride_, ops_.interrupt()));
  ASSIGN_OR_RETURN(const Snapshot landing, giant_->Capture(ops_.interrupt()));
  ASSIGN_OR_RETURN(const uint64_t hash, ShapeHashOf(landing, ops_.interrupt()));
  const auto [first, last] = early_.equal_range(hash);
  for (auto match = std::reverse_iterator(last); match.base() != first; ++match) {
    const int64_t rest = stride_ - match->second;
    if (rest == 0 || landed_at_ + rest > longest_period_) continue;
    ASSIGN_OR_RETURN(const Snapshot later, rest == stride_ ? landing : ops_.Advance(before, rest));
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, CycleBetween(ops_, start_, later));
    if (cycle) return cycle;
    // Most likely it repeats, but only after a lead-in, or it is a ship that goes round a grid.
    has_given_up_ = true;
  }
  landed_at_ = std::min(landed_at_ + stride_, longest_period_);
  // Counting the cells costs a good part of a leap.
  if (++leaps_ >= 8 && std::has_single_bit(leaps_) && HasStrayed(landing)) has_given_up_ = true;
  return std::nullopt;
}

bool LeapingSearch::HasStrayed(const Snapshot& landing) const {
  const Rect then = start_.Bounds().value_or(Rect());
  const Rect now = landing.Bounds().value_or(Rect());
  return now.width + now.height > (then.width + then.height) * 2 + 512 ||
         landing.Population() > start_.Population() * 4 ||
         landing.Population() * 4 < start_.Population();
}

}  // namespace lifescope
