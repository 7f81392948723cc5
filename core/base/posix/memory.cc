#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <cstring>

#include "base/platform.h"

namespace lifescope::platform {

size_t PageSize() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

// With strict overcommit, Linux counts all writable pages as used, whatever MAP_NORESERVE says.
// Pages that cannot be accessed are not counted.
void* ReserveAddresses(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

void FreeAddresses(void* start, size_t bytes) { munmap(start, bytes); }

bool CommitPages(void* start, size_t bytes) {
  return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
}

void PrefaultPages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  madvise(start, bytes, MADV_POPULATE_WRITE);
#endif
}

void DiscardPages(void* start, size_t bytes) {
#ifdef __linux__
  madvise(start, bytes, MADV_DONTNEED);
#else
  // Elsewhere that advice neither zeroes the pages nor frees them soon.
  if (mmap(start, bytes, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
      MAP_FAILED)
    std::memset(start, 0, bytes);
#endif
}

void AllowHugePages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes,
                    [[maybe_unused]] bool allowed) {
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, allowed ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
}

void TrimHeap() {
#ifdef __GLIBC__
  // Where another allocator stands in, the first call sets up glibc's, and two at once would crash.
  [[maybe_unused]] static const int kFirstCall = malloc_trim(0);
  malloc_trim(0);
#endif
}

}  // namespace lifescope::platform
