#pragma once

#include <optional>

#include "base/clock.h"
#include "lifescope/big_int.h"

namespace lifescope {

// How fast a run goes, and which generations it shows.
struct Pace {
  static constexpr int kSlowest = -2;

  // So many steps a second, each of `step` generations. Both must be positive.
  static Pace OfSteps(const BigInt& step, double per_second);

  // Generations a second, rounded down.
  BigInt Speed() const;
  // The generations between two frames are a multiple of this.
  BigInt Unit() const { return step * stride / BigInt::Gcd(step, stride); }
  BigInt FrameLength() const;
  Seconds FrameInterval() const;

  // There are `tempo` times 2^log2_speed steps a second.
  int log2_speed = 4;
  BigInt stride = 1;  // The period of what is being followed, if frames are to keep its phase.
  BigInt step = 1;
  double tempo = 1;  // Over a half, and at most 1.
  // A run that comes to this generation ends there.
  std::optional<BigInt> stop_at = {};
};

}  // namespace lifescope
