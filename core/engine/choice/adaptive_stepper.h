#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/work_clock.h"
#include "engine/choice/stepper_choice.h"
#include "engine/choice/stream_choice.h"
#include "engine/engine.h"
#include "engine/hashlife/hashlife_stepper.h"
#include "engine/hashlife/step_sizer.h"
#include "engine/stepper.h"
#include "engine/streams/stream_stepper.h"
#include "engine/tiles/tile_form.h"
#include "lifescope/simulation.h"

namespace lifescope {

// Hands the pattern to whichever stepper is faster for it at the moment. It stays usable even after
// std::bad_alloc, though it may then be back at last_captured().
class AdaptiveStepper : public Stepper {
 public:
  AdaptiveStepper(Engine& engine, Snapshot start);
  AdaptiveStepper(const AdaptiveStepper&) = delete;
  AdaptiveStepper& operator=(const AdaptiveStepper&) = delete;

  // None gives the choice back. A pattern that does not fit the stepper still goes to
  // Hashlife, and a rule that fills empty space always goes to tiles.
  void Force(std::optional<StepperKind> kind) { forced_ = kind; }
  void Trace(std::function<void(const StepperSwitch&)> observer) {
    observer_ = std::move(observer);
  }

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override;
  const BigInt& generation() const override;
  BigInt Population() override;
  std::optional<Rect> Bounds() override;
  absl::StatusOr<Snapshot> Capture(const Interrupt& interrupt) override;
  // The same, but if the present does not fit as a Snapshot, it first brings last_captured() up to
  // about the latest generation that does. If the last Step ran out of memory too, the present is a
  // dead end, and is given up to make room.
  absl::StatusOr<Snapshot> CaptureOrCatchUp(const Interrupt& interrupt);

  // Steps to `target`, and calls `after_step` after each step. Steps lengthen as the run goes on,
  // up to `longest_pace`, so that an interruption loses only a small share of the work.
  absl::Status RunTo(const BigInt& target, const Interrupt& interrupt,
                     const std::function<absl::Status()>& after_step = {},
                     Seconds longest_pace = Seconds::max());

  StepperKind current_kind() const;
  // The latest generation that exists as a Snapshot.
  const Snapshot& last_captured() const { return captured_; }

 private:
  using Reason = StepperSwitch::Reason;

  HashlifeStepper& Hashlife();
  Stepper& Current();
  absl::Status FitToRule(const Interrupt& interrupt);
  absl::Status ChooseAndStep(const BigInt& most, Seconds pace, const Interrupt& interrupt);
  absl::Status StepWith(StepperKind kind, Reason reason, const BigInt& most, Seconds pace,
                        const Interrupt& interrupt);
  void FallBackToCaptured();
  absl::Status CatchUp(const Interrupt& interrupt);
  // The stepper to use next, and why if it is another.
  std::pair<StepperKind, Reason> Choose(const BigInt& generations_left);
  uint64_t CountTiles(uint64_t limit);
  // Empty tiles around the live ones need room too.
  size_t MaxTiles() const { return tile_form_.MaxSquares() * 2 / 3; }
  std::optional<Reason> ReasonForTiles(const BigInt& generations_left);
  absl::Status ProbeTiles(const Interrupt& interrupt);
  // Hashlife must be in use.
  absl::Status Start(StepperKind kind, Reason reason, const Interrupt& interrupt);
  // From `kind`, which may have failed to start.
  absl::Status ReturnToHashlife(StepperKind kind, Reason reason, const Interrupt& interrupt);
  absl::Status StepCurrent(const BigInt& most, Seconds pace, const Interrupt& interrupt);
  // Returns whether it made the step.
  absl::StatusOr<bool> TryLongestStep(const BigInt& most, Seconds pace, const Interrupt& interrupt);
  void LookForStreams(const BigInt& most);
  // Charges the time that `work` takes to the stepper in use. If it advances at all, that counts as
  // at least `least_generations`.
  template <typename Work>
  auto Timed(Work work, double least_generations = 0);

  Engine& engine_;
  Snapshot captured_;
  const BigInt first_generation_;
  // The earliest generation that is known not to fit as a Snapshot, and in which budget.
  BigInt too_large_at_;
  size_t too_large_for_ = 0;
  bool ran_out_of_memory_ = false;  // In the last Step.
  TileForm tile_form_;
  StepSizer sizer_;
  WorkClock clock_;
  StepperChoice choice_;
  StreamChoice stream_choice_;
  std::optional<StepperKind> forced_;
  std::function<void(const StepperSwitch&)> observer_;
  bool fits_rule_;
  bool is_first_choice_ = true;
  // Whether the last step was by Hashlife, and mostly of opposing streams.
  bool wants_streams_ = false;
  bool longest_step_failed_ = false;
  // At most one of these is set. None stands for Hashlife at `captured_`, which is started when
  // it is first needed.
  std::unique_ptr<HashlifeStepper> hashlife_;
  std::unique_ptr<Stepper> tiles_;
  std::unique_ptr<StreamStepper> streams_;
};

}  // namespace lifescope
