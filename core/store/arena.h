#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "base/mapping.h"
#include "store/node.h"

namespace lifescope {

// One bit for each slot of an arena.
class SlotSet {
 public:
  bool Contains(uint32_t slot) const { return (words_[slot / 64] >> (slot % 64) & 1) != 0; }
  // Returns whether the slot is new to the set.
  bool Insert(uint32_t slot) {
    if (Contains(slot)) return false;
    words_[slot / 64] |= uint64_t{1} << (slot % 64);
    ++size_;
    return true;
  }
  void Erase(uint32_t slot) {
    words_[slot / 64] &= ~(uint64_t{1} << (slot % 64));
    --size_;
  }
  size_t size() const { return size_; }

  // Several threads may call these at once. The caller counts what they insert, and sets the size.
  bool ContainsShared(uint32_t slot) {
    return (std::atomic_ref(words_[slot / 64]).load(std::memory_order_relaxed) >> (slot % 64) &
            1) != 0;
  }
  bool InsertShared(uint32_t slot) {
    const uint64_t bit = uint64_t{1} << (slot % 64);
    return !ContainsShared(slot) &&
           (std::atomic_ref(words_[slot / 64]).fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
  }
  void set_size(size_t size) { size_ = size; }

 private:
  friend class Arena;

  std::vector<uint64_t> words_;
  size_t size_ = 0;
};

// Equal-sized slots that never move. Memory is taken and given back a block at a time. Slot 0 is
// always in use and all zero. Not thread-safe, except for reading slots.
//
// A node's slot has a side word in a second mapping, which is zero while the slot is free. The
// budget counts every such word, but few are ever written, and so few take any memory.
class Arena {
 public:
  // Side words included.
  static constexpr size_t kBlockBytes = size_t{64} << 10;
  template <typename Square>
  static constexpr size_t kBlockSlots = kBlockBytes / kBudgetBytes<Square>;

  // So many bytes for each slot, which may be none.
  struct Column {
    Mapping mapping;
    size_t bytes = 0;
  };
  struct Memory {
    Column squares;
    Column side;
    size_t max_blocks = 0;
  };
  template <typename Square>
  static absl::StatusOr<Memory> Reserve(size_t max_bytes) {
    return Reserve(max_bytes, sizeof(Square), kBudgetBytes<Square> - sizeof(Square));
  }

  explicit Arena(Memory memory);

  template <typename T>
  T* slots() const {
    return squares_.mapping.As<T>();
  }
  uint64_t* side_words() const { return side_.mapping.As<uint64_t>(); }
  const SlotSet& used() const { return used_; }
  // One past the highest slot that was ever handed out.
  uint32_t end() const { return static_cast<uint32_t>(blocks_.size() * block_slots_); }
  size_t resident_bytes() const { return resident_blocks_ * kBlockBytes; }
  // The part of that which ReleaseUnusedPages gave back, and which is taken again on first use.
  size_t released_bytes() const { return released_bytes_; }

  // Each appends free slots of one block to `out`, highest first: about `wanted`, if it has so
  // many. The first takes a block that is in memory, and returns false if all are full. The second
  // brings one into memory, and returns false if the system refuses.
  bool TakeResidentBlock(size_t wanted, std::vector<uint32_t>& out);
  bool TakeNewBlock(size_t wanted, std::vector<uint32_t>& out);
  // Frees a slot that was taken but never filled.
  void GiveBack(uint32_t slot);
  // Returns one unused block to the system, if there is any.
  bool ReleaseBlock();
  // Returns every page that holds no slot in use.
  void ReleaseUnusedPages();

  // Has the system clear one of the next few huge pages, unless that has been done. Any thread may
  // call it.
  void PrepareNextPage();

  // A set of the right size that holds slot 0 alone.
  SlotSet NewMarks() const;
  // Frees every slot outside `marks`, which came from NewMarks. `poison` fills them with junk.
  void KeepOnly(SlotSet marks, bool poison);

 private:
  struct Block {
    bool resident = false;
    uint32_t released_bytes = 0;
  };

  static absl::StatusOr<Memory> Reserve(size_t max_bytes, size_t square_bytes, size_t side_bytes);
  bool TakeFreeSlots(size_t block, size_t wanted, std::vector<uint32_t>& out);
  bool IsUnused(size_t first_slot, size_t end_slot) const;
  bool IsUnused(size_t block) const;
  // Returns the pages of `column` that hold any of those slots, and none that is in use.
  void ReleasePages(const Column& column, size_t first_slot, size_t end_slot);
  void SetReleasedBytes(size_t block, size_t bytes);
  void MarkAbsent(size_t block);

  Column squares_;
  Column side_;
  size_t block_slots_;
  size_t max_blocks_;
  SlotSet used_;
  std::vector<Block> blocks_;
  size_t released_bytes_ = 0;
  std::atomic<size_t> end_bytes_ = 0;
  std::atomic<size_t> prepared_bytes_ = 0;
  size_t resident_blocks_ = 1;
  size_t next_block_ = 0;     // No resident block before this one has a free slot.
  size_t next_absent_ = 1;    // Every block before this one is resident.
  size_t release_limit_ = 0;  // No block from this one on is both resident and unused.
};

}  // namespace lifescope
