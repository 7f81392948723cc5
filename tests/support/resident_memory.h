#pragma once

// The process's memory as the system counts it, for tests that must not trust our own figures.

#include <cstddef>

namespace lifescope::testing {

#if defined(LIFESCOPE_SANITIZE_ADDRESS) || defined(LIFESCOPE_SANITIZE_THREAD)
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif
#ifdef LIFESCOPE_SANITIZE_THREAD
inline constexpr bool kThreadSanitized = true;
#else
inline constexpr bool kThreadSanitized = false;
#endif
// A sanitizer's own memory would swamp ours.
inline constexpr bool kResidentMemoryIsOurs = !kSanitized;

size_t ResidentMebibytes();

// The most that resident memory has risen above where it stood when this was made.
class PeakMemory {
 public:
  PeakMemory();
  size_t RiseInMebibytes() const;

 private:
  size_t start_;
};

}  // namespace lifescope::testing
