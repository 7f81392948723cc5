#include "support/resident_memory.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>

#include "base/platform.h"

namespace lifescope::testing {
namespace {

size_t MebibytesInStatus(const std::string& label) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (size_t kibibytes = 0; word == label && status >> kibibytes) return kibibytes >> 10;
  }
  throw std::runtime_error("the system does not report " + label);
}

}  // namespace

size_t ResidentMebibytes() { return MebibytesInStatus("VmRSS:"); }

PeakMemory::PeakMemory() {
  platform::TrimHeap();
  // Writing 5 here makes Linux forget the peak so far.
  if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush)) {
    throw std::runtime_error("cannot reset the peak of resident memory");
  }
  start_ = ResidentMebibytes();
}

size_t PeakMemory::RiseInMebibytes() const {
  return std::max(MebibytesInStatus("VmHWM:"), start_) - start_;
}

}  // namespace lifescope::testing
