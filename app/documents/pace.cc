#include "documents/pace.h"

#include <algorithm>
#include <cmath>

namespace lifescope {
namespace {

constexpr int kLog2FramesPerSecond = 6;

}  // namespace

Pace Pace::OfSteps(const BigInt& step, double per_second) {
  per_second = std::clamp(per_second, std::exp2(kSlowest), std::exp2(kLog2FramesPerSecond));
  const int log2_speed = static_cast<int>(std::ceil(std::log2(per_second)));
  Pace pace{.log2_speed = log2_speed, .step = step, .tempo = std::ldexp(per_second, -log2_speed)};
  // This is what FAST leads to, and SLOW should lead back the same way.
  if (log2_speed == kLog2FramesPerSecond && step == BigInt(1) << step.TrailingZeros()) {
    pace.log2_speed += step.TrailingZeros();
    pace.step = 1;
  }
  return pace;
}

BigInt Pace::Speed() const {
  constexpr int kTempoBits = 16;
  return step * BigInt::FromDouble(std::ldexp(tempo, kTempoBits)) << (log2_speed - kTempoBits);
}

BigInt Pace::FrameLength() const {
  // A power of two, so that each frame reuses the last one's results.
  const BigInt at_speed = step << std::max(log2_speed - kLog2FramesPerSecond, 0);
  return Unit() << std::max((at_speed / Unit()).BitWidth() - 1, 0);
}

Seconds Pace::FrameInterval() const {
  return Seconds(std::min((FrameLength() / step).ToDouble(-log2_speed) / tempo, 4.0));
}

}  // namespace lifescope
