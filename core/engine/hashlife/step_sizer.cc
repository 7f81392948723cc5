#include "engine/hashlife/step_sizer.h"

#include <algorithm>

#include "store/node.h"

namespace lifescope {

absl::Status StepSizer::Step(const BigInt& generations_left, Seconds pace,
                             absl::FunctionRef<absl::Status(const BigInt&)> leap) {
  while (true) {
    // Even one generation takes a pass over the whole pattern, so the lowest bits go together.
    BigInt step = generations_left % (BigInt(1) << std::min(log2_short_steps_, largest_));
    if (step == 0) step = BigInt(1) << NextLog2Step(generations_left);
    const int log2_step = step.BitWidth() - 1;
    const Stopwatch stopwatch;
    absl::Status status = leap(step);
    if (absl::IsResourceExhausted(status) && RanOutOfMemory(log2_step)) continue;
    if (status.ok()) Succeeded(log2_step, stopwatch.Elapsed(), pace);
    return status;
  }
}

int StepSizer::NextLog2Step(const BigInt& generations_left) const {
  // Taking the lowest bit first does the small steps while a growing pattern is still small, and
  // leaves a distance that ever larger steps divide.
  return std::min(generations_left.TrailingZeros(), largest_);
}

void StepSizer::Succeeded(int log2_step, Seconds took, Seconds pace) {
  retreat_ = kFirstRetreat;
  steps_to_wait_ = std::max(steps_to_wait_ - 1, 0);
  if (log2_step >= failed_) {
    failed_ = kNone;
    next_wait_ = kFirstWait;
  }
  if (took < pace) {
    if (log2_step + 1 < failed_ || steps_to_wait_ == 0)
      largest_ = std::max(largest_, log2_step + 1);
  } else if (took > 3 * pace && log2_step >= std::max(first_, 1)) {
    largest_ = log2_step - 1;
  }
}

bool StepSizer::RanOutOfMemory(int log2_step) {
  constexpr int kLongestWait = 1 << 16;
  if (log2_step == 0) return false;
  failed_ = log2_step;
  steps_to_wait_ = next_wait_;
  next_wait_ = std::min(2 * next_wait_, kLongestWait);
  largest_ = std::max(log2_step - retreat_, 0);
  retreat_ = std::min(2 * retreat_, kMaxLevel);
  return true;
}

}  // namespace lifescope
