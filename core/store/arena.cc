#include "store/arena.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/platform.h"
#include "store/node.h"

namespace lifescope {
namespace {

// How far past the blocks in use PrepareNextPage may reach.
constexpr size_t kPreparedAhead = 3 * Mapping::kHugePage;

}  // namespace

Arena::Arena(Mapping mapping, size_t slot_bytes, size_t max_bytes)
    : mapping_(std::move(mapping)),
      slot_bytes_(slot_bytes),
      block_slots_(kBlockBytes / slot_bytes),
      max_blocks_(std::min(max_bytes / kBlockBytes, kLeafBit / block_slots_)),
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
  if (block == blocks_.size()) {
    const size_t wanted_end = (block + 1) * kBlockBytes + kPreparedAhead;
    if (!mapping_.CommitUpTo(std::min(wanted_end, max_blocks_ * kBlockBytes))) return false;
    used_.words_.resize((block + 1) * block_slots_ / 64);
    blocks_.emplace_back();
    end_bytes_.store(blocks_.size() * kBlockBytes, std::memory_order_relaxed);
  } else if ((block + 1) * kBlockBytes % Mapping::kHugePage == 0) {
    // Blocks come back in order, so this one completes its huge page.
    mapping_.RestoreHugePage(block * kBlockBytes);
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

bool Arena::IsUnused(size_t first_byte, size_t bytes) const {
  const size_t end = (first_byte + bytes) / slot_bytes_;
  // A page of leaves is half a word of the set.
  for (size_t slot = first_byte / slot_bytes_; slot < end; slot += 32) {
    if (static_cast<uint32_t>(used_.words_[slot / 64] >> slot % 64) != 0) return false;
  }
  return true;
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
    if (!blocks_[block].resident || !IsUnused(block * kBlockBytes, kBlockBytes)) continue;
    mapping_.Release(block * kBlockBytes, kBlockBytes);
    MarkAbsent(block);
    return true;
  }
  return false;
}

void Arena::ReleaseUnusedPages() {
  const size_t page = std::min(platform::PageSize(), kBlockBytes);
  size_t run_start = 0;  // Each run of unused pages is released with one call.
  for (size_t block = 0; block < blocks_.size(); ++block) {
    if (!blocks_[block].resident) continue;
    size_t unused = 0;
    for (size_t offset = block * kBlockBytes; offset < (block + 1) * kBlockBytes; offset += page) {
      if (IsUnused(offset, page)) {
        unused += page;
      } else {
        mapping_.Release(run_start, offset - run_start);
        run_start = offset + page;
      }
    }
    unused == kBlockBytes ? MarkAbsent(block) : SetReleasedBytes(block, unused);
  }
  const size_t end =
      std::min(blocks_.size() * kBlockBytes + kPreparedAhead, max_blocks_ * kBlockBytes);
  mapping_.Release(run_start, end - run_start);
  prepared_bytes_ = 0;
}

void Arena::PrepareNextPage() {
  const size_t in_use = end_bytes_.load(std::memory_order_relaxed) / Mapping::kHugePage;
  size_t prepared = prepared_bytes_.load(std::memory_order_relaxed);
  const size_t page = std::max(prepared, (in_use + 1) * Mapping::kHugePage);
  if (in_use > 0 && page <= (in_use + 2) * Mapping::kHugePage &&
      prepared_bytes_.compare_exchange_strong(prepared, page + Mapping::kHugePage)) {
    mapping_.Populate(page, Mapping::kHugePage);
  }
}

SlotSet Arena::NewMarks() const {
  SlotSet marks;
  marks.words_.resize(end() / 64);
  marks.Insert(0);
  return marks;
}

void Arena::KeepOnly(SlotSet marks, bool poison) {
  for (size_t word = 0; poison && word < marks.words_.size(); ++word) {
    for (uint64_t freed = used_.words_[word] & ~marks.words_[word]; freed != 0;
         freed &= freed - 1) {
      const size_t slot = word * 64 + std::countr_zero(freed);
      std::memset(slots<std::byte>() + slot * slot_bytes_, 0x7D, slot_bytes_);
    }
  }
  used_ = std::move(marks);
  next_block_ = 0;
  release_limit_ = blocks_.size();
}

}  // namespace lifescope
