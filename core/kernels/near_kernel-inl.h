// The byte kernel for rules on the 3 by 3 neighbourhood.
//
// byte_kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_NEAR_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_NEAR_KERNEL_INL_H
#undef LIFESCOPE_NEAR_KERNEL_INL_H
#else
#define LIFESCOPE_NEAR_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "kernels/byte_vectors-inl.h"
#include "kernels/near_logic.h"
#include "rules/state_change.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

// What the states other than 0 and 1 are.
enum class HigherStates { kDying, kMarks, kInvestigator };

// Replaces `next`, for the cells of one vector, by what the rule gives in full.
inline HWY_NOINLINE void StepOneByOne(const RuleDefinition& rule, Bytes meddled, ByteRows cells,
                                      uint8_t* next) {
  std::array<uint8_t, kByteLanes> wanted;
  hn::StoreU(meddled, kBytes, wanted.data());
  for (int x = 0; x < kByteLanes; ++x) {
    if (wanted[x] == 0) continue;
    NearStates near;
    for (int bit = 0; bit < 9; ++bit) near[bit] = *cells.At(x + 1 - bit % 3, 1 - bit / 3);
    next[x] = NextMarkedState(rule, near);
  }
}

template <HigherStates kHigher, bool kCounts>
class NearStepper {
 public:
  HWY_INLINE explicit NearStepper(const NearLogic& logic)
      : rule_(*logic.rule),
        tables_{ByteTable(kCounts ? logic.if_dead.data() : logic.verdicts.data()),
                ByteTable(kCounts ? logic.if_alive.data() : &logic.verdicts[16]),
                ByteTable(&logic.verdicts[32]), ByteTable(&logic.verdicts[48])},
        state_count_(Splat(kHigher == HigherStates::kDying ? rule_.states : 2)),
        highest_plain_state_(Splat(LeastMeddlingState(rule_.family) - 1)) {}

  // Goes down one vector's width of columns, so that each row is read once for three.
  HWY_INLINE void StepColumns(ByteRows before, ByteRows after, int height) const {
    Row above = Read(before.At(0, -1));
    Row here = Read(before.At(0, 0));
    for (int y = 0; y < height; ++y) {
      const Row below = Read(before.At(0, y + 1));
      hn::StoreU(Next(here.states, Verdict(above, here, below)), kBytes, after.At(0, y));
      if constexpr (kHigher != HigherStates::kDying) {
        const Bytes meddled = hn::SaturatedSub(
            hn::Max(hn::Max(above.highest, below.highest), here.highest), highest_plain_state_);
        if (AnySet(meddled)) StepOneByOne(rule_, meddled, before.From(0, y), after.At(0, y));
      }
      above = here;
      here = below;
    }
  }

 private:
  struct Row {
    Bytes states;
    Bytes alive;  // 0 or 1.
    // Of each cell and the two beside it: how many are alive, or which, with the west as 4.
    Bytes three;
    Bytes highest;
  };

  static HWY_INLINE Bytes Alive(Bytes states) {
    if constexpr (kHigher == HigherStates::kMarks) return hn::And(states, Splat(1));
    return IsOne(states);
  }

  static HWY_INLINE Bytes Doubled(Bytes bytes) { return hn::Add(bytes, bytes); }

  static HWY_INLINE Row Read(const uint8_t* cells) {
    const Bytes west = LoadBytes(cells - 1);
    const Bytes states = LoadBytes(cells);
    const Bytes east = LoadBytes(cells + 1);
    const Bytes alive = Alive(states);
    const Bytes two =
        kCounts ? hn::Add(Alive(west), alive) : Doubled(hn::Add(Doubled(Alive(west)), alive));
    return {states, alive, hn::Add(two, Alive(east)), hn::Max(hn::Max(west, east), states)};
  }

  HWY_INLINE ByteMask Verdict(const Row& above, const Row& here, const Row& below) const {
    if constexpr (kCounts) {
      const Bytes count = hn::Add(hn::Add(above.three, below.three), here.three);
      return hn::MaskFromVec(
          hn::IfThenElse(hn::Eq(here.alive, Splat(0)), tables_[0][count], tables_[1][count]));
    }
    // The two western cells above choose a table, the next four cells a byte, and the rest a bit.
    static constexpr std::array<uint8_t, 16> kEightIfOdd = {0, 8, 0, 8, 0, 8, 0, 8};
    static constexpr std::array<uint8_t, 16> kBits = {1, 2, 4, 8, 16, 32, 64, 128};
    const Bytes index = hn::Add(ByteTable(kEightIfOdd.data())[above.three], here.three);
    const ByteMask north = hn::TestBit(above.three, Splat(2));
    const Bytes verdicts =
        hn::IfThenElse(hn::TestBit(above.three, Splat(4)),
                       hn::IfThenElse(north, tables_[3][index], tables_[2][index]),
                       hn::IfThenElse(north, tables_[1][index], tables_[0][index]));
    return hn::TestBit(verdicts, ByteTable(kBits.data())[below.three]);
  }

  HWY_INLINE Bytes Next(Bytes states, ByteMask lives) const {
    if constexpr (kHigher != HigherStates::kMarks) return Aged(kBytes, states, lives, state_count_);
    const Bytes index = hn::And(states, Splat(15));
    return hn::IfThenElse(lives, ByteTable(kHistoryIfAlive.data())[index],
                          ByteTable(kHistoryIfDead.data())[index]);
  }

  const RuleDefinition& rule_;
  const std::array<ByteTable, 4> tables_;
  const Bytes state_count_;
  const Bytes highest_plain_state_;
};

template <HigherStates kHigher, bool kCounts>
void StepNearAs(const NearLogic& logic, const Patch& patch) {
  const NearStepper<kHigher, kCounts> stepper(logic);
  for (int x = 0; x < patch.width; x += kByteLanes) {
    stepper.StepColumns(patch.before.From(x, 0), patch.after.From(x, 0), patch.height);
  }
}

template <HigherStates kHigher>
void StepNearWith(const NearLogic& logic, const Patch& patch) {
  (logic.counts ? StepNearAs<kHigher, true> : StepNearAs<kHigher, false>)(logic, patch);
}

inline void StepNear(const NearLogic& logic, const Patch& patch) {
  switch (logic.rule->family) {
    case Rule::Family::kHistory:
    case Rule::Family::kSuper:
      return StepNearWith<HigherStates::kMarks>(logic, patch);
    case Rule::Family::kInvestigator:
      return StepNearWith<HigherStates::kInvestigator>(logic, patch);
    default:
      return StepNearWith<HigherStates::kDying>(logic, patch);
  }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
