#pragma once

#include "engine/engine.h"
#include "engine/hashlife/step_sizer.h"
#include "engine/hashlife/working_pattern.h"
#include "engine/stepper.h"

namespace lifescope {

// The stepper that memoises, for the unbounded plane.
class HashlifeStepper : public Stepper {
 public:
  // `start` must fit its rule. The sizer belongs to the caller, so that what it has learnt outlasts
  // a spell of another stepper.
  HashlifeStepper(Engine& engine, Snapshot start, StepSizer& sizer)
      : engine_(engine), sizer_(sizer), pattern_(engine, std::move(start)) {}
  // The same, or a BoundedStepper if the pattern has a grid.
  static std::unique_ptr<HashlifeStepper> For(Engine& engine, const Snapshot& start,
                                              StepSizer& sizer);

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override;
  const BigInt& generation() const override { return pattern_.generation(); }
  // These throw std::bad_alloc if the pattern has to be captured and there is no room for it.
  BigInt Population() override { return Captured().Population(); }
  std::optional<Rect> Bounds() override { return Captured().Bounds(); }
  absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt) override {
    return pattern_.Capture(interrupt);
  }

  // One step of a power of two, however long it takes.
  absl::Status LeapAtOnce(const BigInt& generations, const Interrupt& interrupt) {
    return LeapBy(generations, interrupt);
  }

  // The latest generation that exists as a Snapshot. Under a two-state rule, that is the present.
  const Snapshot& last_captured() const { return pattern_.last_captured(); }
  bool IsEmpty() const { return pattern_.tree().empty(); }
  // How many squares of `level` hold a cell, or `limit` if at least that many do.
  uint64_t CountSquares(int level, uint64_t limit) const;

 protected:
  Engine& engine() { return engine_; }
  WorkingPattern& pattern() { return pattern_; }
  // One step, of the length that the sizer chooses.
  absl::Status SizedStep(const BigInt& most, Seconds pace, const Interrupt& interrupt);

 private:
  virtual absl::Status LeapBy(const BigInt& generations, const Interrupt& interrupt) {
    return pattern_.Leap(generations, interrupt);
  }
  const Snapshot& Captured();
  bool ShouldTryOneLeap(const BigInt& generations) const;
  // Returns whether it got there.
  absl::StatusOr<bool> TryOneLeap(const BigInt& generations, const Interrupt& interrupt);

  Engine& engine_;
  StepSizer& sizer_;
  WorkingPattern pattern_;
  Seconds time_in_steps_{};  // Since the last try at one leap.
  Seconds time_for_one_leap_{0.02};
};

}  // namespace lifescope
