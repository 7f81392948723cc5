#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/byte_kernel.h"
#include "kernels/circuit.h"
#include "kernels/panes.h"
#include "kernels/strips.h"
#include "kernels/watches.h"
#include "store/node.h"

namespace lifescope {

// The circuits for a generation and for the one after it. They differ only if the rule has phases.
using CircuitPair = std::array<const Circuit*, 2>;

// The middle of four leaves over some generations, not counting the one that they start from.
struct LeafTrace {
  Leaf last;
  Leaf ever_alive;
  Leaf always_alive;
};

// The most squares that any kernel evolves at once.
inline constexpr size_t kSquaresAtOnce = 8;

// The arithmetic at the bottom of every stepper, compiled for one instruction set.
struct Kernel {
  std::string_view name;
  // Sets `centres` to the middle of each four leaves after 1 to 16 generations.
  void (*evolve_leaves)(const CircuitPair& circuits, std::span<const LeafQuad> squares,
                        int generations, Leaf* centres);
  // The same for one square and a rule of one phase, with what its marks need to know.
  void (*trace_leaves)(const Circuit& circuit, const LeafQuad& leaves, int generations,
                       LeafTrace& trace);
  // Advances a square in place. Each generation leaves one more cell wrong along every edge.
  void (*evolve_square)(const CircuitPair& circuits, SquareRows& rows, int generations);
  // Computes the next generation of strips of `from`, into the same places in `to`. `reaches` is
  // null, or gets an entry for each job. A change is a cell that differs from the one overwritten.
  void (*step_strips)(const Circuit& circuit, std::span<const StripJob> jobs, const StripWord* from,
                      StripWord* to, StripReach* reaches);
  StripRows (*read_strip)(const StripWord* strip);
  StripReach (*write_strip)(const StripRows& rows, StripWord* strip);
  // For each bit i of `strips`, sets `counts[i]` to the population of strip i of `words`.
  void (*count_strips)(const StripWord* words, unsigned strips, uint16_t* counts);

  void (*step_panes)(const PaneStep& step);

  // Fills `trace` with the generations after its first, until the watch trips. Returns the index at
  // which it did, or else the size. They are exact until one has had a cell at the square's edge.
  size_t (*run_watched)(const Watch& watch, std::span<SquareRows> trace);
  // `after` is `before` and the crowding of `cells`. `news` has the cells that gain by that, unless
  // they had more than two already. It writes neither the first row nor the last.
  void (*add_crowding)(const SquareRows& cells, const Crowding& before, Crowding& after,
                       SquareRows& news);

  ByteKernel bytes;
};

// The kernels that this processor can run, fastest first. The last is "portable".
std::vector<Kernel> AvailableKernels();

}  // namespace lifescope
