#pragma once

#include <array>
#include <cstdint>

namespace lifescope {

// A Margolus rule: what each block of 2 by 2 cells becomes. The cells of a block count 1, 2, 4 and
// 8 in reading order. From an odd generation, the blocks lie one cell further right and down.
using BlockRule = std::array<uint8_t, 16>;

inline constexpr uint8_t kFullBlock = 15;

// A cell's place in its block, from its parity in the Lattice.
inline int PlaceInBlock(int parity, bool odd_generation) {
  return odd_generation ? 3 - parity : parity;
}

}  // namespace lifescope
