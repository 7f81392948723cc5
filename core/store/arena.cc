#include "store/arena.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/platform.h"
#include "base/status.h"

namespace lifescope {
namespace {

// How far past the blocks in use PrepareNextPage may reach. It is at least three huge pages.
constexpr size_t kBlocksPreparedAhead = 4 * Mapping::kHugePage / Arena::kBlockBytes;

}  // namespace

absl::StatusOr<Arena::Memory> Arena::Reserve(size_t max_bytes, size_t square_bytes,
                                             size_t side_bytes) {
  const size_t block_slots = kBlockBytes / (square_bytes + side_bytes);
  Memory memory{{.bytes = square_bytes},
                {.bytes = side_bytes},
                std::min(max_bytes / kBlockBytes, kLeafBit / block_slots)};
  for (const auto& [column, pages] : {std::pair{&memory.squares, Mapping::Pages::kHuge},
                                      {&memory.side, Mapping::Pages::kSmall}}) {
    if (column->bytes == 0) continue;
    const size_t block_bytes = block_slots * column->bytes;
    ASSIGN_OR_RETURN(column->mapping, Mapping::Reserve(memory.max_blocks * block_bytes, pages));
    if (!column->mapping.CommitUpTo(block_bytes)) return OutOfMemory();
  }
  return memory;
}

Arena::Arena(Memory memory)
    : squares_(std::move(memory.squares)),
      side_(std::move(memory.side)),
      block_slots_(kBlockBytes / (squares_.bytes + side_.bytes)),
      max_blocks_(memory.max_blocks),
      blocks_{{.resident = true}} {
  used_ = NewMarks();
}

bool Arena::TakeFreeSlots(size_t block, size_t wanted, std::vector<uint32_t>& out) {
  const size_t before = out.size();
  // Slots that were marked as used and then lost to a failed allocation would never be filled.
  out.reserve(before + wanted + 64);
  SetReleasedBytes(block, 0);
  const size_t words = block_slots_ / 64;
  size_t end = block * words;
  for (size_t found = 0; found < wanted && end < (block + 1) * words; ++end) {
    if (used_.words_[end] != ~uint64_t{0}) found += std::popcount(~used_.words_[end]);
  }
  for (size_t word = end; word-- > block * words;) {
    for (uint64_t free = ~std::exchange(used_.words_[word], ~uint64_t{0}); free != 0;) {
      const int bit = 63 - std::countl_zero(free);
      out.push_back(static_cast<uint32_t>(word * 64 + bit));
      free ^= uint64_t{1} << bit;
    }
  }
  used_.size_ += out.size() - before;
  return out.size() > before;
}

bool Arena::TakeResidentBlock(size_t wanted, std::vector<uint32_t>& out) {
  for (; next_block_ < blocks_.size(); ++next_block_) {
    if (blocks_[next_block_].resident && TakeFreeSlots(next_block_, wanted, out)) return true;
  }
  return false;
}

bool Arena::TakeNewBlock(size_t wanted, std::vector<uint32_t>& out) {
  while (next_absent_ < blocks_.size() && blocks_[next_absent_].resident) ++next_absent_;
  const size_t block = next_absent_;
  if (block >= max_blocks_) return false;
  const size_t block_bytes = block_slots_ * squares_.bytes;
  if (block == blocks_.size()) {
    const size_t wanted_blocks = std::min(block + 1 + kBlocksPreparedAhead, max_blocks_);
    if (!squares_.mapping.CommitUpTo(wanted_blocks * block_bytes) ||
        !side_.mapping.CommitUpTo((block + 1) * block_slots_ * side_.bytes)) {
      return false;
    }
    used_.words_.resize((block + 1) * block_slots_ / 64);
    blocks_.emplace_back();
    end_bytes_.store(blocks_.size() * block_bytes, std::memory_order_relaxed);
  } else if ((block + 1) * block_bytes % Mapping::kHugePage < block_bytes) {
    // Blocks come back in order, so this one completes its huge page.
    squares_.mapping.RestoreHugePage(block * block_bytes);
  }
  blocks_[block].resident = true;
  ++resident_blocks_;
  next_block_ = std::min(next_block_, block);
  return TakeFreeSlots(block, wanted, out);
}

void Arena::GiveBack(uint32_t slot) {
  used_.Erase(slot);
  next_block_ = std::min(next_block_, slot / block_slots_);
}

bool Arena::IsUnused(size_t first_slot, size_t end_slot) const {
  // A page of leaves is half a word of the set.
  for (size_t slot = first_slot / 32 * 32; slot < std::min<size_t>(end_slot, end()); slot += 32) {
    if (static_cast<uint32_t>(used_.words_[slot / 64] >> slot % 64) != 0) return false;
  }
  return true;
}

bool Arena::IsUnused(size_t block) const {
  return IsUnused(block * block_slots_, (block + 1) * block_slots_);
}

void Arena::ReleasePages(const Column& column, size_t first_slot, size_t end_slot) {
  const size_t page = platform::PageSize();
  size_t offset = first_slot * column.bytes / page * page;
  size_t run_start = offset;  // Each run of unused pages is released with one call.
  for (; offset < end_slot * column.bytes; offset += page) {
    const size_t slot = offset / column.bytes;
    if (!IsUnused(slot, (offset + page - 1) / column.bytes + 1)) {
      column.mapping.Release(run_start, offset - run_start);
      run_start = offset + page;
    } else if (const size_t block = slot / block_slots_;
               block < blocks_.size() && blocks_[block].resident) {
      SetReleasedBytes(block, std::min(blocks_[block].released_bytes + page, kBlockBytes));
    }
  }
  column.mapping.Release(run_start, offset - run_start);
}

void Arena::SetReleasedBytes(size_t block, size_t bytes) {
  released_bytes_ -= std::exchange(blocks_[block].released_bytes, static_cast<uint32_t>(bytes));
  released_bytes_ += bytes;
}

void Arena::MarkAbsent(size_t block) {
  SetReleasedBytes(block, 0);
  blocks_[block].resident = false;
  --resident_blocks_;
  next_absent_ = std::min(next_absent_, block);
}

bool Arena::ReleaseBlock() {
  while (release_limit_ > 0) {
    const size_t block = --release_limit_;
    if (!blocks_[block].resident || !IsUnused(block)) continue;
    for (const Column* column : {&squares_, &side_})
      ReleasePages(*column, block * block_slots_, (block + 1) * block_slots_);
    MarkAbsent(block);
    return true;
  }
  return false;
}

void Arena::ReleaseUnusedPages() {
  for (size_t block = 0; block < blocks_.size(); ++block) {
    SetReleasedBytes(block, 0);
    if (blocks_[block].resident && IsUnused(block)) MarkAbsent(block);
  }
  const size_t prepared_blocks = std::min(blocks_.size() + kBlocksPreparedAhead, max_blocks_);
  ReleasePages(squares_, 0, prepared_blocks * block_slots_);
  ReleasePages(side_, 0, end());
  prepared_bytes_ = 0;
}

void Arena::PrepareNextPage() {
  const size_t in_use = end_bytes_.load(std::memory_order_relaxed) / Mapping::kHugePage;
  size_t prepared = prepared_bytes_.load(std::memory_order_relaxed);
  const size_t page = std::max(prepared, (in_use + 1) * Mapping::kHugePage);
  if (in_use > 0 && page <= (in_use + 2) * Mapping::kHugePage &&
      prepared_bytes_.compare_exchange_strong(prepared, page + Mapping::kHugePage)) {
    squares_.mapping.Populate(page, Mapping::kHugePage);
  }
}

SlotSet Arena::NewMarks() const {
  SlotSet marks;
  marks.words_.resize(end() / 64);
  marks.Insert(0);
  return marks;
}

void Arena::KeepOnly(SlotSet marks, bool poison) {
  for (size_t word = 0; word < marks.words_.size(); ++word) {
    const uint64_t freed = used_.words_[word] & ~marks.words_[word];
    for (uint64_t left = poison || side_.bytes != 0 ? freed : 0; left != 0; left &= left - 1) {
      const size_t slot = word * 64 + std::countr_zero(left);
      if (poison) std::memset(slots<std::byte>() + slot * squares_.bytes, 0x7D, squares_.bytes);
      // Writing a zero would bring its page into memory.
      if (side_.bytes != 0 && side_words()[slot] != 0) side_words()[slot] = 0;
    }
  }
  used_ = std::move(marks);
  next_block_ = 0;
  release_limit_ = blocks_.size();
}

}  // namespace lifescope
