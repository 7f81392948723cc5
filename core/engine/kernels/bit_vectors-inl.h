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

// Life, given the sums of the three cells above, the two beside and the three below.
HWY_INLINE Rows NextInLife(const Sum& above, const Sum& beside, const Sum& below, Rows cell) {
  const Sum low = Add(Add(above.ones, below.ones), beside.ones);
  // The count is two or three if exactly one of the four twos is set. That is so when an odd number
  // of them is set, and only one of their two pairs has any. The cell then lives if the count is
  // three or it is alive already.
  const Rows odd = hn::Xor3(hn::Xor(above.twos, below.twos), beside.twos, low.twos);
  const Rows one_pair = hn::Xor(hn::Or(above.twos, below.twos), hn::Or(beside.twos, low.twos));
  return hn::And(hn::And(odd, one_pair), hn::Or(low.ones, cell));
}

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

// What some rows add to the counts of their own cells, and to those of the cells above and below.
struct RowSums {
  Sum beside;
  Sum across;
};

HWY_INLINE RowSums SumsOf(const Sided& rows) {
  const Sum beside = Add(rows.west, rows.east);
  return {{beside.ones, beside.twos}, Add(beside, rows.cells)};
}

// Runs Life down a column of vectors, and works out the sums of each only once.
class Sweep {
 public:
  HWY_INLINE Sweep(const Sum& above_first, const RowSums& first)
      : above_(above_first), beside_(first.beside), across_(first.across) {}

  // The next generation of `cells`, the vector whose turn it is.
  HWY_INLINE Rows Next(Rows cells, const RowSums& below) {
    const Rows next = Last(cells, below.across);
    // GCC 12 would copy a whole RowSums through memory.
    above_ = across_;
    beside_ = below.beside;
    across_ = below.across;
    return next;
  }
  HWY_INLINE Rows Last(Rows cells, const Sum& below) const {
    return NextInLife(above_, beside_, below, cells);
  }

 private:
  Sum above_;
  Sum beside_;
  Sum across_;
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
