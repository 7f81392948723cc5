// The byte kernel for Larger than Life; see RangeLogic. `Sum` is uint16_t or uint32_t.
//
// byte_kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_RANGE_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_RANGE_KERNEL_INL_H
#undef LIFESCOPE_RANGE_KERNEL_INL_H
#else
#define LIFESCOPE_RANGE_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/compiler.h"
#include "kernels/byte_vectors-inl.h"
#include "kernels/range_logic.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

// The table of running sums over all the cells that a patch can see.
template <typename Sum>
class SumTable {
 public:
  using Tag = hn::CappedTag<Sum, kBlockBytes>;
  using Sums = hn::Vec<Tag>;
  static constexpr Tag kTag{};
  static constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));

  static HWY_INLINE Sums Every(int64_t value) { return hn::Set(kTag, static_cast<Sum>(value)); }
  static HWY_INLINE Sums Widened(const uint8_t* bytes) {
    return hn::PromoteTo(kTag, hn::LoadU(hn::Rebind<uint8_t, Tag>(), bytes));
  }

  SumTable(const RangeLogic& logic, const Patch& patch, void* memory)
      : reach_(logic.reach),
        cells_(patch.width + 2 * reach_),
        rows_(patch.height + 2 * reach_),
        stride_(logic.SumStride(patch.width)),
        starts_(static_cast<uint32_t*>(memory) + kPadding),
        sums_(reinterpret_cast<Sum*>(starts_ + RangeLogic::RowSlots(rows_) - kPadding)) {
    // What lies in the padding at the sides cancels out of every count, so long as it is summed
    // like the rest. So only the rows above need to be cleared.
    std::fill_n(sums_, kRowsAbove * stride_, 0);
    std::fill_n(starts_ - kPadding, kPadding, stride_);
    MakeSums(logic, patch.before.From(-reach_, -reach_));
  }

  // The entry for the patch's cell (0, y).
  HWY_INLINE const Sum* Row(int y) const { return sums_ + starts_[y + reach_] + kPadding + reach_; }

 private:
  static constexpr int kPadding = RangeLogic::kPadding;
  static constexpr int kRowsAbove = 3;

  HWY_INLINE bool IsEmptyRow(const uint8_t* cells) const {
    Bytes any = Splat(0);
    for (int x = 0; x < cells_; x += kByteLanes) any = hn::Or(any, LoadBytes(cells + x));
    return !AnySet(any);
  }

  HWY_INLINE void LoadRow(const std::vector<int>& values, const uint8_t* cells, Sum* row) const {
    if (values.empty()) {
      for (int x = 0; x < cells_; x += kLanes) {
        const Sums states = Widened(cells + x);
        hn::StoreU(hn::IfThenElseZero(hn::Eq(states, Every(1)), states), kTag, row + x);
      }
    } else {
      for (int x = 0; x < cells_; ++x) row[x] = static_cast<Sum>(values[cells[x]]);
    }
  }

  // LoadRow and a running sum along the row, in one. It also adds the row above if `kAndDown`.
  template <bool kAndDown>
  static HWY_INLINE void LoadSummedRow(const uint8_t* cells, int length, Sum* row,
                                       ptrdiff_t stride) {
    Sum total = 0;
    for (int x = 0; x < length; x += kByteRun) {
      alignas(kByteRun) std::array<uint8_t, kByteRun> within_blocks;
      for (int i = 0; i < kByteRun; i += kByteLanes) {
        hn::Store(SummedWithinBlocks(IsOne(LoadBytes(cells + x + i))), kBytes, &within_blocks[i]);
      }
      LIFESCOPE_UNROLL(8)
      for (int i = 0; i < kByteRun; i += kLanes) {
        Sums sums = hn::Add(Widened(&within_blocks[i]), hn::Set(kTag, total));
        if constexpr (kAndDown) sums = hn::Add(sums, hn::LoadU(kTag, row - stride + x + i));
        hn::StoreU(sums, kTag, row + x + i);
        if ((i + kLanes) % kBlockBytes == 0) total += within_blocks[i + kLanes - 1];
      }
    }
  }

  HWY_INLINE void SumRow(Sum* row, RangeLogic::Offset direction) const {
    const int length = cells_ + 2 * kPadding;
    if (direction.y == 0) {
      for (int x = direction.x; x < length; ++x) row[x] += row[x - direction.x];
      return;
    }
    const Sum* earlier = row - direction.y * stride_ - direction.x;
    for (int x = 0; x < length; x += kLanes) {
      hn::StoreU(hn::Add(hn::LoadU(kTag, row + x), hn::LoadU(kTag, earlier + x)), kTag, row + x);
    }
  }

  void MakeSums(const RangeLogic& logic, ByteRows cells) {
    // As many sums as can be are made while each row is in the cache: those along the row, and the
    // first one downward. The commonest are even made as the row is loaded.
    const std::vector<RangeLogic::Offset>& directions = logic.directions;
    const bool along = logic.values.empty() && !directions.empty() && directions[0].IsAlongRow();
    const bool and_down = along && directions.size() > 1 && directions[1].IsDownColumn();
    size_t with_row = 0;
    while (with_row < directions.size() && directions[with_row++].y == 0) {
    }
    // An empty row then has the same sums as the one above, and can share them.
    const bool shares_rows =
        with_row == directions.size() && with_row > 0 && directions.back().IsDownColumn();

    Sum* row = sums_ + (kRowsAbove - 1) * stride_;
    for (int y = 0; y < rows_; ++y) {
      if (!shares_rows || !IsEmptyRow(cells.At(0, y))) {
        row += stride_;
        std::fill_n(row, kPadding, 0);
        if (and_down) {
          LoadSummedRow<true>(cells.At(0, y), cells_ + kPadding, row + kPadding, stride_);
        } else if (along) {
          LoadSummedRow<false>(cells.At(0, y), cells_ + kPadding, row + kPadding, stride_);
        } else {
          LoadRow(logic.values, cells.At(0, y), row + kPadding);
        }
        for (size_t i = size_t{along} + size_t{and_down}; i < with_row; ++i) {
          SumRow(row, directions[i]);
        }
      }
      starts_[y] = static_cast<uint32_t>(row - sums_);
    }
    for (size_t i = with_row; i < directions.size(); ++i) {
      for (int y = 0; y < rows_; ++y) SumRow(sums_ + starts_[y], directions[i]);
    }
  }

  const int reach_;
  const int cells_;
  const int rows_;
  const ptrdiff_t stride_;
  uint32_t* const starts_;  // Where each row is in `sums_`.
  Sum* const sums_;
};

