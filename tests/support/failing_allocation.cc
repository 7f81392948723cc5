#include "support/failing_allocation.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <new>

namespace lifescope::testing {
namespace {

constexpr int64_t kNever = std::numeric_limits<int64_t>::max();

std::atomic<int64_t> allocations_attempted = 0;
std::atomic<int64_t> first_allocation_to_fail = kNever;
std::atomic<int64_t> last_allocation_to_fail = kNever;

// Null on failure. All is relaxed, so as not to hide races from ThreadSanitizer.
void* TryAllocate(size_t bytes, size_t alignment = alignof(std::max_align_t)) {
  const int64_t attempt = allocations_attempted.fetch_add(1, std::memory_order_relaxed);
  if (attempt >= first_allocation_to_fail.load(std::memory_order_relaxed) &&
      attempt <= last_allocation_to_fail.load(std::memory_order_relaxed)) {
    return nullptr;
  }
#ifdef _WIN32
  return _aligned_malloc(std::max<size_t>(bytes, 1), alignment);
#else
  void* memory = nullptr;
  const int error =
      posix_memalign(&memory, std::max(alignment, sizeof(void*)), std::max<size_t>(bytes, 1));
  return error == 0 ? memory : nullptr;
#endif
}

void Deallocate(void* memory) {
#ifdef _WIN32
  _aligned_free(memory);
#else
  std::free(memory);
#endif
}

void* OrThrow(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

FailingAllocation::FailingAllocation(int64_t successes, Lasting lasting)
    : successes_(successes), attempts_before_(allocations_attempted) {
  const int64_t first = attempts_before_ + std::min(successes, kNever / 2);
  last_allocation_to_fail = lasting == Lasting::kOnce ? first : kNever;
  first_allocation_to_fail = first;
}

FailingAllocation::~FailingAllocation() { first_allocation_to_fail = kNever; }

int64_t FailingAllocation::attempts() const { return allocations_attempted - attempts_before_; }

}  // namespace lifescope::testing

// Every form is replaced, because a sanitizer would otherwise pair its own with ours. They stay out
// of line so that the compiler does not see `new` paired with `free`.
using lifescope::testing::Deallocate;
using lifescope::testing::OrThrow;
using lifescope::testing::TryAllocate;
// NOLINTBEGIN(readability-named-parameter)
#define REPLACE_ALLOCATION(NEW, DELETE)                                                          \
  [[gnu::noinline]] void* NEW(size_t bytes) { return OrThrow(TryAllocate(bytes)); }              \
  [[gnu::noinline]] void* NEW(size_t bytes, std::align_val_t alignment) {                        \
    return OrThrow(TryAllocate(bytes, static_cast<size_t>(alignment)));                          \
  }                                                                                              \
  [[gnu::noinline]] void* NEW(size_t bytes, const std::nothrow_t&) noexcept {                    \
    return TryAllocate(bytes);                                                                   \
  }                                                                                              \
  [[gnu::noinline]] void DELETE(void* memory) noexcept { Deallocate(memory); }                   \
  [[gnu::noinline]] void DELETE(void* memory, size_t) noexcept { Deallocate(memory); }           \
  [[gnu::noinline]] void DELETE(void* memory, std::align_val_t) noexcept { Deallocate(memory); } \
  [[gnu::noinline]] void DELETE(void* memory, size_t, std::align_val_t) noexcept {               \
    Deallocate(memory);                                                                          \
  }                                                                                              \
  [[gnu::noinline]] void DELETE(void* memory, const std::nothrow_t&) noexcept {                  \
    Deallocate(memory);                                                                          \
  }
REPLACE_ALLOCATION(operator new, operator delete)
REPLACE_ALLOCATION(operator new[], operator delete[])
// NOLINTEND(readability-named-parameter)
