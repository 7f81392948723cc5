#pragma once

#include <cstddef>
#include <utility>

#include "absl/status/statusor.h"

namespace lifescope {

// A range of address space that reads as zeros and takes memory only where it is written.
class Mapping {
 public:
  static constexpr size_t kHugePage = size_t{2} << 20;

  Mapping() = default;
  Mapping(Mapping&& other) noexcept { Swap(other); }
  Mapping& operator=(Mapping other) noexcept {
    Swap(other);
    return *this;
  }
  ~Mapping();

  // Fails with ResourceExhausted when the system refuses the address space.
  static absl::StatusOr<Mapping> Reserve(size_t bytes);

  template <typename T>
  T* As() const {
    return static_cast<T*>(data_);
  }

  // Has the system clear the pages of a range now, where it can. Any thread may call it.
  void Populate(size_t offset, size_t bytes) const;
  // Returns the whole pages of a range to the system. Their contents are lost.
  void Release(size_t offset, size_t bytes) const;

 private:
  void Swap(Mapping& other) noexcept {
    std::swap(base_, other.base_);
    std::swap(data_, other.data_);
    std::swap(length_, other.length_);
  }

  void* base_ = nullptr;
  void* data_ = nullptr;  // `base_` rounded up to a huge page.
  size_t length_ = 0;
};

}  // namespace lifescope
