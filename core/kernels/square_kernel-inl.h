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

#include <array>

#include "base/compiler.h"
#include "kernels/gate_evaluator-inl.h"
#include "kernels/interleaved-inl.h"
#include "kernels/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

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

// Takes as many vectors as the gates do at a time, from the `run`th such run.
template <int kRows>
HWY_INLINE void SetGateInput(const Interleaved<kRows>& cells, int run, GateInput<1>& input) {
  constexpr int kVectors = Interleaved<kRows>::kVectors;
  LIFESCOPE_UNROLL(10)
  for (int i = -1; i <= kGateVectors; ++i) {
    const int vector = run * kGateVectors + i;
    Rows rows = cells.vectors[(vector + kVectors) % kVectors].Load();
    if (vector < 0) rows = Rotated<-1>(rows);
    if (vector == kVectors) rows = Rotated<1>(rows);
    input.Set(i, WithSides(rows));
  }
}

HWY_INLINE void StepSquareByGates(const Circuit& circuit, GateEvaluator& evaluator,
                                  InterleavedSquare& square) {
  std::array<GateInput<1>, kSquareVectors / kGateVectors> inputs;
  LIFESCOPE_UNROLL(4)
  for (int run = 0; run < kSquareVectors / kGateVectors; ++run)
    SetGateInput(square, run, inputs[run]);
  for (size_t part = 0; part < inputs.size(); ++part) {
    const GateEvaluator::Values& next = evaluator.Run(circuit, inputs[part]);
    for (size_t i = 0; i < next.size(); ++i)
      square.vectors[part * next.size() + i].Store(next[i].Load());
  }
}

inline void EvolveSquare(const CircuitPair& circuits, SquareRows& rows, int generations) {
  InterleavedSquare square;
  square.FillFromRows(rows);
  if (circuits[0]->kind == Circuit::Kind::kLife) {
    for (int generation = 0; generation < generations; ++generation) StepInLife(square, square);
  } else {
    GateEvaluator evaluator;
    for (int generation = 0; generation < generations; ++generation) {
      StepSquareByGates(*circuits[generation % 2], evaluator, square);
    }
  }
  square.CopyToRows(rows);
}

inline void TraceLeaves(const Circuit& circuit, const LeafQuad& leaves, int generations,
                        LeafTrace& trace) {
  InterleavedSquare square;
  square.FillFromLeaves(leaves);
  InterleavedSquare ever;
  InterleavedSquare always;
  for (Lanes& lanes : ever.vectors) lanes.Store(hn::Zero(kTag));
  for (Lanes& lanes : always.vectors) lanes.Store(hn::Set(kTag, ~uint64_t{0}));
  GateEvaluator evaluator;
  for (int generation = 0; generation < generations; ++generation) {
    circuit.kind == Circuit::Kind::kLife ? StepInLife(square, square)
                                         : StepSquareByGates(circuit, evaluator, square);
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kSquareVectors; ++i) {
      const Rows rows = square.vectors[i].Load();
      ever.vectors[i].Store(hn::Or(ever.vectors[i].Load(), rows));
      always.vectors[i].Store(hn::And(always.vectors[i].Load(), rows));
    }
  }
  const auto centre_of = [](const InterleavedSquare& whole) HWY_ATTR {
    SquareRows rows;
    whole.CopyToRows(rows);
    return CentreLeaf(rows);
  };
  trace = {centre_of(square), centre_of(ever), centre_of(always)};
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