// For `kPlain`, see RangeLogic::IsPlain.
template <typename Sum, bool kPlain>
class RangeStepper {
 public:
  RangeStepper(const RangeLogic& logic, const Patch& patch, void* memory)
      : logic_(logic),
        patch_(patch),
        table_(logic, patch, memory),
        birth_(logic.birth[size_t{patch.odd_generation}]),
        survival_(logic.survival[size_t{patch.odd_generation}]) {}

  void Step() const {
    for (int y = 0; y < patch_.height; ++y) kPlain ? StepPlainRow(y) : StepRow(y);
  }

 private:
  using Table = SumTable<Sum>;
  using Sums = typename Table::Sums;
  static constexpr typename Table::Tag kTag{};
  static constexpr int kLanes = Table::kLanes;
  // Of one run of cells.
  using Counts = std::array<Sums, kByteRun / kLanes>;

  static HWY_INLINE Sums Every(int64_t value) { return Table::Every(value); }

  static HWY_INLINE Sums Times(Sums a, Sums b) {
#if HWY_TARGET == HWY_SCALAR
    // Plain multiplication would go through int, and overflow.
    return Every(uint32_t{hn::GetLane(a)} * hn::GetLane(b));
#else
    return hn::Mul(a, b);
#endif
  }

  // All ones for each count that is in the span.
  static HWY_INLINE Sums InSpan(Sums counts, Sums least, Sums span) {
    const Sums excess = hn::Sub(counts, least);
    return hn::VecFromMask(kTag, hn::Eq(hn::Min(excess, span), excess));
  }

  // `lives` is the verdict on states 0 and 1.
  static HWY_INLINE void StoreNext(Sums states, Sums lives, Sums state_count, uint8_t* after) {
    const Sums next = Aged(kTag, states, hn::MaskFromVec(lives), state_count);
    const hn::Rebind<uint8_t, typename Table::Tag> narrow;
    hn::StoreU(hn::DemoteTo(narrow, hn::BitCast(hn::RebindToSigned<typename Table::Tag>(), next)),
               narrow, after);
  }

  HWY_INLINE const Sum* Tapped(const RangeLogic::Tap& tap, int y) const {
    return table_.Row(y + tap.offset.y) + tap.offset.x;
  }

