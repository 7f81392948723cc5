#pragma once

#include <memory>
#include <optional>

#include "engine/engine.h"
#include "engine/hashlife/step_sizer.h"
#include "engine/stepper.h"
#include "engine/streams/flight_finder.h"
#include "tree/pinned_tree.h"

namespace lifescope {

// The stepper for patterns with long glider streams that run both ways, as self-building spaceships
// have. It holds the pattern in layers; see heading.h and StreamRecursion.
class StreamStepper : public Stepper {
 public:
  static constexpr int kLog2FirstStep = 12;

  // What the steps so far have come to.
  struct Tally {
    uint64_t steps = 0;
    uint64_t nodes = 0;
    uint64_t passes = 0;  // The nodes whose streams were advanced apart.
  };

  static bool Suits(const Rule& rule);

  // `from` must have a rule that suits.
  static absl::StatusOr<std::unique_ptr<StreamStepper>> Create(Engine& engine, const Snapshot& from,
                                                               const Interrupt& interrupt);
  StreamStepper(Engine& engine, const Snapshot& from, PinnedTree layers);

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override;
  const BigInt& generation() const override { return generation_; }
  BigInt Population() override;
  std::optional<Rect> Bounds() override;
  absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt) override;

  const Tally& tally() const { return tally_; }

 private:
  absl::Status Leap(const BigInt& generations, const Interrupt& interrupt);
  std::array<Tree, 2> Trees() const;
  absl::StatusOr<PinnedTree> Padded(const StepPlan& plan, const Interrupt& interrupt) const;

  Engine& engine_;
  const Rule rule_;
  BigInt generation_;
  PinnedTree layers_;  // Its root is a layered square.
  std::unique_ptr<FlightFinder> finder_;
  // A step costs a pass over the streams until it moves them by whole squares, so it starts long.
  StepSizer sizer_{kLog2FirstStep, kLeafLevel - 1};
  Tally tally_;
};

// Estimates how much of the last Hashlife step, from 0 to 1, went to squares with gliders flying in
// opposite directions and nothing else. That is the work which the stream stepper would save. The
// step must have been under `rule`, which must suit that stepper.
double ShareOfOpposingStreams(Engine& engine, const Rule& rule);

}  // namespace lifescope
