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
#include <span>

#include "base/compiler.h"
#include "kernels/gate_evaluator-inl.h"
#include "kernels/strip_layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

// The vectors of one strip, with the cells around them.
class StripVectors {
 public:
  HWY_INLINE StripVectors(const StripWord* words, const StripJob& job) {
    for (size_t i = 0; i < job.size(); ++i) strips_[i] = words + job[i];
  }

  // Vector `i` of each plane, from -1 to kPlaneVectors.
  HWY_INLINE std::array<Sided, 2> At(int i) const {
    const Rows even = Load(1, kEven, i);
    const Rows odd = Load(1, kOdd, i);
    const Rows west = hn::Or(WordsShiftedLeft<1>(odd), WordsShiftedRight<31>(Load(0, kOdd, i)));
    const Rows east = hn::Or(WordsShiftedRight<1>(even), WordsShiftedLeft<31>(Load(2, kEven, i)));
    return {Sided{west, even, odd}, Sided{even, odd, east}};
  }
  HWY_INLINE std::array<Sum, 2> SumsAcross(int i) const {
    const std::array<Sided, 2> rows = At(i);
    const Sum both = Add(rows[kEven].cells, rows[kOdd].cells);
    return {Add(both, rows[kEven].west), Add(both, rows[kOdd].east)};
  }

 private:
  // The two ends are the last and the first vector, moved along by one word to make room for a row
  // of the next strip.
  HWY_INLINE Rows Load(int x, Parity plane, int i) const {
    const StripWord* strip = strips_[3 + x];
    if (i < 0) {
      return WithWord<0>(LoadWords(strip + PlaceOfVector(plane, kPlaneVectors - 1) - 1),
                         strips_[x][PlaceOfRow(plane, kStripHeight - 1)]);
    }
    if (i == kPlaneVectors) {
      return WithWord<kWordsInVector - 1>(LoadWords(strip + PlaceOfVector(plane, 0) + 1),
                                          strips_[6 + x][PlaceOfRow(plane, 0)]);
    }
    return LoadWords(strip + PlaceOfVector(plane, i));
  }

  std::array<const StripWord*, 9> strips_;
};

// Overwrites a strip. If `kCompares`, it gathers the cells that change.
template <bool kCompares>
class StripWriter {
 public:
  explicit StripWriter(StripWord* strip) : strip_(strip) {}

  // Vector `i` of each plane.
  HWY_INLINE void Write(int i, Rows even, Rows odd) {
    StripWord* const even_words = strip_ + PlaceOfVector(kEven, i);
    StripWord* const odd_words = strip_ + PlaceOfVector(kOdd, i);
    if constexpr (kCompares) {
      // An even column and the next are either both near an edge, or neither is.
      static_assert(kRound % 2 == 0);
      changed_[i] =
          hn::Or(hn::Xor(even, LoadWords(even_words)), hn::Xor(odd, LoadWords(odd_words)));
    }
    StoreWords(even, even_words);
    StoreWords(odd, odd_words);
  }

  // Once all have been written.
  HWY_INLINE StripReach reach() const {
    constexpr int kVectorsAtEnd = std::min(kRound, kPlaneVectors);
    constexpr int kWordsAtEnd = kRound / kVectorsAtEnd;
    const Words top = Union(0, kVectorsAtEnd);
    const Words bottom = Union(kPlaneVectors - kVectorsAtEnd, kPlaneVectors);
    return static_cast<StripReach>(ReachAcross(top, 0, kWordsAtEnd) |
                                   ReachAcross(Union(0, kPlaneVectors), 0, kWordsInVector) << 1 |
                                   ReachAcross(bottom, kWordsInVector - kWordsAtEnd, kWordsInVector)
                                       << 2);
  }

 private:
  using Words = std::array<StripWord, kWordsInVector>;

