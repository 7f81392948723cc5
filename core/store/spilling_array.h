#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/compiler.h"
#include "base/platform.h"
#include "base/status.h"
#include "store/working_memory.h"

namespace lifescope {

// An array for a working table that can forget nothing and may be larger than the budget. It stays
// in memory while its WorkingMemory allows. After that, the pages that have gone unused the longest
// move to a temporary file. Items that were never set are zero.
//
// A failure of that file is sticky, and the values read after it may be zeros. Check status() now
// and then, and before trusting the result.
template <typename T>
class SpillingArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SpillingArray(NodeStore* store, size_t allowance_bytes) : memory_(store, allowance_bytes) {}
  SpillingArray(const SpillingArray&) = delete;
  SpillingArray& operator=(const SpillingArray&) = delete;
  ~SpillingArray() {
    pages_.clear();
    // The store is about to get this memory back, so the heap must not keep it.
    if (memory_.has_borrowed()) platform::TrimHeap();
  }

  T Get(size_t index) { return (*PageOf(index).items)[index % kItems]; }
  void Set(size_t index, const T& item) {
    Page& page = PageOf(index);
    page.changed = true;
    (*page.items)[index % kItems] = item;
    size_ = std::max(size_, index + 1);
  }
  void Append(const T& item) { Set(size_, item); }
  // Makes Append start from the beginning again. The old items stay until they are overwritten.
  void Rewind() { size_ = 0; }

  size_t size() const { return size_; }
  const absl::Status& status() const { return status_; }

 private:
  // About 8 KiB, and a power of two.
  static constexpr size_t kItems = std::bit_ceil(8192 / sizeof(T));
  using Items = std::array<T, kItems>;

  struct Page {
    std::unique_ptr<Items> items;  // Null unless the page is in memory.
    // A page of equal items needs no place in the file: this is its item.
    T filler{};
    bool in_file = false;
    bool changed = false;
    bool used_lately = false;
  };

  Page& PageOf(size_t index) {
    const size_t number = index / kItems;
    if (number >= pages_.size() || !pages_[number].items) BringIn(number);
    pages_[number].used_lately = true;
    return pages_[number];
  }

  LIFESCOPE_NOINLINE void BringIn(size_t number) {
    if (number >= pages_.size()) pages_.resize(number + 1);
    if (memory_.ShouldShrink()) {
      while (memory_.has_borrowed() && MoveOnePageOut()) memory_.Shrink(sizeof(Items));
      platform::TrimHeap();
    }
    if (!memory_.TryGrow(sizeof(Items))) MoveOnePageOut();
    Page& page = pages_[number];
    page.items = std::make_unique_for_overwrite<Items>();
    in_memory_.push_back(number);
    page.items->fill(page.filler);
    if (page.in_file) Note(file_->ReadAt(number * sizeof(Items), BytesOf(page)).status());
  }

  // Returns false on failure.
  bool MoveOnePageOut() {
    // A page that has been used since its last turn goes to the back of the queue instead.
    while (std::exchange(pages_[in_memory_.front()].used_lately, false)) {
      in_memory_.push_back(in_memory_.front());
      in_memory_.pop_front();
    }
    Page& page = pages_[in_memory_.front()];
    if (page.changed && status_.ok()) Note(Save(page, in_memory_.front()));
    if (!status_.ok()) return false;
    page.items.reset();
    page.changed = false;
    in_memory_.pop_front();
    return true;
  }

  absl::Status Save(Page& page, size_t number) {
    const std::span<char> bytes = BytesOf(page);
    page.in_file = std::memcmp(bytes.data(), &bytes[sizeof(T)], bytes.size() - sizeof(T)) != 0;
    page.filler = page.in_file ? T{} : page.items->front();
    if (!page.in_file) return absl::OkStatus();
    if (!file_) {
      ASSIGN_OR_RETURN(file_, platform::File::CreateTemporary());
    }
    return file_->WriteAt(number * sizeof(Items), {bytes.data(), bytes.size()});
  }

  void Note(const absl::Status& status) {
    if (status.ok()) return;
    status_.Update(absl::ResourceExhaustedError(
        "a working table fits neither in the memory budget nor in a temporary file (" +
        std::string(status.message()) + ")"));
  }

  static std::span<char> BytesOf(Page& page) {
    return {reinterpret_cast<char*>(page.items->data()), sizeof(Items)};
  }

  WorkingMemory memory_;
  std::vector<Page> pages_;
  std::deque<size_t> in_memory_;
  std::optional<platform::File> file_;
  size_t size_ = 0;
  absl::Status status_;
};

}  // namespace lifescope
