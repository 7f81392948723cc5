#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/circuit.h"
#include "tree/node.h"

namespace lifescope {

inline constexpr int kTileLevel = kLeafLevel + 1;
inline constexpr int kTileSide = 1 << kTileLevel;

// Bit x of rows[y] is the cell at (x, y).
struct alignas(64) TileBits {
  std::array<uint64_t, kTileSide> rows;
};

// A tile and its eight neighbours in reading order.
using TileNeighbourhood = std::array<const TileBits*, 9>;

// Where a tile's new cells differ from the ones that they overwrote.
struct TileChange {
  uint64_t any_row;
  uint64_t top_row;
  uint64_t bottom_row;
};

// The circuits for a generation and for the one after it. They differ only if the rule strobes.
using CircuitPair = std::array<const Circuit*, 2>;

// The arithmetic at the bottom of both steppers, compiled for one instruction set.
struct Kernel {
  std::string_view name;
  // Sets `centre` to the middle of four leaves after 1 to 16 generations.
  void (*evolve_leaves)(const CircuitPair& circuits, const LeafQuad& leaves, int generations,
                        Leaf& centre);
  // Overwrites `next` with the middle tile after one generation.
  TileChange (*step_tile)(const Circuit& circuit, const TileNeighbourhood& tiles, TileBits& next);
  int (*count_tile)(const TileBits& tile);
};

// The kernels that this processor can run, fastest first. The last is "portable".
std::vector<Kernel> AvailableKernels();

}  // namespace lifescope
