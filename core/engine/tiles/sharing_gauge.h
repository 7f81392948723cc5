#pragma once

#include <algorithm>

#include "base/clock.h"

namespace lifescope {

// Says whether to share work among threads that wait for each other. On a busy machine they are
// seldom all running, and one alone is then far faster.
class SharingGauge {
 public:
  bool ShouldShare() const { return rest_ <= Seconds(0); }

  // `expected` is how long the work should take one thread.
  void RecordAlone(Seconds took, Seconds expected) {
    rest_ -= took;
    slowness_ += (std::min(took / expected, 2 * slowness_) - slowness_) / 4;
  }
  void RecordShared(Seconds took, Seconds expected) {
    gain_ = std::min(gain_ + expected * slowness_ - took, kMostCredit);
    if (gain_ > -kLeastLoss) return;
    rest_ = -gain_ * kRestPerLoss;
    gain_ = {};
  }

 private:
  static constexpr Seconds kMostCredit{0.01};
  static constexpr Seconds kLeastLoss{0.001};
  static constexpr double kRestPerLoss = 12;

  double slowness_ = 1;  // Of one thread, against what was expected.
  Seconds gain_{};
  Seconds rest_{};
};

}  // namespace lifescope
