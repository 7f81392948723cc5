// Hashlife's base case in Life, for as many squares as a vector has lanes. With a square to each
// lane, nothing moves between lanes, and each generation drops the two rows that no longer matter.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_LANE_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_LANE_KERNEL_INL_H
#undef LIFESCOPE_LANE_KERNEL_INL_H
#else
#define LIFESCOPE_LANE_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "base/compiler.h"
#include "kernels/leaf_kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

// With narrower vectors, or with fewer squares, it is as quick to compute only the rows that
// change.
#if HWY_TARGET == HWY_AVX3
inline constexpr size_t kLeastSquaresForLanes = 6;

// Takes up to kLanes squares.
HWY_NOINLINE inline void EvolveLifeInLanes(std::span<const LeafQuad> squares, int generations,
                                           Leaf* centres) {
  std::array<LeafQuad, kLanes> lanes;
  for (size_t lane = 0; lane < kLanes; ++lane)
    lanes[lane] = squares[std::min(lane, squares.size() - 1)];
  Interleaved<kLanes * kSquareSide> cells;
  cells.FillFromHalves([&](auto row_of, int east) HWY_ATTR {
    return LoadBlocks(kHalfRows, [&](int block) {
      const int y = row_of(block) % kSquareSide;
      return &lanes[row_of(block) / kSquareSide][y / kLeafSide * 2 + east]->rows[y % kLeafSide];
    });
  });

  for (int margin = generations - 1; margin >= 0; --margin) {
    Lanes* rows = &cells.vectors[kBorder - margin];
    const Lanes* const end = &cells.vectors[kBorder + kLeafSide + margin];
    const auto across = [&](int y) HWY_ATTR { return SumAcross(WithSides(rows[y].Load())); };
    for (Sweep sweep(across(-1), across(0)); rows != end; rows += 2) {
      rows[0].Store(sweep.Next(0, rows[0].Load(), across(1)));
      rows[1].Store(sweep.Next(1, rows[1].Load(), across(2)));
    }
  }

  Interleaved<kLanes * kLeafSide> middle;
  LIFESCOPE_UNROLL(32)
  for (int y = 0; y < kLeafSide; ++y)
    middle.vectors[y].Store(hn::ShiftRight<kBorder>(cells.vectors[kBorder + y].Load()));
  std::array<uint32_t, size_t{kLanes} * kLeafSide> west;
  std::array<uint32_t, size_t{kLanes} * kLeafSide> east;
  middle.CopyToHalves({west.data(), east.data()});
  for (size_t lane = 0; lane < squares.size(); ++lane)
    std::memcpy(centres[lane].rows.data(), &west[lane * kLeafSide], sizeof(Leaf));
}
#endif

inline void EvolveLifeSquares(std::span<const LeafQuad> squares, int generations, Leaf* centres) {
  size_t done = 0;
#if HWY_TARGET == HWY_AVX3
  while (squares.size() - done >= kLeastSquaresForLanes) {
    const size_t count = std::min<size_t>(kLanes, squares.size() - done);
    EvolveLifeInLanes(squares.subspan(done, count), generations, &centres[done]);
    done += count;
  }
#endif
  for (; done < squares.size(); ++done) EvolveLifeLeaves(squares[done], generations, centres[done]);
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
