// Vectors of cells that are a byte each.
//
// byte_kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_BYTE_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_BYTE_VECTORS_INL_H
#undef LIFESCOPE_BYTE_VECTORS_INL_H
#else
#define LIFESCOPE_BYTE_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/byte_kernel.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<uint8_t, kByteRun>;
using Bytes = hn::Vec<ByteTag>;
using ByteMask = hn::Mask<ByteTag>;
inline constexpr ByteTag kBytes;
inline constexpr int kByteLanes = static_cast<int>(hn::MaxLanes(kBytes));

HWY_INLINE Bytes Splat(int value) { return hn::Set(kBytes, static_cast<uint8_t>(value)); }
HWY_INLINE Bytes LoadBytes(const uint8_t* cells) { return hn::LoadU(kBytes, cells); }
HWY_INLINE bool AnySet(Bytes bytes) { return !hn::AllTrue(kBytes, hn::Eq(bytes, Splat(0))); }

// 1 for the cells in state 1, and 0 for the others.
HWY_INLINE Bytes IsOne(Bytes states) {
  return hn::IfThenElseZero(hn::Eq(states, Splat(1)), states);
}

// Bytes can be moved quickly only within blocks of this many.
inline constexpr int kBlockBytes = std::min(kByteLanes, 16);

// Adds to each byte all those before it in its block.
HWY_INLINE Bytes SummedWithinBlocks(Bytes bytes) {
#if HWY_TARGET != HWY_SCALAR
  bytes = hn::Add(bytes, hn::ShiftLeftBytes<1>(kBytes, bytes));
  bytes = hn::Add(bytes, hn::ShiftLeftBytes<2>(kBytes, bytes));
  bytes = hn::Add(bytes, hn::ShiftLeftBytes<4>(kBytes, bytes));
  bytes = hn::Add(bytes, hn::ShiftLeftBytes<8>(kBytes, bytes));
#endif
  return bytes;
}

// Sixteen bytes that each lane can look up at once.
class ByteTable {
 public:
#if HWY_TARGET == HWY_SCALAR
  explicit ByteTable(const uint8_t* entries) : entries_(entries) {}
  HWY_INLINE Bytes operator[](Bytes index) const { return Splat(entries_[hn::GetLane(index)]); }

 private:
  const uint8_t* entries_;
#else
  HWY_INLINE explicit ByteTable(const uint8_t* entries) {
    alignas(16) std::array<uint8_t, 16> aligned;
    std::memcpy(aligned.data(), entries, aligned.size());
    entries_ = hn::LoadDup128(kBytes, aligned.data());
  }
  HWY_INLINE Bytes operator[](Bytes index) const { return hn::TableLookupBytes(entries_, index); }

 private:
  Bytes entries_;
#endif
};

// The next states under a rule whose dying cells age. `lives` is the verdict on states 0 and 1.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> Aged(Tag tag, hn::Vec<Tag> states, hn::Mask<Tag> lives,
                             hn::Vec<Tag> state_count) {
  const auto one = hn::Set(tag, 1);
  const auto capped = hn::Min(states, one);
  const auto older = hn::Add(states, capped);
  return hn::IfThenElse(hn::And(lives, hn::Eq(capped, states)), one,
                        hn::IfThenZeroElse(hn::Eq(older, state_count), older));
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
