#pragma once

#include <string>
#include <vector>

#include "kernels/kernel.h"

namespace lifescope {

struct TestedKernels {
  std::vector<Kernel> sound;
  std::vector<std::string> warnings;  // One for each kernel that was left out.
};

// Keeps the kernels that agree with the last one, the portable kernel, on a few sample squares.
// A processor that we have never run on must not be able to give wrong cells.
TestedKernels TestKernels(const std::vector<Kernel>& kernels);

// TestKernels of AvailableKernels, worked out once.
const TestedKernels& KernelsOfThisProcessor();

}  // namespace lifescope
