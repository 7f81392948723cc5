#include "base/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace lifescope {
namespace {

size_t PageSize() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

std::optional<size_t> FirstNumberIn(const std::filesystem::path& file) {
  size_t number = 0;
  if (std::ifstream(file) >> number) return number;
  return std::nullopt;
}

}  // namespace

std::optional<size_t> ControlGroupMemoryLimit(const std::filesystem::path& root) {
  std::optional<size_t> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // Each line is id:controllers:path, and version 2 names no controller.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool version2 = fields[1].empty();
    if (!version2 && !absl::StrContains(fields[1], "memory")) continue;
    const auto mount = root / (version2 ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    const char* file = version2 ? "memory.max" : "memory.limit_in_bytes";
    for (auto group = std::filesystem::path(fields[2]).relative_path();;
         group = group.parent_path()) {
      if (const auto limit = FirstNumberIn(mount / group / file)) {
        tightest = std::min(*limit, tightest.value_or(*limit));
      }
      if (group.empty()) break;
    }
  }
  return tightest;
}

size_t DefaultMemoryBudget() {
  const size_t physical = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * PageSize();
  size_t budget = std::min(physical, ControlGroupMemoryLimit().value_or(physical)) / 2;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const size_t taken = FirstNumberIn("/proc/self/statm").value_or(0) * PageSize();
    // A universe reserves about three times its budget, and the rest of the program needs room.
    budget = std::min(budget, (limit.rlim_cur - std::min<size_t>(taken, limit.rlim_cur)) / 6);
  }
  return std::max(budget, size_t{4} << 20);
}

int AvailableCores() {
#ifdef CPU_COUNT
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace lifescope
