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
inline constexpr hn::Repartition<uint32_t, Tag> kHalfRows;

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
    FillFromHalves([&](auto row_of, int east) HWY_ATTR {
      return LoadBlocks(kHalfRows, [&](int block) {
        const int y = kTop + row_of(block);
        return &leaves[y / kLeafSide * 2 + east]->rows[y % kLeafSide];
      });
    });
#endif
  }

#if HWY_TARGET != HWY_SCALAR
  // `load(row_of, east)` gives a vector of the western or eastern halves of rows. Each of its
  // blocks of 128 bits has four, from `row_of(block)` on.
  template <typename Load>
  HWY_INLINE void FillFromHalves(Load load) {
    // Each 128 bits of four vectors are a transposed four by four of those.
    LIFESCOPE_UNROLL(8)
    for (int done = 0; done < kVectors; done += 4) {
      const int i = std::min(done, kVectors - 4);
      const auto even = [i](int block) { return 2 * block * kVectors + i; };
      const auto odd = [i](int block) { return (2 * block + 1) * kVectors + i; };
      const auto even_west = load(even, 0);
      const auto even_east = load(even, 1);
      const auto odd_west = load(odd, 0);
      const auto odd_east = load(odd, 1);
      const auto store_two = [&](int first, auto evens, auto odds) HWY_ATTR {
        vectors[first].Store(
            hn::InterleaveLower(kTag, hn::BitCast(kTag, evens), hn::BitCast(kTag, odds)));
        vectors[first + 1].Store(
            hn::InterleaveUpper(kTag, hn::BitCast(kTag, evens), hn::BitCast(kTag, odds)));
      };
      store_two(i, hn::InterleaveLower(kHalfRows, even_west, even_east),
                hn::InterleaveLower(kHalfRows, odd_west, odd_east));
      store_two(i + 2, hn::InterleaveUpper(kHalfRows, even_west, even_east),
                hn::InterleaveUpper(kHalfRows, odd_west, odd_east));
    }
  }
#endif

  // Writes the western halves of the rows to one array, and the eastern to another.
  HWY_INLINE void CopyToHalves(const std::array<uint32_t*, 2>& halves) const {
#if HWY_TARGET == HWY_SCALAR
    for (int y = 0; y < kRows; ++y) {
      halves[0][y] = static_cast<uint32_t>(row(y));
      halves[1][y] = static_cast<uint32_t>(row(y) >> 32);
    }
#else
    LIFESCOPE_UNROLL(8)
    for (int i = 0; i < kVectors; i += 4) {
      const auto load = [&](int k)
                            HWY_ATTR { return hn::BitCast(kHalfRows, vectors[i + k].Load()); };
      const auto store_lane = [&](int odd, auto first_and_third, auto second_and_fourth) HWY_ATTR {
        const int y = odd * kVectors + i;
        StoreBlocks(kHalfRows, hn::InterleaveLower(kHalfRows, first_and_third, second_and_fourth),
                    [&](int block) { return halves[0] + 2 * block * kVectors + y; });
        StoreBlocks(kHalfRows, hn::InterleaveUpper(kHalfRows, first_and_third, second_and_fourth),
                    [&](int block) { return halves[1] + 2 * block * kVectors + y; });
      };
      store_lane(0, hn::InterleaveLower(kHalfRows, load(0), load(2)),
                 hn::InterleaveLower(kHalfRows, load(1), load(3)));
      store_lane(1, hn::InterleaveUpper(kHalfRows, load(0), load(2)),
                 hn::InterleaveUpper(kHalfRows, load(1), load(3)));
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
