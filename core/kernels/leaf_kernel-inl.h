// Hashlife's base case in Life. Most of a typical square is empty, still or of period 2, so this
// computes only the rows that are near a change.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_LEAF_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_LEAF_KERNEL_INL_H
#undef LIFESCOPE_LEAF_KERNEL_INL_H
#else
#define LIFESCOPE_LEAF_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "base/compiler.h"
#include "kernels/square_kernel-inl.h"
#include "store/leaf_ops.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

// From the edge of a square to its centre, in cells and so in generations.
inline constexpr int kBorder = kLeafSide / 2;

// Takes a square from generation 2 to generation 16, on the guess that its changes stay near the
// rows where they are. Each lane gets a band of rows, so that the bands cover those and a margin.
// All other rows are taken to repeat themselves. That is exact unless a change gets to the end of a
// band, which is checked.
class ActiveBands {
 public:
  // The squares are generations 0 to 2.
  explicit ActiveBands(const std::array<InterleavedSquare, 3>& squares) : squares_(squares) {}

  // Returns false if the guess was wrong, or would save too little.
  HWY_INLINE bool Run(Leaf& centre) {
    uint64_t rows = ChangingRows();
    for (int i = 0; i < kMargin; ++i) rows |= rows << 1 | rows >> 1;
    rows &= ExactAfter(2);
    LIFESCOPE_UNROLL(32)
    for (int y = 0; y < kLeafSide; ++y)
      result_[kBorder + y] = static_cast<uint32_t>(squares_[2].row(kBorder + y) >> kBorder);
    if (rows != 0 && !RunShortest<16, 20, 24, 32, 40>(rows)) return false;
    std::copy_n(&result_[kBorder], kLeafSide, centre.rows.begin());
    return true;
  }

 private:
  // A glider goes three or four rows in that time, and must stay off the last.
  static constexpr int kMargin = 5;

