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
  // In squares below this level streams are short, and passing them saves little.
  static constexpr int kLevelOfLongStreams = 11;

  // What the steps so far have come to.
  struct Tally {
    uint64_t steps = 0;
    uint64_t nodes = 0;
    uint64_t passes = 0;  // The nodes whose streams were advanced apart.
    uint64_t long_passes = 0;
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

// Shares of some Hashlife work, from 0 to 1, by what its squares held. Each is part of the one
// above.
struct GliderShares {
  double gliders = 0;       // Nothing else.
  double opposing = 0;      // They fly in opposite directions, which is the work that streams save.
  double long_streams = 0;  // The square is large.
};

// Estimates them for the last Hashlife step. That must have been under `rule`, which must suit the
// stream stepper.
GliderShares SharesOfLastStep(Engine& engine, const Rule& rule);

}  // namespace lifescope