  HWY_INLINE void StepPlainRow(int y) const {
    const std::array<const Sum*, 4> corners = {Tapped(logic_.taps[0], y), Tapped(logic_.taps[1], y),
                                               Tapped(logic_.taps[2], y),
                                               Tapped(logic_.taps[3], y)};
    const std::array<Sums, 2> least = {Every(birth_.spans[0].least),
                                       Every(survival_.spans[0].least)};
    const std::array<Sums, 2> span = {Every(birth_.spans[0].span), Every(survival_.spans[0].span)};
    const Sums state_count = Every(logic_.states);
    const uint8_t* before = patch_.before.At(0, y);
    uint8_t* after = patch_.after.At(0, y);
    for (int x = 0, width = patch_.width; x < width; x += kLanes) {
      const auto at = [&](int corner) HWY_ATTR { return hn::LoadU(kTag, corners[corner] + x); };
      const Sums counts = hn::Sub(hn::Add(at(0), at(3)), hn::Add(at(1), at(2)));
      const Sums states = Table::Widened(before + x);
      const auto dead = hn::Eq(states, Every(0));
      StoreNext(states,
                InSpan(counts, hn::IfThenElse(dead, least[0], least[1]),
                       hn::IfThenElse(dead, span[0], span[1])),
                state_count, after + x);
    }
  }

  HWY_INLINE Counts Count(const std::vector<RangeLogic::Tap>& taps, int x, int y) const {
    Counts counts;
    for (Sums& count : counts) count = Every(0);
    for (const RangeLogic::Tap& tap : taps) {
      const Sum* tapped = Tapped(tap, y) + x;
      const Sums weight = Every(tap.weight);
      for (size_t i = 0; i < counts.size(); ++i) {
        counts[i] = hn::Add(counts[i], Times(hn::LoadU(kTag, tapped + i * kLanes), weight));
      }
    }
    return counts;
  }

  HWY_INLINE void MixInOddCells(int x, int y, Counts& counts) const {
    const Counts odd_counts = Count(logic_.odd_taps, x, y);
    for (size_t i = 0; i < counts.size(); ++i) {
      const auto first = static_cast<Sum>(x + y + patch_.corner_parity + i * kLanes);
      counts[i] =
          hn::IfThenElse(hn::TestBit(hn::Iota(kTag, first), Every(1)), odd_counts[i], counts[i]);
    }
  }

  // All ones for each count that meets the condition.
  static HWY_INLINE Counts Meets(const RangeLogic::Condition& condition, const Counts& counts) {
    Counts met;
    for (Sums& lanes : met) lanes = Every(condition.inverted ? -1 : 0);
    for (const RangeLogic::Span& span : condition.spans) {
      for (size_t i = 0; i < counts.size(); ++i) {
        met[i] = hn::Xor(met[i], InSpan(counts[i], Every(span.least), Every(span.span)));
      }
    }
    return met;
  }

  HWY_INLINE void StepRow(int y) const {
    const Sums state_count = Every(logic_.states);
    for (int x = 0; x < patch_.width; x += kByteRun) {
      Counts counts = Count(logic_.taps, x, y);
      if (!logic_.odd_taps.empty()) MixInOddCells(x, y, counts);
      const Counts born = Meets(birth_, counts);
      const Counts survives = Meets(survival_, counts);
      for (size_t i = 0; i < counts.size(); ++i) {
        const Sums states = Table::Widened(patch_.before.At(x + i * kLanes, y));
        StoreNext(states, hn::IfThenElse(hn::Eq(states, Every(0)), born[i], survives[i]),
                  state_count, patch_.after.At(x + i * kLanes, y));
      }
    }
  }

  const RangeLogic& logic_;
  const Patch patch_;
  const Table table_;
  const RangeLogic::Condition& birth_;
  const RangeLogic::Condition& survival_;
};

template <typename Sum>
void StepRangeWith(const RangeLogic& logic, const Patch& patch, void* memory) {
  if (logic.IsPlain()) return RangeStepper<Sum, true>(logic, patch, memory).Step();
  RangeStepper<Sum, false>(logic, patch, memory).Step();
}

inline void StepRange(const RangeLogic& logic, const Patch& patch, void* sums) {
  (logic.wide ? StepRangeWith<uint32_t> : StepRangeWith<uint16_t>)(logic, patch, sums);
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
