#include "engine/hashlife/hashlife_stepper.h"

#include <new>

#include "base/status.h"
#include "engine/hashlife/leap.h"
#include "tree/queries.h"

namespace lifescope {

// Each step walks down from the root, however short it is. So a distance of thousands of bits, on a
// tree of thousands of levels, takes millions of levels' work if it goes a bit at a time. One leap
// walks the tree once, but it shows no progress, and for most patterns it would never end. It is
// therefore given only as long as the ordinary steps have had, and twice as long each time it
// fails.
bool HashlifeStepper::ShouldTryOneLeap(const BigInt& generations) const {
  constexpr int kManyLevels = 64;
  const int log2_step = sizer_.NextLog2Step(generations);
  return time_in_steps_ >= time_for_one_leap_ && generations.TrailingZeros() >= kLeastMixedBit &&
         generations.BitWidth() > log2_step + kManyLevels &&
         pattern_.tree().level > log2_step + kManyLevels;
}

absl::StatusOr<bool> HashlifeStepper::TryOneLeap(const BigInt& generations,
                                                 const Interrupt& interrupt) {
  if (pattern_.Leap(generations, interrupt.Within(time_for_one_leap_)).ok()) return true;
  time_in_steps_ = {};
  time_for_one_leap_ *= 2;
  RETURN_IF_ERROR(interrupt.Check());
  return false;
}

absl::Status HashlifeStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  if (IsEmpty()) return pattern_.Leap(most, interrupt);
  if (ShouldTryOneLeap(most)) {
    ASSIGN_OR_RETURN(const bool arrived, TryOneLeap(most, interrupt));
    if (arrived) return absl::OkStatus();
  }
  return SizedStep(most, pace, interrupt);
}

absl::Status HashlifeStepper::SizedStep(const BigInt& most, Seconds pace,
                                        const Interrupt& interrupt) {
  const Stopwatch stopwatch;
  RETURN_IF_ERROR(
      sizer_.Step(most, pace, [&](const BigInt& step) { return LeapBy(step, interrupt); }));
  time_in_steps_ += stopwatch.Elapsed();
  return absl::OkStatus();
}

const Snapshot& HashlifeStepper::Captured() {
  if (!pattern_.Capture({}).ok()) throw std::bad_alloc();
  return last_captured();
}

uint64_t HashlifeStepper::CountSquares(int level, uint64_t limit) const {
  return IsEmpty() ? 0 : lifescope::CountSquares(*pattern_.store(), pattern_.tree(), level, limit);
}

}  // namespace lifescope
