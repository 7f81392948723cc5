#pragma once

#include <algorithm>
#include <limits>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/clock.h"
#include "lifescope/big_int.h"
#include "store/node.h"

namespace lifescope {

// Chooses the length of each Hashlife step. Long steps are far more efficient, but an interruption
// loses the step in hand, and all of a step's temporary squares must fit in memory together. So
// steps double for as long as they are quick and they fit.
class StepSizer {
 public:
  // The first step is at most 2^`log2_first_step` generations. Slowness never takes a step below
  // half of that, which is about what one base case can do.
  // Any number of generations below 2^`log2_short_steps` can be one step.
  explicit StepSizer(int log2_first_step = 6, int log2_short_steps = 0)
      : first_(log2_first_step), log2_short_steps_(log2_short_steps), largest_(first_) {}

  // Calls `leap` with the length of the next step, and with shorter ones if memory runs out.
  absl::Status Step(const BigInt& generations_left, Seconds pace,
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

  // Short steps apart, the next is 2^this generations, which divides `generations_left`.
  int NextLog2Step(const BigInt& generations_left) const {
    // Taking the lowest bit first does the small steps while a growing pattern is still small, and
    // leaves a distance that ever larger steps divide.
    return std::min(generations_left.TrailingZeros(), largest_);
  }

  double shortest_whole_step() const { return 1 << log2_short_steps_; }

  void Succeeded(int log2_step, Seconds took, Seconds pace) {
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

  // Returns false if there is no smaller step to try.
  bool RanOutOfMemory(int log2_step) {
    constexpr int kLongestWait = 1 << 16;
    if (log2_step == 0) return false;
    failed_ = log2_step;
    steps_to_wait_ = next_wait_;
    next_wait_ = std::min(2 * next_wait_, kLongestWait);
    largest_ = std::max(log2_step - retreat_, 0);
    retreat_ = std::min(2 * retreat_, kMaxLevel);
    return true;
  }

 private:
  static constexpr int kNone = std::numeric_limits<int>::max();
  static constexpr int kFirstRetreat = 4;
  static constexpr int kFirstWait = 16;

  int first_;
  int log2_short_steps_;
  int largest_;
  // The last size that ran out of memory. It is not tried again until `steps_to_wait_` smaller
  // steps have succeeded, and each further failure doubles the wait.
  int failed_ = kNone;
  int steps_to_wait_ = 0;
  int next_wait_ = kFirstWait;
  // How much smaller the step after a failure is. It doubles while failures follow one another.
  int retreat_ = kFirstRetreat;
};

}  // namespace lifescope
