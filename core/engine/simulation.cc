#include "lifescope/simulation.h"

#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"
#include "engine/operations.h"

namespace lifescope {

absl::StatusOr<Simulation> Simulation::Start(Universe& universe, const Snapshot& from) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Simulation> {
    ASSIGN_OR_RETURN(const Snapshot on_grid,
                     Operations(universe, {}).MoveOntoGrid(from, from.rule()));
    return Simulation(std::make_unique<AdaptiveStepper>(Engine::Of(universe), on_grid));
  });
}

Simulation::Simulation(std::unique_ptr<AdaptiveStepper> stepper) : stepper_(std::move(stepper)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

absl::Status Simulation::Step(const BigInt& most, Seconds pace, const std::stop_token& stop) {
  return CatchingBadAlloc([&] {
    if (most < 1) return absl::InvalidArgumentError("a step must be at least one generation");
    return stepper_->Step(most, pace, stop);
  });
}

absl::Status Simulation::RunTo(const BigInt& target, const std::stop_token& stop,
                               const std::function<absl::Status()>& after_step,
                               Seconds longest_pace) {
  return CatchingBadAlloc([&] { return stepper_->RunTo(target, stop, after_step, longest_pace); });
}

void Simulation::Trace(std::function<void(const StepperSwitch&)> observer) {
  stepper_->Trace(std::move(observer));
}

void Simulation::Force(StepperKind kind) { stepper_->Force(kind); }

const BigInt& Simulation::generation() const { return stepper_->generation(); }

absl::StatusOr<BigInt> Simulation::Population() {
  return CatchingBadAlloc([&]() -> absl::StatusOr<BigInt> { return stepper_->Population(); });
}

absl::StatusOr<std::optional<Rect>> Simulation::Bounds() {
  return CatchingBadAlloc(
      [&]() -> absl::StatusOr<std::optional<Rect>> { return stepper_->Bounds(); });
}

absl::StatusOr<Snapshot> Simulation::Capture(const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return stepper_->CaptureOrCatchUp(stop); });
}

const Snapshot& Simulation::last_captured() const { return stepper_->last_captured(); }

}  // namespace lifescope