  HWY_INLINE Words Union(int first, int end) const {
    Rows any = changed_[first];
    LIFESCOPE_UNROLL(16)
    for (int i = first + 1; i < end; ++i) any = hn::Or(any, changed_[i]);
    Words words;
    StoreWords(any, words.data());
    return words;
  }
  static HWY_INLINE unsigned ReachAcross(const Words& words, int first, int end) {
    constexpr int kFarBits = (kStripWidth - kRound) / 2;
    StripWord columns = 0;
    LIFESCOPE_UNROLL(16)
    for (int i = first; i < end; ++i) columns |= words[i];
    return unsigned{columns << kFarBits != 0} | unsigned{columns != 0} << 3 |
           unsigned{columns >> kFarBits != 0} << 6;
  }

  StripWord* strip_;
  std::array<Rows, kPlaneVectors> changed_;
};

inline StripReach WriteStrip(const StripRows& rows, StripWord* strip) {
  const std::array<StripWord, kWordsInStrip> words = WordsOf(rows);
  StripWriter<true> writer(strip);
  for (int i = 0; i < kPlaneVectors; ++i) {
    writer.Write(i, LoadWords(&words[PlaceOfVector(kEven, i)]),
                 LoadWords(&words[PlaceOfVector(kOdd, i)]));
  }
  return writer.reach();
}

template <bool kCompares>
HWY_NOINLINE void StepStripsInLife(std::span<const StripJob> jobs, const StripWord* from,
                                   StripWord* to, StripReach* reaches) {
  for (const StripJob& job : jobs) {
    const StripJob& ahead = *std::min(&job + 1, &jobs.back());
    LIFESCOPE_UNROLL(4)
    for (int word = 0; word < kWordsInStrip; word += 16) {
      LIFESCOPE_PREFETCH(from + ahead[kMiddleOfNine] + word);
      if (word < kStripHeight) LIFESCOPE_PREFETCH(from + ahead[kMiddleOfNine + 1] + word);
      LIFESCOPE_PREFETCH(to + ahead[kMiddleOfNine] + word);
    }
    const StripVectors vectors(from, job);
    const std::array<Sum, 2> above = vectors.SumsAcross(-1);
    const std::array<Sum, 2> first = vectors.SumsAcross(0);
    Sweep even(above[kEven], first[kEven]);
    Sweep odd(above[kOdd], first[kOdd]);
    StripWriter<kCompares> writer(to + job[kMiddleOfNine]);
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kPlaneVectors; ++i) {
      const std::array<Sum, 2> below = vectors.SumsAcross(i + 1);
      const std::array<Sided, 2> rows = vectors.At(i);
      writer.Write(i, even.Next(i, rows[kEven].cells, below[kEven]),
                   odd.Next(i, rows[kOdd].cells, below[kOdd]));
    }
    if constexpr (kCompares) *reaches++ = writer.reach();
  }
}

HWY_NOINLINE inline void StepStripsByGates(const Circuit& circuit, std::span<const StripJob> jobs,
                                           const StripWord* from, StripWord* to,
                                           StripReach* reaches) {
  static_assert(2 * kPlaneVectors == kGateVectors);
  GateEvaluator evaluator;
  for (const StripJob& job : jobs) {
    const StripVectors vectors(from, job);
    GateInput<2> input;
    LIFESCOPE_UNROLL(6)
    for (int i = -1; i <= kPlaneVectors; ++i) {
      const std::array<Sided, 2> rows = vectors.At(i);
      input.Set(2 * i + kEven, rows[kEven]);
      input.Set(2 * i + kOdd, rows[kOdd]);
    }
    const GateEvaluator::Values& result = evaluator.Run(circuit, input);
    StripWriter<true> writer(to + job[kMiddleOfNine]);
    LIFESCOPE_UNROLL(16)
    for (int i = 0; i < kPlaneVectors; ++i)
      writer.Write(i, result[2 * i + kEven].Load(), result[2 * i + kOdd].Load());
    if (reaches != nullptr) *reaches++ = writer.reach();
  }
}

inline void StepStrips(const Circuit& circuit, std::span<const StripJob> jobs,
                       const StripWord* from, StripWord* to, StripReach* reaches) {
  if (circuit.kind != Circuit::Kind::kLife)
    return StepStripsByGates(circuit, jobs, from, to, reaches);
  if (reaches == nullptr) return StepStripsInLife<false>(jobs, from, to, nullptr);
  StepStripsInLife<true>(jobs, from, to, reaches);
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
