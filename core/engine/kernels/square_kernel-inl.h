// Advances a whole square of 64 by 64 cells, under any rule of two states.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_SQUARE_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_SQUARE_KERNEL_INL_H
#undef LIFESCOPE_SQUARE_KERNEL_INL_H
#else
#define LIFESCOPE_SQUARE_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "base/compiler.h"
#include "engine/kernels/gate_evaluator-inl.h"
#include "engine/kernels/kernel.h"
#include "store/leaf_ops.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

#if HWY_TARGET != HWY_SCALAR
// Fills each 128 bits of a vector from an address of its own, which `address_of(block)` gives.
template <typename D, typename AddressOf>
HWY_INLINE hn::Vec<D> LoadBlocks(D tag, AddressOf address_of, int first_block = 0) {
  constexpr int kBlocks = hn::MaxLanes(D()) * sizeof(hn::TFromD<D>) / 16;
  if constexpr (kBlocks == 1) {
    return hn::LoadU(tag, address_of(first_block));
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, LoadBlocks(half, address_of, first_block + kBlocks / 2),
                       LoadBlocks(half, address_of, first_block));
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

  std::array<Lanes, kVectors> vectors;
};

// Sets `next`, which may be `cells`, to their next generation in Life. Each lane is a band of rows.
// `edge(lanes, above)` is given the sums of the last or the first rows of the neighbouring lanes'
// bands, and returns those of the rows that are really above or below.
template <size_t kVectors, typename Edge>
HWY_INLINE void StepBands(const std::array<Lanes, kVectors>& cells,
                          std::array<Lanes, kVectors>& next, Edge edge) {
  const Sum first = SumAcross(WithSides(cells.front().Load()));
  const Sum last = SumAcross(WithSides(cells.back().Load()));
  Sweep sweep(edge(Rotated<-1>(last), true), first);
  const Sum below_last = edge(Rotated<1>(first), false);
  LIFESCOPE_UNROLL(32)
  for (size_t i = 0; i + 2 < kVectors; ++i) {
    next[i].Store(sweep.Next(i, cells[i].Load(), SumAcross(WithSides(cells[i + 1].Load()))));
  }
  next[kVectors - 2].Store(sweep.Next(kVectors - 2, cells[kVectors - 2].Load(), last));
  next.back().Store(sweep.Next(kVectors - 1, cells.back().Load(), below_last));
}

// Here and below, the top and bottom rows are taken to be each other's neighbours.
template <int kRows>
HWY_NOINLINE void StepInLife(const Interleaved<kRows>& cells, Interleaved<kRows>& next) {
  StepBands(cells.vectors, next.vectors, [](const Sum& lanes, bool) HWY_ATTR { return lanes; });
}

using InterleavedSquare = Interleaved<kSquareSide>;
inline constexpr int kSquareVectors = InterleavedSquare::kVectors;

HWY_INLINE void StepSquareByGates(const Circuit& circuit, GateEvaluator& evaluator,
                                  InterleavedSquare& square) {
  constexpr int kRunVectors = GateInput::kVectors;
  std::array<GateInput, kSquareVectors / GateEvaluator::kVectors> inputs;
  LIFESCOPE_UNROLL(4)
  for (int run = 0; run < kSquareVectors / kRunVectors; ++run) {
    LIFESCOPE_UNROLL(10)
    for (int i = -1; i <= kRunVectors; ++i) {
      const int vector = run * kRunVectors + i;
      Rows rows = square.vectors[(vector + kSquareVectors) % kSquareVectors].Load();
      if (vector < 0) rows = Rotated<-1>(rows);
      if (vector == kSquareVectors) rows = Rotated<1>(rows);
      inputs[run].Set(i, WithSides(rows));
    }
  }
  for (size_t part = 0; part < inputs.size(); ++part) {
    const GateEvaluator::Values& next = evaluator.Run(circuit, inputs[part]);
    for (size_t i = 0; i < next.size(); ++i)
      square.vectors[part * next.size() + i].Store(next[i].Load());
  }
}

inline void EvolveSquare(const CircuitPair& circuits, SquareRows& rows, int generations) {
  InterleavedSquare square;
  square.Fill([&](int y) { return rows[y]; });
  if (circuits[0]->kind == Circuit::Kind::kLife) {
    for (int generation = 0; generation < generations; ++generation) StepInLife(square, square);
  } else {
    GateEvaluator evaluator;
    for (int generation = 0; generation < generations; ++generation) {
      StepSquareByGates(*circuits[generation % 2], evaluator, square);
    }
  }
  LIFESCOPE_UNROLL(104)
  for (int y = 0; y < kSquareSide; ++y) rows[y] = square.row(y);
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
