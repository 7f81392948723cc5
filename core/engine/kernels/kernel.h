#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/kernels/byte_kernel.h"
#include "engine/kernels/circuit.h"
#include "engine/kernels/strips.h"
#include "store/node.h"

namespace lifescope {

// The circuits for a generation and for the one after it. They differ only if the rule strobes.
using CircuitPair = std::array<const Circuit*, 2>;

// The arithmetic at the bottom of every stepper, compiled for one instruction set.
struct Kernel {
  // The place of row `y` in a strip.
  int WordOfRow(int y) const {
    const int vectors = kStripHeight >> std::countr_zero(static_cast<unsigned>(lanes));
    return (y & (vectors - 1)) * lanes + (y >> std::countr_zero(static_cast<unsigned>(vectors)));
  }

  std::string_view name;
  int lanes;
  // Sets `centre` to the middle of four leaves after 1 to 16 generations.
  void (*evolve_leaves)(const CircuitPair& circuits, const LeafQuad& leaves, int generations,
                        Leaf& centre);
  // Advances a square in place. Each generation leaves one more cell wrong along every edge.
  void (*evolve_square)(const CircuitPair& circuits, SquareRows& rows, int generations);
  // Computes the next generation of strips of `from`, into the same places in `to`. Both are
  // aligned to 64 bytes. `changes` is null, or gets an entry for each job.
  void (*step_strips)(const Circuit& circuit, std::span<const StripJob> jobs, const uint64_t* from,
                      uint64_t* to, StripChange* changes);
  // For each bit i of `strips`, sets `counts[i]` to the population of the ith strip from `words`
  // on.
  void (*count_strips)(const uint64_t* words, unsigned strips, uint16_t* counts);

  ByteKernel bytes;
};

// The kernels that this processor can run, fastest first. The last is "portable".
std::vector<Kernel> AvailableKernels();

}  // namespace lifescope