  // A bit for each row that differs from two generations ago.
  HWY_INLINE uint64_t ChangingRows() const {
    Rows changing = hn::Zero(kTag);
    Lanes first_rows;
    for (int lane = 0; lane < kLanes; ++lane)
      first_rows.words[lane] = uint64_t{1} << lane * kSquareVectors;
    Rows bits = first_rows.Load();
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kSquareVectors; ++i) {
      const Rows differing =
          hn::And(hn::Xor(squares_[0].vectors[i].Load(), squares_[2].vectors[i].Load()),
                  hn::Set(kTag, ExactAfter(2)));
      changing = hn::Or(changing, hn::IfThenZeroElse(hn::Eq(differing, hn::Zero(kTag)), bits));
      bits = hn::Add(bits, bits);
    }
    return OrOfLanes(changing) & ExactAfter(2);
  }

  // Returns whether bands of `height` can cover `rows`.
  HWY_INLINE bool PlaceBands(uint64_t rows, int height) {
    for (uint64_t& top : tops_.words) {
      top = std::countr_zero(rows);
      rows &= ~(((uint64_t{1} << height) - 1) << top % kSquareSide);
    }
    return rows == 0;
  }

  // The arguments are the choices for the number of rows in all the bands together.
  template <int kRows, int... kMoreRows>
  HWY_INLINE bool RunShortest(uint64_t rows) {
    constexpr int kHeight = std::max(kRows / kLanes, 2);
    if (std::popcount(rows) <= kHeight * kLanes && PlaceBands(rows, kHeight))
      return RunBands<kHeight>();
    if constexpr (sizeof...(kMoreRows) > 0) return RunShortest<kMoreRows...>(rows);
    return false;
  }

  // Row `i` of each band. Those beyond the square are of no consequence.
  HWY_INLINE Rows Gather(int generation, int i) const {
    // For each row from -1 on, where it is in a square. A table is quicker than the arithmetic.
    static constexpr auto kOffsets = [] {
      std::array<uint16_t, size_t{2} * kSquareSide> offsets{};
      for (unsigned place = 0; place < offsets.size(); ++place) {
        const unsigned y = (place - 1) % kSquareSide;
        offsets[place] = y % kSquareVectors * sizeof(Lanes) + y / kSquareVectors * sizeof(uint64_t);
      }
      return offsets;
    }();
    const auto* square = reinterpret_cast<const std::byte*>(&squares_[generation]);
    Lanes lanes;
    for (int lane = 0; lane < kLanes; ++lane)
      std::memcpy(&lanes.words[lane], square + kOffsets[tops_.words[lane] + i + 1],
                  sizeof(uint64_t));
    return lanes.Load();
  }

  template <int kHeight>
  HWY_NOINLINE bool RunBands() {
    std::array<Lanes, kHeight> cells;
    for (int i = 0; i < kHeight; ++i) cells[i].Store(Gather(2, i));
    // A band that touches another gets its neighbouring row from that.
    const Rows tops = tops_.Load();
    const Rows ends = hn::Add(tops, hn::Set(kTag, kHeight));
    const hn::Mask<Tag> joined_above = hn::Eq(tops, Rotated<-1>(ends));
    const hn::Mask<Tag> joined_below = hn::Eq(ends, Rotated<1>(tops));
    // What is at the ends of the bands in even and in odd generations, if the guess is right.
    std::array<Sum, 2> above;
    std::array<Sum, 2> below;
    std::array<Rows, 2> first;
    std::array<Rows, 2> last;
    for (int odd = 0; odd < 2; ++odd) {
      above[odd] = SumAcross(WithSides(Gather(2 - odd, -1)));
      below[odd] = SumAcross(WithSides(Gather(2 - odd, kHeight)));
      first[odd] = Gather(2 - odd, 0);
      last[odd] = Gather(2 - odd, kHeight - 1);
    }
    Rows first_changed = hn::Zero(kTag);
    Rows last_changed = hn::Zero(kTag);
    for (int generation = 2; generation < kBorder; ++generation) {
      const int odd = generation % 2;
      const Rows exact = hn::Set(kTag, ExactAfter(generation));
      first_changed = hn::OrAnd(first_changed, exact, hn::Xor(cells.front().Load(), first[odd]));
      last_changed = hn::OrAnd(last_changed, exact, hn::Xor(cells.back().Load(), last[odd]));
      StepBands(cells, cells, [&](const Sum& lanes, bool is_above) HWY_ATTR {
        return is_above ? Select(joined_above, lanes, above[odd])
                        : Select(joined_below, lanes, below[odd]);
      });
    }

    Lanes escaped_above;
    Lanes escaped_below;
    escaped_above.Store(hn::IfThenZeroElse(joined_above, first_changed));
    escaped_below.Store(hn::IfThenZeroElse(joined_below, last_changed));
    bool escaped = false;
    for (int lane = 0; lane < kLanes; ++lane) {
      // A change may leave for a row that is no longer exact anyway.
      const uint64_t top = tops_.words[lane];
      escaped |= (escaped_above.words[lane] != 0) & (top > 3) & (top < kSquareSide);
      escaped |= (escaped_below.words[lane] != 0) & (top + kHeight < kSquareSide - 3);
      for (int i = 0; i < kHeight; ++i)
        result_[top + i] = static_cast<uint32_t>(cells[i].words[lane] >> kBorder);
    }
    return !escaped;
  }

  const std::array<InterleavedSquare, 3>& squares_;
  Lanes tops_;  // A lane that is not needed has kSquareSide.
  // The centre's columns of each row, with room for bands that overhang.
  std::array<uint32_t, size_t{2} * kSquareSide> result_;
};

inline void EvolveLifeLeaves(const LeafQuad& leaves, int generations, Leaf& centre) {
  // The last 8 generations depend on the middle 48 rows alone.
  constexpr int kLate = 8;
  Interleaved<kLeafSide + 2 * kLate> late;
  if (generations > kLate) {
    std::array<InterleavedSquare, 3> early;
    early[0].FillFromLeaves(leaves);
    int done = 0;
    if (generations == kBorder) {
      for (; done < 2; ++done) StepInLife(early[done], early[done + 1]);
      if (ActiveBands(early).Run(centre)) return;
    }
    InterleavedSquare& square = early[done];
    for (; done < generations - kLate; ++done) StepInLife(square, square);
    late.Fill([&](int y) { return square.row(y + kLate); });
  } else {
    late.FillFromLeaves(leaves);
  }
  for (int done = 0; done < std::min(generations, kLate); ++done) StepInLife(late, late);
  LIFESCOPE_UNROLL(32)
  for (int y = 0; y < kLeafSide; ++y)
    centre.rows[y] = static_cast<uint32_t>(late.row(y + kLate) >> kBorder);
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
