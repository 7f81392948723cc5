// Advances the panes of a Board. Two go side by side in each row of 64 cells, where whatever
// crosses from one to the other stays within its margin.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.
#if defined(LIFESCOPE_PANE_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_PANE_KERNEL_INL_H
#undef LIFESCOPE_PANE_KERNEL_INL_H
#else
#define LIFESCOPE_PANE_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "kernels/panes.h"
#include "kernels/square_kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

using PanePair = Interleaved<32>;

// The cells of one plane around a pane.
struct PaneSurroundings {
  // Row `y` of the pane's square, in the western, middle or eastern pane.
  HWY_INLINE const uint32_t* RowAt(int y, int column) const {
    const int from_top = y + kPaneSide - kPaneMargin;
    return &plane[size_t{around[from_top / kPaneSide * 3 + column]} * stride]
                .rows[from_top % kPaneSide];
  }

  const PanesAround& around;
  const PanePlane* plane;
  size_t stride;
};

HWY_INLINE void GatherPair(const std::array<PaneSurroundings, 2>& panes, PanePair& pair) {
#if HWY_TARGET == HWY_SCALAR
  const auto row_of = [](const PaneSurroundings& pane, int y) -> uint64_t {
    return *pane.RowAt(y, 0) >> kPaneSide | *pane.RowAt(y, 1) | *pane.RowAt(y, 2) << kPaneSide;
  };
  pair.Fill([&](int y) { return row_of(panes[0], y) | row_of(panes[1], y) << 32; });
#else
  pair.FillFromHalves([&](auto row_of, int east) HWY_ATTR {
    const auto load = [&](int column) HWY_ATTR {
      return LoadBlocks(kHalfRows,
                        [&](int block) { return panes[east].RowAt(row_of(block), column); });
    };
    return hn::Or(hn::Or(hn::ShiftRight<kPaneSide>(load(0)), load(1)),
                  hn::ShiftLeft<kPaneSide>(load(2)));
  });
#endif
}

// Applies the ageing of Generations. `stepped` is what plane 0 would become if no cell were dying.
HWY_INLINE void AgeCells(const PaneLaw& law, const GateEvaluator::Values& stepped,
                         PanePair* planes) {
  const int last_age = law.states - 2;
  // So many vectors of each kind fit in the registers.
  constexpr int kAtOnce = 4;
  for (int first = 0; first < PanePair::kVectors; first += kAtOnce) {
    std::array<Lanes, kAtOnce> dying{};
    std::array<Lanes, kAtOnce> stays{};
    for (int plane = 1; plane < law.planes; ++plane) {
      const Rows when_last = hn::Set(kTag, uint64_t{0} - (last_age >> (plane - 1) & 1));
      LIFESCOPE_UNROLL(4)
      for (int i = 0; i < kAtOnce; ++i) {
        const Rows bit = planes[plane].vectors[first + i].Load();
        dying[i].Store(hn::Or(dying[i].Load(), bit));
        stays[i].Store(hn::Or(stays[i].Load(), hn::Xor(bit, when_last)));
      }
    }
    std::array<Lanes, kAtOnce> carry;
    LIFESCOPE_UNROLL(4)
    for (int i = 0; i < kAtOnce; ++i) {
      const Rows alive = hn::AndNot(dying[i].Load(), stepped[first + i].Load());
      carry[i].Store(
          hn::Or(dying[i].Load(), hn::AndNot(alive, planes[0].vectors[first + i].Load())));
      planes[0].vectors[first + i].Store(alive);
    }
    for (int plane = 1; plane < law.planes; ++plane) {
      LIFESCOPE_UNROLL(4)
      for (int i = 0; i < kAtOnce; ++i) {
        const Rows bit = planes[plane].vectors[first + i].Load();
        planes[plane].vectors[first + i].Store(
            hn::And(stays[i].Load(), hn::Xor(bit, carry[i].Load())));
        carry[i].Store(hn::And(carry[i].Load(), bit));
      }
    }
  }
}

// These copy the step, or each store of a vector would have its members read again.
// `kPlanes` is 0 if it is not known until the program runs. `evolve` makes one generation.
template <int kPlanes, typename Evolve>
HWY_INLINE void ComputePanes(const PaneStep step, Evolve evolve) {
  const size_t planes = kPlanes != 0 ? kPlanes : step.law.planes;
  for (size_t first = 0; first < step.panes.size(); first += 2) {
    const PanesAround& west = step.around[step.panes[first]];
    const PanesAround& east = step.around[step.panes[std::min(first + 1, step.panes.size() - 1)]];
    std::array<PanePair, kPlanes != 0 ? kPlanes : kMostPanePlanes> pairs;
    for (size_t plane = 0; plane < planes; ++plane)
      GatherPair({{{west, step.planes + plane, planes}, {east, step.planes + plane, planes}}},
                 pairs[plane]);
    for (int generation = 0; generation < step.generations; ++generation)
      evolve(pairs.data(), generation);
    for (size_t plane = 0; plane < planes; ++plane) {
      pairs[plane].CopyToHalves({step.scratch[first * planes + plane].rows.data(),
                                 step.scratch[(first + 1) * planes + plane].rows.data()});
    }
  }
}

