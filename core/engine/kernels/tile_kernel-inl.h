// Advances strips of cells by one generation.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_TILE_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_TILE_KERNEL_INL_H
#undef LIFESCOPE_TILE_KERNEL_INL_H
#else
#define LIFESCOPE_TILE_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <type_traits>

#include "base/compiler.h"
#include "engine/kernels/gate_evaluator-inl.h"
#include "engine/kernels/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

inline constexpr int kStripVectors = kStripHeight / kLanes;
static_assert(kStripHeight == GateInput::kRows);
// The first lanes of the first vectors are the top rows, and likewise for the bottom.
static_assert(kRound <= kStripVectors);

// The vectors of one strip, which are interleaved as those of a square are.
class StripRows {
 public:
  HWY_INLINE StripRows(const uint64_t* words, const StripJob& job) {
    for (int x = 0; x < 3; ++x) {
      above_[x] = words + job[x] + kStripHeight - 1;
      words_[x] = words + job[3 + x];
      below_[x] = words + job[6 + x];
    }
  }

  // `i` is from -1 to kStripVectors. The two ends are the last and the first vector, moved along by
  // one lane to make room for a row of the next strip.
  HWY_INLINE Sided At(int i) const {
    const Rows cells = Column(1, i);
    return {hn::Or(hn::Add(cells, cells), hn::ShiftRight<63>(Column(0, i))), cells,
            hn::Or(hn::ShiftRight<1>(cells), hn::ShiftLeft<63>(Column(2, i)))};
  }

 private:
  HWY_INLINE Rows Column(int x, int i) const {
    if (i < 0) {
      return hn::IfThenElse(hn::FirstN(kTag, 1), hn::Set(kTag, *above_[x]),
                            hn::LoadU(kTag, words_[x] + kStripHeight - kLanes - 1));
    }
    if (i == kStripVectors) {
      return hn::IfThenElse(hn::FirstN(kTag, kLanes - 1), hn::LoadU(kTag, words_[x] + 1),
                            hn::Set(kTag, *below_[x]));
    }
    return hn::Load(kTag, words_[x] + ptrdiff_t{i} * kLanes);
  }

  // For the strip to the west, this one and the one to the east.
  std::array<const uint64_t*, 3> words_;
  std::array<const uint64_t*, 3> above_;
  std::array<const uint64_t*, 3> below_;
};

// Writes `vector_at(i)` for each i in turn. `change` is a StripChange* or nullptr.
template <typename Change, typename VectorAt>
HWY_INLINE void OverwriteStrip(uint64_t* words, Change change, VectorAt vector_at) {
  Rows in_top_rows = hn::Zero(kTag);
  Rows in_other_rows = hn::Zero(kTag);
  Rows in_bottom_rows = hn::Zero(kTag);
  LIFESCOPE_UNROLL(32)
  for (int i = 0; i < kStripVectors; ++i, words += kLanes) {
    const Rows next = vector_at(i);
    if constexpr (std::is_pointer_v<Change>) {
      const Rows differing = hn::Xor(next, hn::Load(kTag, words));
      const bool has_top = i < kRound;
      const bool has_bottom = i >= kStripVectors - kRound;
      if (has_top) in_top_rows = hn::Or(in_top_rows, differing);
      if (has_bottom) in_bottom_rows = hn::Or(in_bottom_rows, differing);
      if (!has_top && !has_bottom) in_other_rows = hn::Or(in_other_rows, differing);
    }
    hn::Store(next, kTag, words);
  }
  if constexpr (std::is_pointer_v<Change>) {
    Lanes any;
    Lanes bottom;
    any.Store(hn::Or(hn::Or(in_top_rows, in_other_rows), in_bottom_rows));
    bottom.Store(in_bottom_rows);
    *change = {hn::GetLane(in_top_rows), 0, bottom.words.back()};
    for (const uint64_t word : any.words) change->in_any_row |= word;
  }
}

template <typename Change>
HWY_NOINLINE void StepStripsInLife(std::span<const StripJob> jobs, const uint64_t* from,
                                   uint64_t* to, Change change) {
  for (const StripJob& job : jobs) {
    const StripJob& ahead = *std::min(&job + 1, &jobs.back());
    LIFESCOPE_UNROLL(4)
    for (int word = 0; word < kStripHeight; word += 8) {
      LIFESCOPE_PREFETCH(from + ahead[kMiddleOfNine] + word);
      LIFESCOPE_PREFETCH(from + ahead[kMiddleOfNine + 1] + word);
      LIFESCOPE_PREFETCH(to + ahead[kMiddleOfNine] + word);
    }
    const StripRows rows(from, job);
    Sweep sweep(SumAcross(rows.At(-1)), SumAcross(rows.At(0)));
    OverwriteStrip(to + job[kMiddleOfNine], change, [&](int i) HWY_ATTR {
      return sweep.Next(i, rows.At(i).cells, SumAcross(rows.At(i + 1)));
    });
    if constexpr (std::is_pointer_v<Change>) ++change;
  }
}

HWY_NOINLINE inline void StepStripsByGates(const Circuit& circuit, std::span<const StripJob> jobs,
                                           const uint64_t* from, uint64_t* to,
                                           StripChange* changes) {
  GateEvaluator evaluator;
  StripChange unwanted;
  for (const StripJob& job : jobs) {
    const StripRows rows(from, job);
    GateInput input;
    LIFESCOPE_UNROLL(10)
    for (int i = -1; i <= kStripVectors; ++i) input.Set(i, rows.At(i));
    const GateEvaluator::Values& result = evaluator.Run(circuit, input);
    OverwriteStrip(to + job[kMiddleOfNine], changes != nullptr ? changes++ : &unwanted,
                   [&](int i) HWY_ATTR { return result[i].Load(); });
  }
}

inline void StepStrips(const Circuit& circuit, std::span<const StripJob> jobs, const uint64_t* from,
                       uint64_t* to, StripChange* changes) {
  if (circuit.kind != Circuit::Kind::kLife)
    return StepStripsByGates(circuit, jobs, from, to, changes);
  if (changes == nullptr) return StepStripsInLife(jobs, from, to, nullptr);
  StepStripsInLife(jobs, from, to, changes);
}

inline void CountStrips(const uint64_t* words, unsigned strips, uint16_t* counts) {
  for (; strips != 0; strips &= strips - 1) {
    const int strip = std::countr_zero(strips);
    int count = 0;
    LIFESCOPE_UNROLL(32)
    for (int y = 0; y < kStripHeight; ++y)
      count += static_cast<int>(hwy::PopCount(words[strip * kStripHeight + y]));
    counts[strip] = static_cast<uint16_t>(count);
  }
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
