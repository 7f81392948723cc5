#include <malloc.h>

#include <algorithm>
#include <bit>

#include "base/platform.h"
#include "base/windows/win32.h"

namespace lifescope::platform {

size_t PageSize() {
  SYSTEM_INFO system{};
  GetSystemInfo(&system);
  return system.dwPageSize;
}

void* ReserveAddresses(size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS);
}

void FreeAddresses(void* start, size_t /*bytes*/) { VirtualFree(start, 0, MEM_RELEASE); }

bool CommitPages(void* start, size_t bytes) {
  return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

// No call does this for pages that have never been written. Another thread may be using them.
void PrefaultPages(void* start, size_t bytes) {
  for (size_t offset = 0, page = PageSize(); offset < bytes; offset += page)
    InterlockedOr(static_cast<LONG*>(start) + offset / sizeof(LONG), 0);
}

// MEM_RESET and DiscardVirtualMemory would leave the old content in some pages.
void DiscardPages(void* start, size_t bytes) {
  VirtualFree(start, bytes, MEM_DECOMMIT);
  // Another program can take the last of the system's memory in between, but not for ever.
  while (!CommitPages(start, bytes)) Sleep(10);
}

// They need a privilege that users lack.
void AllowHugePages(void* /*start*/, size_t /*bytes*/, bool /*allowed*/) {}

void TrimHeap() { _heapmin(); }

Limits ProcessLimits(const std::filesystem::path& /*root*/) {
  MEMORYSTATUSEX memory{sizeof(memory)};
  GlobalMemoryStatusEx(&memory);
  Limits limits{memory.ullTotalPhys, std::nullopt,
                static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS))};
  if (DWORD_PTR own = 0, all = 0;
      GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != 0 && own != all)
    limits.cores = std::popcount(own);
  // A container or a batch system puts the process in a job.
  if (JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{}; QueryInformationJobObject(
          nullptr, JobObjectExtendedLimitInformation, &job, sizeof(job), nullptr)) {
    const DWORD flags = job.BasicLimitInformation.LimitFlags;
    if ((flags & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0)
      limits.memory_bytes = std::min<size_t>(limits.memory_bytes, job.ProcessMemoryLimit);
    if ((flags & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0)
      limits.memory_bytes = std::min<size_t>(limits.memory_bytes, job.JobMemoryLimit);
  }
  return limits;
}

}  // namespace lifescope::platform
