// The layout in which the kernels keep a square's rows, and the ways into and out of it.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_INTERLEAVED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_INTERLEAVED_INL_H
#undef LIFESCOPE_INTERLEAVED_INL_H
#else
#define LIFESCOPE_INTERLEAVED_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/compiler.h"
#include "kernels/bit_vectors-inl.h"
#include "store/leaf_ops.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

#if HWY_TARGET != HWY_SCALAR
template <typename D>
inline constexpr int kBlocksIn = hn::MaxLanes(D()) * sizeof(hn::TFromD<D>) / 16;

// Fills each 128 bits of a vector from an address of its own, which `address_of(block)` gives.
template <typename D, typename AddressOf>
HWY_INLINE hn::Vec<D> LoadBlocks(D tag, AddressOf address_of, int first_block = 0) {
  if constexpr (kBlocksIn<D> == 1) {
    return hn::LoadU(tag, address_of(first_block));
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, LoadBlocks(half, address_of, first_block + kBlocksIn<D> / 2),
                       LoadBlocks(half, address_of, first_block));
  }
}

// The reverse.
template <typename D, typename AddressOf>
HWY_INLINE void StoreBlocks(D tag, hn::Vec<D> blocks, AddressOf address_of, int first_block = 0) {
  if constexpr (kBlocksIn<D> == 1) {
    hn::StoreU(blocks, tag, address_of(first_block));
  } else {
    const hn::Half<D> half;
    StoreBlocks(half, hn::LowerHalf(half, blocks), address_of, first_block);
    StoreBlocks(half, hn::UpperHalf(half, blocks), address_of, first_block + kBlocksIn<D> / 2);
  }
}
#endif

// Rows are interleaved: lane j of vector i is row j * kVectors + i. The rows above and below a
// vector's rows are then simply the vectors before and after it. Only the first and the last vector
// need a shuffle of lanes, which is slow, to get theirs.
template <int kRows>
struct Interleaved {
  static constexpr int kVectors = kRows / kLanes;

  HWY_INLINE uint64_t& row(unsigned y) { return vectors[y % kVectors].words[y / kVectors]; }
  HWY_INLINE uint64_t row(unsigned y) const { return vectors[y % kVectors].words[y / kVectors]; }
  template <typename RowAt>
  HWY_INLINE void Fill(RowAt row_at) {
    LIFESCOPE_UNROLL(104)
    for (int y = 0; y < kRows; ++y) row(y) = row_at(y);
  }

  // Takes the middle rows of the square that four leaves make.
  HWY_INLINE void FillFromLeaves(const LeafQuad& leaves) {
    constexpr int kTop = (kSquareSide - kRows) / 2;
#if HWY_TARGET == HWY_SCALAR
    Fill([&](int y) { return WideRow(leaves, kTop + y); });
#else
    // Each 128 bits of four vectors are a transposed four by four of the leaves' rows.
    const hn::Repartition<uint32_t, Tag> narrow;
    LIFESCOPE_UNROLL(8)
    for (int done = 0; done < kVectors; done += 4) {
      const int i = std::min(done, kVectors - 4);
      const auto load = [&](int odd_lane, int east) HWY_ATTR {
        return LoadBlocks(narrow, [&](int block) {
          const int y = kTop + (2 * block + odd_lane) * kVectors + i;
          return &leaves[y / kLeafSide * 2 + east]->rows[y % kLeafSide];
        });
      };
      const auto even_west = load(0, 0);
      const auto even_east = load(0, 1);
      const auto odd_west = load(1, 0);
      const auto odd_east = load(1, 1);
      const auto store_two = [&](int first, auto even, auto odd) HWY_ATTR {
        vectors[first].Store(
            hn::InterleaveLower(kTag, hn::BitCast(kTag, even), hn::BitCast(kTag, odd)));
        vectors[first + 1].Store(
            hn::InterleaveUpper(kTag, hn::BitCast(kTag, even), hn::BitCast(kTag, odd)));
      };
      store_two(i, hn::InterleaveLower(narrow, even_west, even_east),
                hn::InterleaveLower(narrow, odd_west, odd_east));
      store_two(i + 2, hn::InterleaveUpper(narrow, even_west, even_east),
                hn::InterleaveUpper(narrow, odd_west, odd_east));
    }
#endif
  }

  // These two transpose two rows of two lanes in each 128 bits.
  HWY_INLINE void FillFromRows(const std::array<uint64_t, kRows>& rows) {
#if HWY_TARGET == HWY_SCALAR
    Fill([&](int y) { return rows[y]; });
#else
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kVectors; i += 2) {
      const Rows even =
          LoadBlocks(kTag, [&](int block) { return &rows[2 * block * kVectors + i]; });
      const Rows odd =
          LoadBlocks(kTag, [&](int block) { return &rows[(2 * block + 1) * kVectors + i]; });
      vectors[i].Store(hn::InterleaveLower(kTag, even, odd));
      vectors[i + 1].Store(hn::InterleaveUpper(kTag, even, odd));
    }
#endif
  }
  HWY_INLINE void CopyToRows(std::array<uint64_t, kRows>& rows) const {
#if HWY_TARGET == HWY_SCALAR
    for (int y = 0; y < kRows; ++y) rows[y] = row(y);
#else
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kVectors; i += 2) {
      const Rows upper = vectors[i].Load();
      const Rows lower = vectors[i + 1].Load();
      StoreBlocks(kTag, hn::InterleaveLower(kTag, upper, lower),
                  [&](int block) { return &rows[2 * block * kVectors + i]; });
      StoreBlocks(kTag, hn::InterleaveUpper(kTag, upper, lower),
                  [&](int block) { return &rows[(2 * block + 1) * kVectors + i]; });
    }
#endif
  }

  std::array<Lanes, kVectors> vectors;
};

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
