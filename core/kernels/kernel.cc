// Highway compiles this file once for each instruction set.

#include "kernels/kernel.h"

#include "base/compiler.h"
#include "kernels/highway_targets.h"
#include "store/leaf_ops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These must follow foreach_target.h.
#include "kernels/lane_kernel-inl.h"
#include "kernels/pane_kernel-inl.h"
#include "kernels/square_kernel-inl.h"
#include "kernels/tile_kernel-inl.h"
#include "kernels/watch_kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

void EvolveLeaves(const CircuitPair& circuits, std::span<const LeafQuad> squares, int generations,
                  Leaf* centres) {
  if (circuits[0]->kind == Circuit::Kind::kLife)
    return bits::EvolveLifeSquares(squares, generations, centres);
  for (const LeafQuad& leaves : squares) {
    SquareRows rows = WideRows(leaves);
    bits::EvolveSquare(circuits, rows, generations);
    *centres++ = CentreLeaf(rows);
  }
}

}  // namespace

ByteKernel MakeByteKernel();  // In byte_kernel.cc.

Kernel MakeKernel(std::string_view name) {
  return {name,
          EvolveLeaves,
          bits::TraceLeaves,
          bits::EvolveSquare,
          bits::StepStrips,
          bits::ReadStrip,
          bits::WriteStrip,
          bits::CountStrips,
          bits::StepPanes,
          bits::RunWatched,
          bits::AddCrowding,
          MakeByteKernel()};
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {
namespace {

// Highway's bits for the instruction sets that this processor has.
[[maybe_unused]] int64_t TargetsOfThisProcessor() {
#ifdef LIFESCOPE_PROCESSOR_HAS
  // hwy::SupportedTargets would bring in Highway's library, which takes 4 ms to load.
  const bool ssse3 = LIFESCOPE_PROCESSOR_HAS("ssse3");
  const bool avx2 = LIFESCOPE_PROCESSOR_HAS("avx2") && LIFESCOPE_PROCESSOR_HAS("bmi") &&
                    LIFESCOPE_PROCESSOR_HAS("bmi2") && LIFESCOPE_PROCESSOR_HAS("fma") &&
                    LIFESCOPE_PROCESSOR_HAS("aes") && LIFESCOPE_PROCESSOR_HAS("pclmul");
  const bool avx512 = avx2 && LIFESCOPE_PROCESSOR_HAS("avx512f") &&
                      LIFESCOPE_PROCESSOR_HAS("avx512vl") && LIFESCOPE_PROCESSOR_HAS("avx512dq") &&
                      LIFESCOPE_PROCESSOR_HAS("avx512bw");
  return (ssse3 ? HWY_SSSE3 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0);
#else
  return hwy::SupportedTargets();
#endif
}

}  // namespace

std::vector<Kernel> AvailableKernels() {
  std::vector<Kernel> kernels;
#if HWY_ARCH_X86
  const auto add = [&, present = TargetsOfThisProcessor()](int64_t target, std::string_view name,
                                                           Kernel (*make)(std::string_view)) {
    if ((present & target) != 0 && make != nullptr) kernels.push_back(make(name));
  };
  add(HWY_AVX3, "avx512", HWY_CHOOSE_AVX3(MakeKernel));
  add(HWY_AVX2, "avx2", HWY_CHOOSE_AVX2(MakeKernel));
  add(HWY_SSSE3, "ssse3", HWY_CHOOSE_SSSE3(MakeKernel));
#elif HWY_ARCH_ARM_A64
  // Every such processor has NEON, so it is the target that needs no check.
  kernels.push_back(HWY_STATIC_DISPATCH(MakeKernel)("neon"));
#endif
  kernels.push_back((HWY_CHOOSE_FALLBACK(MakeKernel))("portable"));
  return kernels;
}

}  // namespace lifescope
#endif
