// Vectors of rows of cells, and the arithmetic of Life on them.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_BIT_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_BIT_VECTORS_INL_H
#undef LIFESCOPE_BIT_VECTORS_INL_H
#else
#define LIFESCOPE_BIT_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane of a vector is one row of 64 cells.
using Tag = hn::CappedTag<uint64_t, 8>;
using Rows = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));

// A two-bit number for each cell. Arithmetic here is bit-sliced: each word holds one bit of the
// numbers of 64 cells, so a few logical operations add them all.
struct Sum {
  Rows ones;
  Rows twos;
};

HWY_INLINE Sum Add(Rows a, Rows b) { return {hn::Xor(a, b), hn::And(a, b)}; }
// `pair` must be the sum of two bits.
HWY_INLINE Sum Add(const Sum& pair, Rows c) {
  return {hn::Xor(pair.ones, c), hn::OrAnd(pair.twos, pair.ones, c)};
}

#if HWY_TARGET == HWY_AVX3

// One instruction computes any function of three vectors. Its truth table is that function of
// these three constants. It overwrites the first vector, so that should be one that is done with.
inline constexpr int kA = 0xF0;
inline constexpr int kB = 0xCC;
inline constexpr int kC = 0xAA;
constexpr int Majority(int a, int b, int c) { return (a & b) | (a & c) | (b & c); }

template <int kTable>
HWY_INLINE Rows Ternary(Rows a, Rows b, Rows c) {
  return Rows{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable & 0xFF)};
}

HWY_INLINE Sum Add(Rows a, Rows b, Rows c) {
  const Rows ones = Ternary<kA ^ kB ^ kC>(a, b, c);
  return {ones, Ternary<Majority(kA, ~kB, kC)>(b, ones, c)};
}

// What both rows' next generations need of six cells, three in each of two rows. A SAT solver found
// this circuit, so the values between have no simple meaning.
struct PairSum {
  Rows ones;
  Rows p;
  Rows q;
  Rows r;
};

HWY_INLINE PairSum AddRows(const Sum& upper, const Sum& lower) {
  const Rows ones = hn::Xor(upper.ones, lower.ones);
  const Rows p = Ternary<Majority(~kA, kB, kC)>(upper.ones, upper.twos, lower.twos);
  return {ones, p, Ternary<Majority(kA, kB, kC)>(upper.ones, lower.ones, p),
          Ternary<Majority(kA, kB, ~kC)>(upper.twos, lower.twos, p)};
}

// `cell` must be in one of the pair's rows.
HWY_INLINE Rows NextInLife(const PairSum& pair, const Sum& third, Rows cell) {
  constexpr int kExactlyOne = (kA ^ kB ^ kC) & ~(kA & kB & kC);
  const Rows total_is_odd = hn::Xor(pair.ones, third.ones);
  const Rows carry = Ternary<Majority(kA, kB, kC)>(third.ones, pair.p, pair.q);
  return Ternary<(kA | kB) & kC>(cell, total_is_odd,
                                 Ternary<kExactlyOne>(carry, third.twos, pair.r));
}

#else

HWY_INLINE Sum Add(Rows a, Rows b, Rows c) { return Add(Add(a, b), c); }

// The count of six cells, three in each of two rows, as `ones + 2 * t` with `t` from 0 to 3. Both
// rows' next generations need it.
struct PairSum {
  Rows ones;
  Rows t_is_odd;
  Rows t_is_1_or_2;
};

HWY_INLINE PairSum AddRows(const Sum& upper, const Sum& lower) {
  const Sum low = Add(upper.ones, lower.ones);
  const Rows one_two = hn::Xor(upper.twos, lower.twos);
  return {low.ones, hn::Xor(one_two, low.twos), hn::Or(one_two, hn::Xor(upper.twos, low.twos))};
}

// Life, given the counts of all three rows of a neighbourhood. A cell lives if they make three, or
// if they make four and it is alive already.
HWY_INLINE Rows NextInLife(const PairSum& pair, const Sum& third, Rows cell) {
  // The total is three or four if half of it, rounded up, is two. That half is t + third.twos +
  // (pair.ones | third.ones), so it must be even, and neither zero nor four.
  const Rows twos_are_odd = hn::Xor(pair.t_is_odd, third.twos);
  const Rows half_is_odd = hn::Xor(twos_are_odd, hn::Or(pair.ones, third.ones));
  const Rows two_if_even = hn::Xor(pair.t_is_1_or_2, hn::AndNot(pair.t_is_odd, third.twos));
  const Rows odd_or_alive = hn::Or(hn::Xor(pair.ones, third.ones), cell);
  return hn::And(two_if_even, hn::AndNot(half_is_odd, odd_or_alive));
}

#endif

// Each lane takes the value of the one `kDistance` after it, wrapping around.
template <int kDistance>
HWY_INLINE Rows Rotated(Rows rows) {
  alignas(64) static constexpr auto kSources = [] {
    std::array<uint64_t, kLanes> sources{};
    for (int lane = 0; lane < kLanes; ++lane) sources[lane] = (lane + kLanes + kDistance) % kLanes;
    return sources;
  }();
  return hn::TableLookupLanes(rows, hn::SetTableIndices(kTag, kSources.data()));
}

template <int kDistance>
HWY_INLINE Sum Rotated(const Sum& sum) {
  return {Rotated<kDistance>(sum.ones), Rotated<kDistance>(sum.twos)};
}

// Some rows, with each cell's western and eastern neighbour in the cell's own place.
struct Sided {
  Rows west;
  Rows cells;
  Rows east;
};

// For rows with nothing known to either side.
HWY_INLINE Sided WithSides(Rows cells) {
  return {hn::Add(cells, cells), cells, hn::ShiftRight<1>(cells)};
}

// For each cell, the count of itself and the two beside it.
HWY_INLINE Sum SumAcross(const Sided& rows) { return Add(rows.west, rows.east, rows.cells); }

// Runs Life down a column of vectors. It adds each up only once, and each second pair of them.
class Sweep {
 public:
  HWY_INLINE Sweep(const Sum& above_first, const Sum& first)
      : above_(above_first), across_(first) {}

  // The next generation of `cells`, which are vector `i`. That counts up from 0, and the loop must
  // be unrolled so that its parity is a constant.
  HWY_INLINE Rows Next(size_t i, Rows cells, const Sum& below) {
    if (i % 2 == 0) {
      pair_ = AddRows(across_, below);
      across_ = below;
      return NextInLife(pair_, above_, cells);
    }
    above_ = across_;
    across_ = below;
    return NextInLife(pair_, below, cells);
  }

 private:
  Sum above_;
  Sum across_;
  PairSum pair_{};
};

HWY_INLINE Sum Select(hn::Mask<Tag> mask, const Sum& if_set, const Sum& if_clear) {
  return {hn::IfThenElse(mask, if_set.ones, if_clear.ones),
          hn::IfThenElse(mask, if_set.twos, if_clear.twos)};
}

HWY_INLINE uint64_t OrOfLanes(Rows rows) {
  if constexpr (kLanes > 4) rows = hn::Or(rows, Rotated<4>(rows));
  if constexpr (kLanes > 2) rows = hn::Or(rows, Rotated<2>(rows));
  return hn::GetLane(hn::Or(rows, Rotated<1>(rows)));
}

// One vector in memory.
struct alignas(kLanes * sizeof(uint64_t)) Lanes {
  Rows Load() const { return hn::Load(kTag, words.data()); }
  void Store(Rows rows) { hn::Store(rows, kTag, words.data()); }

  std::array<uint64_t, kLanes> words;
};

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
