#include "engine/hashlife/step_plan.h"

#include <cassert>

#include "base/numbers.h"

namespace lifescope {

StepPlan::StepPlan(const BaseCase& base_case, const BigInt& generations, size_t budget_bytes)
    : base(&base_case),
      leaf_level(base_case.leaf_level()),
      base_level(base_case.level()),
      base_cost(base_case.cost()),
      base_generations(Narrow<int>(std::min(generations, BigInt(1) << base_case.log2_horizon()))),
      horizon_lag(base_level - base_case.log2_horizon()),
      log2_step(generations > 1 ? (generations - 1).BitWidth() : 0),
      first_tag(base_case.id() << kStepBits | 1),
      // A batch's temporaries cannot be collected, so a small budget takes small batches.
      batch_size(std::clamp<size_t>(budget_bytes >> 18, 8, 256)) {
  if (generations == BigInt(1) << log2_step) return;
  if (generations == base_generations) {
    // The tags of short steps come after those of all the powers of two.
    first_tag += kMaxLevel + base_generations - log2_step;
  } else {
    assert(generations.TrailingZeros() >= kLeastMixedBit);
    mixed_step = &generations;
  }
}

// The cells lie in the middle quarter of the width, and the step is half of the root's horizon, so
// no signal can get out of the middle half.
int StepPlan::RootLevelFor(int pattern_level) const {
  return std::max({pattern_level + 2, LevelWithHorizon(log2_step + 1), base_level});
}

}  // namespace lifescope
