#pragma once

#include <cstddef>
#include <utility>

#include "absl/status/statusor.h"

namespace lifescope {

// A range of addresses that never moves. Its committed part reads as zeros at first, and takes
// memory only where it is written.
class Mapping {
 public:
  static constexpr size_t kHugePage = size_t{2} << 20;

  // Small pages suit a range of which only scattered parts are written.
  enum class Pages { kHuge, kSmall };

  Mapping() = default;
  Mapping(Mapping&& other) noexcept { Swap(other); }
  Mapping& operator=(Mapping other) noexcept {
    Swap(other);
    return *this;
  }
  ~Mapping();

  // Each fails with ResourceExhausted when the system refuses. Reserve commits nothing, and
  // Allocate commits the whole range.
  static absl::StatusOr<Mapping> Reserve(size_t bytes, Pages pages = Pages::kHuge);
  static absl::StatusOr<Mapping> Allocate(size_t bytes);

  // Makes the first `bytes` usable. Returns false if there are fewer, or the system refuses.
  bool CommitUpTo(size_t bytes);

  template <typename T>
  T* As() const {
    return reinterpret_cast<T*>(data_);
  }

  // Has the system clear the pages of a committed range now. Any thread may call it.
  void Populate(size_t offset, size_t bytes) const;
  // Returns the whole pages of a range to the system. Their contents are lost.
  void Release(size_t offset, size_t bytes) const;
  // Says that all of the huge page at `offset` is in use again after a Release.
  void RestoreHugePage(size_t offset) const;

 private:
  void Swap(Mapping& other) noexcept {
    std::swap(base_, other.base_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(committed_, other.committed_);
    std::swap(uses_huge_pages_, other.uses_huge_pages_);
  }
  size_t reserved_bytes() const { return size_ + (uses_huge_pages_ ? kHugePage : 0); }
  void AllowHugePage(size_t offset, bool allowed) const;

  void* base_ = nullptr;
  std::byte* data_ = nullptr;  // `base_`, rounded up to a huge page if those are used.
  size_t size_ = 0;
  size_t committed_ = 0;
  bool uses_huge_pages_ = false;
};

}  // namespace lifescope
