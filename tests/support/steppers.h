#pragma once

#include "engine/choice/adaptive_stepper.h"
#include "support/helpers.h"

namespace lifescope::testing {

inline Snapshot RunWith(Universe& universe, const Snapshot& from, StepperKind stepper,
                        const BigInt& generations) {
  AdaptiveStepper adaptive(Engine::Of(universe), from);
  adaptive.Force(stepper);
  Must(adaptive.RunTo(from.generation() + generations, {}));
  return Must(adaptive.Capture({}));
}

// Steps a pattern with any stepper, and sometimes stops it part of the way first.
inline void StepWithSurprises(AdaptiveStepper& adaptive, Random& random, int generations) {
  using enum StepperKind;
  const BigInt target = adaptive.generation() + generations;
  adaptive.Force(std::array<std::optional<StepperKind>, 4>{std::nullopt, kHashlife, kTiles,
                                                           kStreams}[random.Between(0, 3)]);
  if (random.Between(0, 2) == 0) {
    std::atomic<int64_t> checks = random.Between(0, 12);
    const absl::Status status = adaptive.RunTo(target, Interrupt::AfterChecks(checks));
    ASSERT_TRUE(checks < 0 ? absl::IsCancelled(status) : status.ok()) << status;
  }
  Must(adaptive.RunTo(target, {}));
}

}  // namespace lifescope::testing
