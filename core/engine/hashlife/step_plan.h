#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/numbers.h"
#include "engine/hashlife/base_case.h"
#include "lifescope/big_int.h"

namespace lifescope {

class Evolver;

// A way of computing the levels above the base case, in place of Hashlife's own.
class Recursion {
 public:
  virtual ~Recursion() = default;
  // Sets `results` to the centres of `nodes` after the step. Several threads call it at once.
  virtual bool Compute(Evolver& evolver, std::span<const NodeId> nodes, std::span<NodeId> results,
                       int level) const = 0;
};

inline constexpr int kLeastMixedBit = 8;

// What all the threads of one Hashlife step share.
struct StepPlan {
  // A memo is tagged with the rule and the step that it is for. So a change of speed or of rule
  // throws nothing away: a result stays until its node is asked a different question.
  static constexpr int kStepBits = 13;
  static constexpr uint32_t kMaxRules = uint32_t{1} << (Memo::kTagBits - kStepBits);

  StepPlan() = default;
  // The arguments must outlive the plan. `generations` is one of these:
  //  - a power of two, which is the ordinary case;
  //  - a short step: any number that the base case can do at once;
  //  - a mixed step: a multiple of 2^kLeastMixedBit. See Evolver::ResolveMixed for when that pays.
  StepPlan(const BaseCase& base_case, const BigInt& generations, size_t budget_bytes)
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

  // A square's horizon is the number of generations for which it alone decides its centre. It
  // doubles with each level.
  int Log2HorizonAt(int level) const { return level - horizon_lag; }
  int LevelWithHorizon(int log2_horizon) const { return log2_horizon + horizon_lag; }
  // Whether the step takes squares of `level`, which is above the base case, to their horizon.
  bool ReachesHorizonAt(int level) const { return log2_step >= Log2HorizonAt(level); }
  uint32_t TagAt(int level) const { return first_tag + std::min(log2_step, Log2HorizonAt(level)); }
  // The level of a root whose centre will hold all that becomes of a pattern of `pattern_level`.
  // The cells lie in the middle quarter of the width, and the step is half of the root's horizon,
  // so no signal can get out of the middle half.
  int RootLevelFor(int pattern_level) const {
    return std::max({pattern_level + 2, LevelWithHorizon(log2_step + 1), base_level});
  }

  const BaseCase* base = nullptr;
  const Recursion* recursion = nullptr;
  int leaf_level = 0;
  int base_level = 0;
  size_t base_cost = 0;
  int base_generations = 0;
  int horizon_lag = 0;
  int log2_step = 0;  // Rounded up.
  uint32_t first_tag = 0;
  size_t batch_size = 0;
  const BigInt* mixed_step = nullptr;
};

}  // namespace lifescope
