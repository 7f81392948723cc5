#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/platform.h"

namespace lifescope::platform {
namespace {

// Paths are joined as strings here. GCC 12's path::operator/ frees twice if an allocation fails.

// The numbers that a file starts with. A limit that is not set reads "max" or -1, and gives none.
std::vector<size_t> NumbersIn(const std::string& file) {
  std::vector<size_t> numbers;
  std::ifstream text(file);
  for (int64_t number = 0; text >> number && number >= 0;) {
    numbers.push_back(static_cast<size_t>(number));
  }
  return numbers;
}

// Applies the limits of one control group, in the files of either version of cgroups.
void ApplyControlGroup(const std::string& folder, Limits& limits) {
  // Past memory.high the kernel does not kill a process, but slows it to a crawl.
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    for (const size_t bytes : NumbersIn(folder + "/" + file)) {
      limits.memory_bytes = std::min(limits.memory_bytes, bytes);
    }
  }
  // Processor time is a quota for each period.
  std::vector<size_t> share;
  for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
    for (const size_t number : NumbersIn(folder + "/" + file)) share.push_back(number);
  }
  if (share.size() == 2 && share[1] > 0) {
    const size_t cores = (share[0] + share[1] - 1) / share[1];
    limits.cores = static_cast<int>(std::clamp<size_t>(cores, 1, limits.cores));
  }
}

// A group is also bound by the limits of each of its ancestors.
void ApplyControlGroups(const std::string& root, Limits& limits) {
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // Each line is id:controllers:path. Version 1 mounts each list of controllers under its own
    // name, and version 2 has one mount and an empty list.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const std::string mount = root + "/sys/fs/cgroup/" + fields[1];
    for (std::string group = fields[2];; group.resize(group.rfind('/'))) {
      ApplyControlGroup(mount + group, limits);
      if (group.size() <= 1 || group[0] != '/') break;
    }
  }
}

std::optional<size_t> FreeAddressBytes(const std::string& root) {
  std::optional<size_t> least;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::vector<size_t> pages = NumbersIn(root + "/proc/self/statm");
    const size_t taken = pages.empty() ? 0 : pages.front() * PageSize();
    const size_t free = limit.rlim_cur - std::min<size_t>(taken, limit.rlim_cur);
    least = std::min(free, least.value_or(free));
  }
  return least;
}

int AllowedCores() {
#ifdef CPU_COUNT
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace

Limits ProcessLimits(const std::filesystem::path& root) {
  Limits limits{static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * PageSize(),
                FreeAddressBytes(root.native()), AllowedCores()};
  ApplyControlGroups(root.native(), limits);
  return limits;
}

}  // namespace lifescope::platform
