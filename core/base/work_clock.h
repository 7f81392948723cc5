#pragma once

#include <algorithm>
#include <utility>

#include "base/clock.h"
#include "base/platform.h"

namespace lifescope {

// Times pieces of work, less the time in which other programs had the processor.
class WorkClock {
 public:
  // `stopwatch` was started when the work was.
  Seconds TimeOf(const Stopwatch& stopwatch) {
    // Asking the system is too slow to do for each small piece, and those were not interrupted.
    constexpr Seconds kShort{0.0005};
    const Seconds elapsed = stopwatch.Elapsed();
    if (elapsed < kShort) {
      short_pieces_ += elapsed;
      return elapsed;
    }
    const Seconds before =
        std::exchange(reading_, platform::ThreadTime()) + std::exchange(short_pieces_, {});
    // The reading says too little if this thread slept while another did the work.
    return std::clamp(reading_ - before, elapsed / 8, elapsed);
  }

 private:
  Seconds reading_ = platform::ThreadTime();
  Seconds short_pieces_{};  // Since that reading.
};

}  // namespace lifescope
