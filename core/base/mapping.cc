#include "base/mapping.h"

#include <algorithm>
#include <memory>

#include "base/numbers.h"
#include "base/platform.h"
#include "base/status.h"

namespace lifescope {
namespace {

size_t RoundDown(size_t value, size_t unit) { return value / unit * unit; }
size_t RoundUp(size_t value, size_t unit) { return RoundDown(value + unit - 1, unit); }

absl::Status Refused(size_t bytes, const char* what) {
  return absl::ResourceExhaustedError("out of memory: the system refused " + FormatBytes(bytes) +
                                      what);
}

}  // namespace

Mapping::~Mapping() {
  if (base_ != nullptr) platform::FreeAddresses(base_, reserved_bytes());
}

absl::StatusOr<Mapping> Mapping::Reserve(size_t bytes, Pages pages) {
  Mapping mapping;
  mapping.size_ = RoundUp(std::max<size_t>(bytes, 1), platform::PageSize());
  mapping.uses_huge_pages_ = pages == Pages::kHuge && mapping.size_ >= kHugePage;
  void* start = mapping.base_ = platform::ReserveAddresses(mapping.reserved_bytes());
  if (start == nullptr) return Refused(bytes, " of address space");
  if (size_t space = mapping.reserved_bytes(); mapping.uses_huge_pages_)
    std::align(kHugePage, mapping.size_, start, space);
  // Look-ups are random, so with small pages nearly each one also misses the TLB.
  if (mapping.size_ >= kHugePage)
    platform::AllowHugePages(start, mapping.size_, mapping.uses_huge_pages_);
  mapping.data_ = static_cast<std::byte*>(start);
  return mapping;
}

absl::StatusOr<Mapping> Mapping::Allocate(size_t bytes) {
  ASSIGN_OR_RETURN(Mapping mapping, Reserve(bytes));
  if (!mapping.CommitUpTo(bytes)) return Refused(bytes, "");
  return mapping;
}

bool Mapping::CommitUpTo(size_t bytes) {
  if (bytes > size_) return false;
  const size_t end = std::min(RoundUp(bytes, kHugePage), size_);
  if (end <= committed_) return true;
  if (!platform::CommitPages(data_ + committed_, end - committed_)) return false;
  committed_ = end;
  return true;
}

void Mapping::Populate(size_t offset, size_t bytes) const {
  if (offset < size_) platform::PrefaultPages(data_ + offset, std::min(bytes, size_ - offset));
}

void Mapping::Release(size_t offset, size_t bytes) const {
  const size_t begin = RoundUp(offset, platform::PageSize());
  const size_t end = RoundDown(std::min(offset + bytes, committed_), platform::PageSize());
  if (begin >= end) return;
  // The system would in time fill a hole in a huge page, to make that page whole again.
  for (const size_t edge : {begin, end}) {
    if (edge % kHugePage != 0) AllowHugePage(edge, false);
  }
  platform::DiscardPages(data_ + begin, end - begin);
}

void Mapping::RestoreHugePage(size_t offset) const { AllowHugePage(offset, true); }

void Mapping::AllowHugePage(size_t offset, bool allowed) const {
  if (!uses_huge_pages_) return;
  const size_t start = RoundDown(offset, kHugePage);
  platform::AllowHugePages(data_ + start, std::min(kHugePage, size_ - start), allowed);
}

}  // namespace lifescope
