#include "analysis/periods/find_period.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "analysis/work.h"
#include "base/numbers.h"
#include "base/status.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

using MaybeCycle = absl::StatusOr<std::optional<Cycle>>;

// The divisors of `number` that divide no other but itself, least first. Any other divisor divides
// one of these.
std::vector<int64_t> GreatestDivisorsOf(int64_t number) {
  std::vector<int64_t> divisors = PrimeFactorsOf(number);
  for (int64_t& divisor : divisors) divisor = number / divisor;
  std::ranges::reverse(divisors);
  return divisors;
}

MaybeCycle FirstReturnAmong(const Operations& ops, const Snapshot& start,
                            const std::vector<int64_t>& periods,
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
MaybeCycle TryMultiples(const Operations& ops, const Snapshot& start, int64_t period,
                        int64_t longest, const std::function<void(int64_t)>& progress) {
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

// Baby steps and giant steps. It remembers a hash of each of the first B generations, and leaps by
// B. A landing that looks like generation j shows a return j generations earlier, so each leap
// tests B periods. They are tested in order, so the first that is found is the least.
class LeapingSearch {
 public:
  LeapingSearch(const Operations& ops, const Snapshot& start, const PeriodSearch& search,
                Effort effort)
      : ops_(ops),
        start_(start),
        search_(search),
        most_passes_(effort.work / WorkOfPass(start)),
        baby_(ops.engine(), start) {
    // Every baby step is wanted as a tree, which is what Hashlife gives at no further cost.
    baby_.Force(StepperKind::kHashlife);
  }

  MaybeCycle Run() {
    // A wrong guess must not hold up the finding of a short period.
    constexpr int64_t kSearchedBeforeGuesses = 2048;
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, TryPeriodOfTip());
    for (std::span guesses = search_.guesses; !cycle && CanGoOn();) {
      if (searched() >= kSearchedBeforeGuesses && !guesses.empty()) {
        const MaybeCycle guessed = TryGuess(guesses.front());
        RETURN_IF_ERROR(IfStopped(guessed.status()));
        cycle = guessed.value_or(std::nullopt);
        guesses = guesses.subspan(1);
        continue;
      }
      if (baby_steps_ == stride_ && stride_ < kLongestStride &&
          giant_passes_ > 2.0 * static_cast<double>(baby_steps_))
        stride_ *= 2;
      ASSIGN_OR_RETURN(cycle, baby_steps_ < stride_ ? TakeBabyStep() : TakeGiantStep());
      if (search_.ruled_out != nullptr) *search_.ruled_out = searched();
      if (search_.progress) search_.progress(searched());
    }
    return cycle;
  }

 private:
  // The hashes of this many generations take 8 MiB.
  static constexpr int64_t kLongestStride = 1 << 17;

  // Hashlife's passes over the pattern that a leap is reckoned at. The true cost is anywhere
  // between the logarithm of its length and that length itself.
  static double PassesOfLeap(int64_t length) { return std::sqrt(static_cast<double>(length)) / 2; }

  int64_t searched() const { return std::max(baby_steps_, landed_at_); }
  bool CanGoOn() const {
    return !has_given_up_ && searched() < search_.longest &&
           static_cast<double>(baby_steps_) + giant_passes_ < most_passes_;
  }

  // A long ship is one reaction from end to end, so its tip usually has the period of the whole.
  MaybeCycle TryPeriodOfTip() const {
    constexpr int kMostMultiples = 6;
    ASSIGN_OR_RETURN(const std::optional<int64_t> period, PeriodOfTip(ops_, start_));
    // The first baby steps would find a shorter one.
    if (!period || *period <= stride_ || *period > search_.longest) return std::nullopt;
    return TryMultiples(ops_, start_, *period, std::min(*period * kMostMultiples, search_.longest),
                        search_.progress);
  }

  MaybeCycle TryGuess(int64_t period) const {
    // Up to this, a run is sure to end, and may use the stream stepper, as a Demonoid needs.
    constexpr int64_t kLongestPlainRun = 1 << 20;
    if (PassesOfLeap(period) > most_passes_) return std::nullopt;
    if (period > std::max(kLongestPlainRun, search_.longest)) {
      ASSIGN_OR_RETURN(const Snapshot later, ops_.Jump(start_, period));
      ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, CycleBetween(ops_, start_, later));
      if (!cycle) return std::nullopt;
    }
    return TryPeriod(ops_, start_, period, search_.progress);
  }

  MaybeCycle TakeBabyStep() {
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

  MaybeCycle TakeGiantStep() {
    if (!giant_) {
      giant_.emplace(ops_.engine(), baby_.last_captured());
      landed_at_ = baby_steps_;
    }
    const Snapshot before = giant_->last_captured();
    RETURN_IF_ERROR(giant_->RunTo(before.generation() + stride_, ops_.interrupt()));
    giant_passes_ += PassesOfLeap(stride_);
    ASSIGN_OR_RETURN(const Snapshot landing, giant_->Capture(ops_.interrupt()));
    ASSIGN_OR_RETURN(const uint64_t hash, ShapeHashOf(landing, ops_.interrupt()));
    const auto [first, last] = early_.equal_range(hash);
    for (auto match = std::reverse_iterator(last); match.base() != first; ++match) {
      const int64_t rest = stride_ - match->second;
      if (rest == 0 || landed_at_ + rest > search_.longest) continue;
      ASSIGN_OR_RETURN(const Snapshot later,
                       rest == stride_ ? landing : ops_.Advance(before, rest));
      ASSIGN_OR_RETURN(std::optional<Cycle> cycle, CycleBetween(ops_, start_, later));
      if (cycle) return cycle;
      // Most likely it repeats, but only after a lead-in, or it is a ship that goes round a grid.
      has_given_up_ = true;
    }
    landed_at_ = std::min(landed_at_ + stride_, search_.longest);
    // Counting the cells costs a good part of a leap.
    if (++leaps_ >= 8 && std::has_single_bit(leaps_) && HasStrayed(landing)) has_given_up_ = true;
    return std::nullopt;
  }

  bool HasStrayed(const Snapshot& landing) const {
    const Rect then = start_.Bounds().value_or(Rect());
    const Rect now = landing.Bounds().value_or(Rect());
    return now.width + now.height > (then.width + then.height) * 2 + 512 ||
           landing.Population() > start_.Population() * 4 ||
           landing.Population() * 4 < start_.Population();
  }

  const Operations& ops_;
  const Snapshot& start_;
  const PeriodSearch& search_;
  const double most_passes_;
  // The generations of the baby steps, by their hashes.
  std::multimap<uint64_t, int64_t> early_;
  AdaptiveStepper baby_;
  std::optional<AdaptiveStepper> giant_;
  int64_t stride_ = 16;
  int64_t baby_steps_ = 0;
  int64_t landed_at_ = 0;
  uint64_t leaps_ = 0;
  double giant_passes_ = 0;
  bool has_given_up_ = false;
};

}  // namespace

MaybeCycle TryPeriod(const Operations& ops, const Snapshot& start, int64_t period,
                     const std::function<void(int64_t)>& progress) {
  return TryMultiples(ops, start, period, period, progress);
}

MaybeCycle FindPeriod(const Operations& ops, const Snapshot& start, const PeriodSearch& search) {
  if (search.leaps) return LeapingSearch(ops, start, search, *search.leaps).Run();
  CycleWatch watch(ops, start);
  while (watch.steps() < search.longest && watch.population() != 0 &&
         (!search.most_cells || watch.population() <= *search.most_cells)) {
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, watch.Step());
    if (cycle) return cycle;
  }
  return std::nullopt;
}

}  // namespace lifescope
