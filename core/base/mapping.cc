#include "base/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

#include "absl/strings/str_cat.h"

namespace lifescope {

Mapping::~Mapping() {
  if (base_ != nullptr) munmap(base_, length_);
}

absl::StatusOr<Mapping> Mapping::Reserve(size_t bytes) {
  const bool huge = bytes >= kHugePage;
  const size_t length = bytes + (huge ? kHugePage : 1);
  void* base = mmap(nullptr, length, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (base == MAP_FAILED) {
    return absl::ResourceExhaustedError(absl::StrCat("out of memory: the system refused ",
                                                     (bytes >> 20) + 1, " MiB of address space"));
  }
  Mapping mapping;
  mapping.base_ = mapping.data_ = base;
  mapping.length_ = length;
  if (huge) {
    size_t space = length;
    std::align(kHugePage, bytes, mapping.data_, space);
#ifdef MADV_HUGEPAGE
    // Look-ups are random, so with small pages nearly each one also misses the TLB.
    madvise(mapping.data_, bytes, MADV_HUGEPAGE);
#endif
  }
  return mapping;
}

void Mapping::Populate([[maybe_unused]] size_t offset, [[maybe_unused]] size_t bytes) const {
#ifdef MADV_POPULATE_WRITE
  madvise(As<std::byte>() + offset, bytes, MADV_POPULATE_WRITE);
#endif
}

void Mapping::Release(size_t offset, size_t bytes) const {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t begin = (offset + page - 1) / page * page;
  const size_t end = (offset + bytes) / page * page;
  if (begin >= end) return;
#ifdef MADV_NOHUGEPAGE
  // Or the kernel would in time fill the hole again to make a huge page.
  if (length_ > kHugePage) {
    const size_t first = begin / kHugePage * kHugePage;
    madvise(As<std::byte>() + first,
            std::max(end - first, std::min(kHugePage, length_ - kHugePage - first)),
            MADV_NOHUGEPAGE);
  }
#endif
  madvise(As<std::byte>() + begin, end - begin, MADV_DONTNEED);
}

}  // namespace lifescope
