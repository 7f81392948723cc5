#include "base/windows/win32.h"
// This must follow windows.h.
#include <psapi.h>

#include <algorithm>
#include <cstdlib>

#include "base/platform.h"
#include "support/helpers.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

PROCESS_MEMORY_COUNTERS MemoryCounters() {
  PROCESS_MEMORY_COUNTERS counters{};
  if (!GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters)))
    throw std::runtime_error("the system does not report memory");
  return counters;
}

}  // namespace

void SetVariable(const std::string& name, const std::optional<std::string>& value) {
  _putenv_s(name.c_str(), value.value_or("").c_str());
}

size_t ResidentMebibytes() { return MemoryCounters().WorkingSetSize >> 20; }

// Windows cannot forget a peak, so only a rise past the earlier one can be seen.
PeakMemory::PeakMemory() : start_(MemoryCounters().PeakWorkingSetSize >> 20) {}

size_t PeakMemory::RiseInMebibytes() const {
  return (MemoryCounters().PeakWorkingSetSize >> 20) - start_;
}

}  // namespace lifescope::testing
