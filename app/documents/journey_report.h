#pragma once

#include <string>

#include "base/clock.h"
#include "documents/runner.h"

namespace lifescope {

// Tells the window how a job's jump to another generation is going.
class JourneyReport {
 public:
  JourneyReport(const Runner::JobContext& job, BigInt goal) : job_(job), goal_(std::move(goal)) {}

  // Call it after each step.
  void Note(const Simulation& simulation);

 private:
  const Runner::JobContext& job_;
  const BigInt goal_;
  std::optional<BigInt> from_;
  BigInt last_shown_;
  Stopwatch since_shown_;
};

// As in "1.2e9 generations a second, about 40 s left".
std::string RateAndTimeLeft(const BigInt& generations, Seconds time,
                            const BigInt& generations_left);

}  // namespace lifescope
