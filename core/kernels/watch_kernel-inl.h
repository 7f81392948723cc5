// The inner loops of the search for catalysts.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_WATCH_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_WATCH_KERNEL_INL_H
#undef LIFESCOPE_WATCH_KERNEL_INL_H
#else
#define LIFESCOPE_WATCH_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include "kernels/square_kernel-inl.h"
#include "kernels/watches.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

template <typename Step>
HWY_INLINE size_t RunWatchedBy(const Watch& watch, std::span<SquareRows> trace, Step step) {
  InterleavedSquare square;
  square.FillFromRows(trace[0]);
  for (size_t generation = 1; generation < trace.size(); ++generation) {
    step(square);
    square.CopyToRows(trace[generation]);
    Rows tripped = hn::Zero(kTag);
    Rows alive = hn::Zero(kTag);
    LIFESCOPE_UNROLL(16)
    for (int y = 0; y < kSquareSide; y += kLanes) {
      const Rows rows = hn::LoadU(kTag, &trace[generation][y]);
      tripped = hn::OrAnd(tripped, hn::Xor(rows, hn::LoadU(kTag, &watch.expected[y])),
                          hn::LoadU(kTag, &watch.cells[y]));
      alive = hn::Add(alive, hn::PopulationCount(rows));
    }
    if (OrOfLanes(tripped) != 0 ||
        static_cast<int>(hn::GetLane(hn::SumOfLanes(kTag, alive))) > watch.most_alive)
      return generation;
  }
  return trace.size();
}

inline size_t RunWatched(const Watch& watch, std::span<SquareRows> trace) {
  if (watch.circuit.kind == Circuit::Kind::kLife)
    return RunWatchedBy(watch, trace, [](auto& square) HWY_ATTR { StepInLife(square, square); });
  GateEvaluator evaluator;
  return RunWatchedBy(watch, trace, [&](auto& square) HWY_ATTR {
    StepSquareByGates(watch.circuit, evaluator, square);
  });
}

inline void AddCrowding(const SquareRows& cells, const Crowding& before, Crowding& after,
                        SquareRows& news) {
  LIFESCOPE_UNROLL(16)
  for (int first = 1; first < kSquareSide - 1; first += kLanes) {
    const int y = std::min(first, kSquareSide - 1 - kLanes);
    const auto load = [y](const SquareRows& rows, int down = 0)
                          HWY_ATTR { return hn::LoadU(kTag, &rows[y + down]); };
    const Sided middle = WithSides(load(cells));
    const Sum above = SumAcross(WithSides(load(cells, -1)));
    const Sum beside = Add(middle.west, middle.east);
    const Sum below = SumAcross(WithSides(load(cells, 1)));
    const Sum ones = Add(above.ones, beside.ones, below.ones);
    const Sum twos = Add(above.twos, beside.twos, below.twos);
    const Sum carried = Add(ones.twos, twos.ones);
    const Rows more =
        hn::OrAnd(hn::Or(hn::Or(twos.twos, carried.twos), middle.cells), ones.ones, carried.ones);
    const Rows one = hn::AndNot(more, ones.ones);
    const Rows two = hn::AndNot(more, carried.ones);
    const Rows is_new =
        hn::Or(more, hn::Or(hn::AndNot(load(before.one), one), hn::AndNot(load(before.two), two)));
    hn::StoreU(hn::AndNot(load(before.more), is_new), kTag, &news[y]);
    hn::StoreU(hn::Or(load(before.one), one), kTag, &after.one[y]);
    hn::StoreU(hn::Or(load(before.two), two), kTag, &after.two[y]);
    hn::StoreU(hn::Or(load(before.more), more), kTag, &after.more[y]);
  }
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