// Leaves the cells that have changed in each pane's first square of the scratch, and with more
// planes, those that are not in state 0 in the second.
template <int kPlanes>
HWY_INLINE void CommitPanes(const PaneStep step) {
  const hn::CappedTag<uint32_t, 8> tag;
  const size_t planes = kPlanes != 0 ? kPlanes : step.law.planes;
  for (size_t i = 0; i < step.panes.size(); ++i) {
    PanePlane* const own = &step.planes[step.panes[i] * planes];
    PaneStep::Square* const next = &step.scratch[i * planes];
    LIFESCOPE_UNROLL(6)
    for (size_t y = 0; y < kPaneSide; y += hn::MaxLanes(tag)) {
      auto changed = hn::Zero(tag);
      auto occupied = hn::Zero(tag);
      for (size_t plane = 0; plane < planes; ++plane) {
        const auto after =
            hn::And(hn::LoadU(tag, &next[plane].rows[kPaneMargin + y]), hn::Set(tag, kPaneColumns));
        changed = hn::Or(changed, hn::Xor(after, hn::Load(tag, &own[plane].rows[y])));
        occupied = hn::Or(occupied, after);
        hn::Store(after, tag, &own[plane].rows[y]);
      }
      hn::Store(changed, tag, &next[0].rows[y]);
      if (kPlanes != 1) hn::Store(occupied, tag, &next[1].rows[y]);
    }
  }
}

// This reads two rows at a time from memory, which is quicker than taking them out of vectors.
HWY_INLINE void SumUpPanes(const PaneStep step) {
  const auto word_at = [](const uint32_t* rows) {
    uint64_t word = 0;
    std::memcpy(&word, rows, sizeof(word));
    return word;
  };
  const size_t planes = step.law.planes;
  for (size_t i = 0; i < step.panes.size(); ++i) {
    const uint32_t* const changed = step.scratch[i * planes].rows.data();
    const uint32_t* const occupied = planes == 1 ? step.planes[step.panes[i]].rows.data()
                                                 : step.scratch[i * planes + 1].rows.data();
    const uint64_t top = word_at(changed) | word_at(changed + 2);
    const uint64_t bottom = word_at(changed + kPaneSide - 4) | word_at(changed + kPaneSide - 2);
    uint64_t any = top | bottom;
    int population = 0;
    LIFESCOPE_UNROLL(12)
    for (int y = 0; y < kPaneSide; y += 2) {
      if (y >= kPaneMargin && y < kPaneSide - kPaneMargin) any |= word_at(changed + y);
      population += std::popcount(word_at(occupied + y));
    }
    const auto columns = [](uint64_t word) { return static_cast<uint32_t>(word | word >> 32); };
    step.changes[i] = {PaneReachOf(columns(top), columns(any), columns(bottom)),
                       static_cast<uint16_t>(population)};
  }
}

HWY_NOINLINE inline void ComputePanesByGates(const PaneStep& step) {
  GateEvaluator evaluator;
  ComputePanes<0>(step, [&](PanePair* planes, int generation) HWY_ATTR {
    const Circuit& circuit = step.law.circuits[(generation + int{step.from_odd_generation}) % 2];
    GateInput<1> input;
    SetGateInput(planes[0], 0, input);
    const GateEvaluator::Values& stepped = evaluator.Run(circuit, input);
    if (step.law.planes > 1) return AgeCells(step.law, stepped, planes);
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < PanePair::kVectors; ++i) planes[0].vectors[i].Store(stepped[i].Load());
  });
}

inline void StepPanes(const PaneStep& step) {
  if (step.law.circuits[0].kind != Circuit::Kind::kLife) {
    ComputePanesByGates(step);
  } else {
    ComputePanes<1>(step, [](PanePair* pair, int) HWY_ATTR {
      StepBands(pair->vectors, pair->vectors,
                [](const Sum& lanes, bool) HWY_ATTR { return lanes; });
    });
  }
  step.law.planes == 1 ? CommitPanes<1>(step) : CommitPanes<0>(step);
  SumUpPanes(step);
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
