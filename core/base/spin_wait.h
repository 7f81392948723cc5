#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/compiler.h"

namespace lifescope {

// One turn of a wait that is expected to be shorter than waking a thread would be. It spins at
// first, and gives up the processor only if the wait turns out to be long.
inline void Backoff(int turns_waited) {
  if (turns_waited > 20000) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  } else if (turns_waited > 2000) {
    std::this_thread::yield();
  } else {
    LIFESCOPE_PAUSE();
  }
}

template <typename Done>
void SpinUntil(Done done) {
  for (int turns = 0; !done(); turns = std::min(turns + 1, 1 << 20)) Backoff(turns);
}

}  // namespace lifescope
