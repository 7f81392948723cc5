#pragma once

#include <chrono>

namespace lifescope {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

class Stopwatch {
 public:
  Seconds Elapsed() const { return Clock::now() - start_; }

 private:
  Clock::time_point start_ = Clock::now();
};

}  // namespace lifescope
