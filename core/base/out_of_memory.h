#pragma once

#include <new>

#include "absl/status/status.h"

namespace lifescope {

inline absl::Status OutOfMemory() { return absl::ResourceExhaustedError("out of memory"); }

// Calls `work`, which returns a Status or a StatusOr, and turns a failed allocation into one too.
template <typename Work>
auto CatchingBadAlloc(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return OutOfMemory();
  }
}

}  // namespace lifescope
