#pragma once

#include <optional>

#include "engine/hashlife/hashlife_stepper.h"
#include "engine/operations.h"

namespace lifescope {

// Hashlife on a bounded grid. The recursion knows nothing of edges, so each step lays copies around
// the grid of whatever its cells can see there, runs that on the unbounded plane, and crops it.
//
// On a torus that holds for a step of any length. On other grids it holds for one generation, or
// for as long as the pattern cannot reach an edge.
class BoundedStepper : public HashlifeStepper {
 public:
  BoundedStepper(Engine& engine, const Snapshot& start, StepSizer& sizer);

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override;

 private:
  // The pattern is the same after `generations`, but moved along the grid's infinite side.
  struct Recurrence {
    BigInt generations;
    Point displacement;
  };

  absl::Status LeapBy(const BigInt& generations, const Interrupt& interrupt) override;
  // Leaves the copies in pattern().
  absl::StatusOr<Snapshot> LeapAndCrop(const BigInt& generations, const Interrupt& interrupt);
  BigInt GenerationsClearOfEdges() const;
  BigInt LongestLeap() const;
  absl::Status WatchForRecurrence(const Interrupt& interrupt);
  absl::Status SkipRecurrences(const BigInt& count, const Interrupt& interrupt);

  const Rule rule_;
  Snapshot landmark_;
  uint64_t steps_ = 0;
  std::optional<Recurrence> recurrence_;
};

}  // namespace lifescope
