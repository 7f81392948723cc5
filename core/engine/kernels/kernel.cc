// Highway compiles this file once for each instruction set.

#include "engine/kernels/kernel.h"

#include "engine/kernels/highway_targets.h"
#include "store/leaf_ops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These must follow foreach_target.h.
#include "engine/kernels/leaf_kernel-inl.h"
#include "engine/kernels/square_kernel-inl.h"
#include "engine/kernels/tile_kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

void EvolveLeaves(const CircuitPair& circuits, const LeafQuad& leaves, int generations,
                  Leaf& centre) {
  if (circuits[0]->kind == Circuit::Kind::kLife)
    return bits::EvolveLifeLeaves(leaves, generations, centre);
  SquareRows rows = WideRows(leaves);
  bits::EvolveSquare(circuits, rows, generations);
  centre = CentreLeaf(rows);
}

}  // namespace

ByteKernel MakeByteKernel();  // In byte_kernel.cc.

Kernel MakeKernel(std::string_view name) {
  return {name,
          bits::kLanes,
          EvolveLeaves,
          bits::EvolveSquare,
          bits::StepTiles,
          bits::CountStrips,
          MakeByteKernel()};
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

std::vector<Kernel> AvailableKernels() {
  std::vector<Kernel> kernels;
#if HWY_ARCH_X86
  // hwy::SupportedTargets would bring in Highway's library, which takes 4 ms to load.
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  const auto add = [&](bool supported, std::string_view name, Kernel (*make)(std::string_view)) {
    if (supported && make != nullptr) kernels.push_back(make(name));
  };
  add(avx512, "avx512", HWY_CHOOSE_AVX3(MakeKernel));
  add(avx2, "avx2", HWY_CHOOSE_AVX2(MakeKernel));
  add(ssse3, "ssse3", HWY_CHOOSE_SSSE3(MakeKernel));
#endif
  kernels.push_back(HWY_STATIC_DISPATCH(MakeKernel)("portable"));
  return kernels;
}

}  // namespace lifescope
#endif
