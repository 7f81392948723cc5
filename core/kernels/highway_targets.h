#pragma once

// Every file that Highway compiles for each instruction set includes this first.

#include <hwy/detect_compiler_arch.h>

// The kernels keep vectors in arrays, which scalable vector types do not allow, and they gain
// nothing from the sets that refine AVX-512 or NEON. Later versions of Highway add such sets, each
// with a lower bit than the one that it refines, so they are left out by range.
#define HWY_DISABLED_TARGETS \
  ((HWY_AVX3 - 1) | HWY_SSE4 | (HWY_NEON - (2LL << HWY_HIGHEST_TARGET_BIT_X86)) | HWY_RVV)

#if HWY_ARCH_ARM_A64
// Otherwise there would be no portable kernel to check NEON against.
#define HWY_COMPILE_ALL_ATTAINABLE
// This turns off Highway's choice of target at run time, for which it would compile NEON with the
// cryptography extension. A Raspberry Pi lacks that.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
