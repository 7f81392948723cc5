#pragma once

#include <cstdint>
#include <span>

#include "lifescope/geometry.h"
#include "store/node.h"

namespace lifescope {

bool IsEmpty(const Leaf& leaf);
int CountCells(const Leaf& leaf);

// Row `y` of the 64 by 64 square that four leaves make.
inline uint64_t WideRow(const LeafQuad& leaves, int y) {
  const int west = y < kLeafSide ? kNw : kSw;
  return leaves[west]->rows[y % kLeafSide] | uint64_t{leaves[west + 1]->rows[y % kLeafSide]}
                                                 << kLeafSide;
}

// The columns, or the rows, of that square that are still exact after so many generations.
constexpr uint64_t ExactAfter(int generations) {
  return ~uint64_t{0} << generations & ~uint64_t{0} >> generations;
}

// All its rows.
inline SquareRows WideRows(const LeafQuad& leaves) {
  SquareRows rows;
  for (int half = 0; half < 2; ++half) {
    const Leaf& west = *leaves[2 * half];
    const Leaf& east = *leaves[2 * half + 1];
    for (int y = 0; y < kLeafSide; ++y) {
      rows[half * kLeafSide + y] = west.rows[y] | uint64_t{east.rows[y]} << kLeafSide;
    }
  }
  return rows;
}

// The leaf whose top-left cell is at (x, y) in that square. Both are from 0 to 32.
Leaf LeafWindow(const LeafQuad& leaves, int x, int y);

// The window at (16, 16), faster.
inline Leaf CentreLeaf(const LeafQuad& leaves) {
  constexpr int kHalf = kLeafSide / 2;
  Leaf centre;
  for (int y = 0; y < kHalf; ++y) {
    centre.rows[y] = leaves[kNw]->rows[y + kHalf] >> kHalf | leaves[kNe]->rows[y + kHalf] << kHalf;
    centre.rows[y + kHalf] = leaves[kSw]->rows[y] >> kHalf | leaves[kSe]->rows[y] << kHalf;
  }
  return centre;
}

inline Leaf CentreLeaf(const SquareRows& rows) {
  constexpr int kHalf = kLeafSide / 2;
  Leaf centre;
  for (int y = 0; y < kLeafSide; ++y)
    centre.rows[y] = static_cast<uint32_t>(rows[y + kHalf] >> kHalf);
  return centre;
}

// The leaf turned about its own centre.
Leaf TurnedLeaf(const Leaf& original, Symmetry symmetry);

}  // namespace lifescope
