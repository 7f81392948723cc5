// The layout in which the kernels keep a strip, and the ways into and out of it.
//
// A strip is two planes, of its even and its odd columns, with a word for each row. A cell's
// neighbour on one side is then the same bit of the other plane, which saves half of the shifts.
// The rows of a plane are interleaved as those of a square are.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_STRIP_LAYOUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_STRIP_LAYOUT_INL_H
#undef LIFESCOPE_STRIP_LAYOUT_INL_H
#else
#define LIFESCOPE_STRIP_LAYOUT_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "base/compiler.h"
#include "kernels/bit_vectors-inl.h"
#include "kernels/strips.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

enum Parity : uint8_t { kEven, kOdd };
inline constexpr int kWordsInVector = 2 * kLanes;
inline constexpr int kPlaneVectors = kStripHeight / kWordsInVector;

// Where vector `i` of a plane starts in a strip.
constexpr ptrdiff_t PlaceOfVector(Parity plane, int i) {
  return plane * kStripHeight + i * kWordsInVector;
}
constexpr ptrdiff_t PlaceOfRow(Parity plane, int y) {
  return PlaceOfVector(plane, y % kPlaneVectors) + y / kPlaneVectors;
}

// These treat a vector as words.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Rows LoadWords(const StripWord* words) {
  return hn::Set(kTag, words[0] | uint64_t{words[1]} << 32);
}
HWY_INLINE void StoreWords(Rows rows, StripWord* words) {
  words[0] = static_cast<StripWord>(hn::GetLane(rows));
  words[1] = static_cast<StripWord>(hn::GetLane(rows) >> 32);
}
template <int kPlace>
HWY_INLINE Rows WithWord(Rows rows, StripWord word) {
  constexpr uint64_t kOther = uint64_t{UINT32_MAX} << 32 * (1 - kPlace);
  return hn::Set(kTag, (hn::GetLane(rows) & kOther) | uint64_t{word} << 32 * kPlace);
}
template <int kBits>
HWY_INLINE Rows WordsShiftedLeft(Rows rows) {
  return hn::And(hn::ShiftLeft<kBits>(rows),
                 hn::Set(kTag, (UINT32_MAX << kBits) * uint64_t{0x1'0000'0001}));
}
template <int kBits>
HWY_INLINE Rows WordsShiftedRight(Rows rows) {
  return hn::And(hn::ShiftRight<kBits>(rows),
                 hn::Set(kTag, (UINT32_MAX >> kBits) * uint64_t{0x1'0000'0001}));
}
#else
inline constexpr hn::Repartition<StripWord, Tag> kWordTag;

HWY_INLINE Rows LoadWords(const StripWord* words) {
  return hn::BitCast(kTag, hn::LoadU(kWordTag, words));
}
HWY_INLINE void StoreWords(Rows rows, StripWord* words) {
  hn::StoreU(hn::BitCast(kWordTag, rows), kWordTag, words);
}
template <int kPlace>
HWY_INLINE Rows WithWord(Rows rows, StripWord word) {
  alignas(64) static constexpr auto kChosen = [] {
    std::array<StripWord, kWordsInVector> chosen{};
    chosen[kPlace] = UINT32_MAX;
    return chosen;
  }();
  return hn::BitCast(kTag, hn::IfThenElse(hn::MaskFromVec(hn::Load(kWordTag, kChosen.data())),
                                          hn::Set(kWordTag, word), hn::BitCast(kWordTag, rows)));
}
template <int kBits>
HWY_INLINE Rows WordsShiftedLeft(Rows rows) {
  const auto words = hn::BitCast(kWordTag, rows);
  // More of the processor's units can add than can shift.
  return hn::BitCast(kTag, kBits == 1 ? hn::Add(words, words) : hn::ShiftLeft<kBits>(words));
}
template <int kBits>
HWY_INLINE Rows WordsShiftedRight(Rows rows) {
  return hn::BitCast(kTag, hn::ShiftRight<kBits>(hn::BitCast(kWordTag, rows)));
}
#endif

// Swaps the second and third quarter of every 4 * kQuarter bits, for each kQuarter in turn.
template <int... kQuarters>
HWY_INLINE void SwapMiddleQuarters(StripRows& rows) {
  for (int y = 0; y < kStripHeight; y += kLanes) {
    Rows bits = hn::LoadU(kTag, &rows[y]);
    const auto swap = [&]<int kQuarter>() HWY_ATTR {
      constexpr uint64_t kLowHalves = UINT64_MAX / ((uint64_t{1} << 2 * kQuarter) + 1);
      constexpr uint64_t kSecondQuarters = kLowHalves & kLowHalves << kQuarter;
      const Rows differing =
          hn::And(hn::Xor(bits, hn::ShiftRight<kQuarter>(bits)), hn::Set(kTag, kSecondQuarters));
      bits = hn::Xor(bits, hn::Or(differing, hn::ShiftLeft<kQuarter>(differing)));
    };
    (swap.template operator()<kQuarters>(), ...);
    hn::StoreU(bits, kTag, &rows[y]);
  }
}

inline StripRows ReadStrip(const StripWord* strip) {
  StripRows rows;
  LIFESCOPE_UNROLL(32)
  for (int y = 0; y < kStripHeight; ++y)
    rows[y] = strip[PlaceOfRow(kEven, y)] | uint64_t{strip[PlaceOfRow(kOdd, y)]} << 32;
  SwapMiddleQuarters<16, 8, 4, 2, 1>(rows);
  return rows;
}

HWY_INLINE std::array<StripWord, kWordsInStrip> WordsOf(StripRows rows) {
  SwapMiddleQuarters<1, 2, 4, 8, 16>(rows);
  std::array<StripWord, kWordsInStrip> strip;
  LIFESCOPE_UNROLL(32)
  for (int y = 0; y < kStripHeight; ++y) {
    strip[PlaceOfRow(kEven, y)] = static_cast<StripWord>(rows[y]);
    strip[PlaceOfRow(kOdd, y)] = static_cast<StripWord>(rows[y] >> 32);
  }
  return strip;
}

inline void CountStrips(const StripWord* words, unsigned strips, uint16_t* counts) {
  for (; strips != 0; strips &= strips - 1) {
    const ptrdiff_t strip = std::countr_zero(strips);
    size_t count = 0;
    LIFESCOPE_UNROLL(32)
    for (int word = 0; word < kWordsInStrip; word += 2) {
      uint64_t pair = 0;
      std::memcpy(&pair, &words[strip * kWordsInStrip + word], sizeof(pair));
      count += hwy::PopCount(pair);
    }
    counts[strip] = static_cast<uint16_t>(count);
  }
}

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
