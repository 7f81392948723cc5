// Runs any rule of two states, as a circuit of gates.
//
// kernel.cc includes this once for each instruction set, which is why the guard toggles.

#if defined(LIFESCOPE_GATE_EVALUATOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_GATE_EVALUATOR_INL_H
#undef LIFESCOPE_GATE_EVALUATOR_INL_H
#else
#define LIFESCOPE_GATE_EVALUATOR_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "base/compiler.h"
#include "kernels/bit_vectors-inl.h"
#include "kernels/circuit.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE::bits {

// The vectors that a GateEvaluator takes at a time.
inline constexpr int kGateVectors = 32 / kLanes;

// Its input: a run of vectors, in which the rows below those of one are kStride vectors later.
// There are that many more at each end. The three planes are the members of Sided.
template <int kStride>
class GateInput {
 public:
  // `i` is from -kStride on.
  HWY_INLINE void Set(int i, const Sided& rows) {
    planes_[0][i + kStride].Store(rows.west);
    planes_[1][i + kStride].Store(rows.cells);
    planes_[2][i + kStride].Store(rows.east);
  }

 private:
  friend class GateEvaluator;

  std::array<std::array<Lanes, kGateVectors + 2 * kStride>, 3> planes_;
};

// It takes few enough rows at a time that the values of all its gates stay in the L1 cache.
class GateEvaluator {
 public:
  using Values = std::array<Lanes, kGateVectors>;

  GateEvaluator() {
    for (Lanes& lanes : values_[0]) lanes.words.fill(0);
    for (Lanes& lanes : values_[1]) lanes.words.fill(~uint64_t{0});
  }

  // The next generation of the input, which lasts until the next call.
  template <int kStride>
  const Values& Run(const Circuit& circuit, const GateInput<kStride>& input) {
    std::array<const Lanes*, 9> inputs;
    if (circuit.kind == Circuit::Kind::kCounting) {
      CountNeighbours(input);
      inputs = {count_[0].data(), count_[1].data(), count_[2].data(), count_[3].data(),
                &input.planes_[1][kStride]};
    } else {
      for (int bit = 0; bit < 9; ++bit)
        inputs[bit] = &input.planes_[2 - bit % 3][(2 - bit / 3) * kStride];
    }
    Values* output = &values_[Circuit::kConstants];
    for (const Circuit::Gate gate : circuit.gates) {
      RunGate(inputs[gate.input], values_[gate.if_set], values_[gate.if_clear], *output++);
    }
    return values_[circuit.output];
  }

 private:
  static HWY_INLINE void RunGate(const Lanes* input, const Values& if_set, const Values& if_clear,
                                 Values& output) {
    LIFESCOPE_UNROLL(32)
    for (int i = 0; i < kGateVectors; ++i) {
      const Rows clear = if_clear[i].Load();
      const Rows differs = hn::Xor(clear, if_set[i].Load());
      output[i].Store(hn::Xor(clear, hn::And(differs, input[i].Load())));
    }
  }

  template <int kStride>
  void CountNeighbours(const GateInput<kStride>& input) {
    const auto& planes = input.planes_;
    const auto across = [&](int i) HWY_ATTR {
      return SumAcross({planes[0][i].Load(), planes[1][i].Load(), planes[2][i].Load()});
    };
    LIFESCOPE_UNROLL(8)
    for (int i = 0; i < kGateVectors; ++i) {
      const Sum above = across(i);
      const Sum beside = Add(planes[0][i + kStride].Load(), planes[2][i + kStride].Load());
      const Sum below = across(i + 2 * kStride);
      const Sum ones = Add(Add(above.ones, below.ones), beside.ones);
      const Sum twos = Add(Add(above.twos, below.twos), beside.twos);
      const Sum carried = Add(ones.twos, twos.ones);
      const Sum fours = Add(carried.twos, twos.twos);
      count_[0][i].Store(ones.ones);
      count_[1][i].Store(carried.ones);
      count_[2][i].Store(fours.ones);
      count_[3][i].Store(fours.twos);
    }
  }

  std::array<Values, 4> count_;
  std::array<Values, Circuit::kConstants + Circuit::kMaxGates> values_;
};

}  // namespace lifescope::HWY_NAMESPACE::bits
HWY_AFTER_NAMESPACE();

#endif
