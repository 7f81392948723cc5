#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/compiler.h"
#include "store/node.h"

#ifdef LIFESCOPE_HAS_SSE2
#include <emmintrin.h>
#endif

namespace lifescope {

// A bit for each byte of `word` that is `byte`.
constexpr unsigned BytesEqualTo(uint64_t word, uint64_t byte) {
  constexpr uint64_t kLowBits = 0x7F7F7F7F7F7F7F7F;
  const uint64_t differing = word ^ byte * 0x0101010101010101;
  const uint64_t top_bit_if_equal = ~(((differing & kLowBits) + kLowBits) | differing | kLowBits);
  // The product gathers those bits in its highest byte.
  return static_cast<unsigned>(top_bit_if_equal * 0x0002040810204081 >> 56);
}
static_assert(BytesEqualTo(0x81'01'80'81'00'FF'81'81, 0x81) == 0b10010011);

// One cache line of the NodeIndex: up to twelve ids, each with a byte of its hash, its tag. All
// zeros is an empty bucket. Any number of threads may read it and add to it.
class alignas(64) IndexBucket {
 public:
  static constexpr unsigned kEntries = 12;

  // A free entry has tag 0 as well, but its id is kEmpty, which holds no other square.
  static uint64_t TagOf(uint64_t hash) { return hash & 0xFF; }

  // The tags at one moment.
  class Tags {
   public:
    unsigned size() const { return static_cast<unsigned>(high_ >> kSizeShift) & 15; }
    // A bit for each entry that has `tag`.
    unsigned Matching(uint64_t tag) const {
#ifdef LIFESCOPE_HAS_SSE2
      const __m128i tags = _mm_set_epi64x(static_cast<int64_t>(high_), static_cast<int64_t>(low_));
      const unsigned bits = _mm_movemask_epi8(
          _mm_cmpeq_epi8(tags, _mm_set1_epi32(static_cast<int>(tag * 0x01010101))));
#else
      const unsigned bits = BytesEqualTo(low_, tag) | BytesEqualTo(high_, tag) << 8;
#endif
      return bits & ((1U << kEntries) - 1);
    }

   private:
    friend class IndexBucket;

    uint64_t high_;  // The last four tags, then the size and the lock.
    uint64_t low_;   // The first eight.
  };

  Tags tags() const {
    Tags tags;
    tags.high_ = high_.load(std::memory_order_acquire);
    tags.low_ = low_.load(std::memory_order_acquire);
    return tags;
  }
  NodeId id(unsigned entry) const { return ids_[entry].load(std::memory_order_acquire); }
  // The id for the lowest bit of `matching`. With no bits it is that of the last entry, which is
  // kEmpty unless the bucket is full.
  NodeId IdOfLowest(unsigned matching) const {
    return id(std::countr_zero(matching | 1U << (kEntries - 1)));
  }

  // Adds an entry to a bucket that had room in `seen`. If other threads may be adding too, it does
  // nothing and returns false unless the bucket is still as it was then.
  bool Add(Tags seen, uint64_t tag, NodeId id, bool shared) {
    if (shared) {
      uint64_t unlocked = seen.high_ & ~kLocked;
      if (unlocked != seen.high_ ||
          !high_.compare_exchange_strong(unlocked, unlocked | kLocked, std::memory_order_acquire)) {
        return false;
      }
    }
    const unsigned entry = seen.size();
    const uint64_t placed = tag << entry % 8 * 8;
    const uint64_t if_high = -uint64_t{entry / 8};
    ids_[entry].store(id, std::memory_order_release);
    low_.store(seen.low_ | (placed & ~if_high), std::memory_order_release);
    high_.store((seen.high_ | (placed & if_high)) + (uint64_t{1} << kSizeShift),
                std::memory_order_release);
    return true;
  }

 private:
  static constexpr int kSizeShift = 32;
  static constexpr uint64_t kLocked = uint64_t{1} << 63;

  std::atomic<uint64_t> low_;
  std::atomic<uint64_t> high_;
  std::array<std::atomic<NodeId>, kEntries> ids_;
};
static_assert(sizeof(IndexBucket) == 64);

}  // namespace lifescope
