#pragma once

#include <cstddef>
#include <cstdint>

#include "base/box.h"
#include "rules/block_rule.h"

namespace lifescope {

struct NearLogic;
struct RangeLogic;

// The vector code for rules that keep each cell in a byte.

// It takes cells this many at a time.
inline constexpr int kByteRun = 32;

// Cells in rows that are `stride` bytes apart.
template <typename Byte>
struct ByteRowsOf {
  Byte* At(int64_t x, int64_t y) const { return first + y * stride + x; }
  ByteRowsOf From(int64_t x, int64_t y) const { return {At(x, y), stride}; }

  Byte* first;
  ptrdiff_t stride;
};
using ByteRows = ByteRowsOf<uint8_t>;

// A rectangle of cells to advance by one generation. `before` must also have the cells around it,
// as far as the rule reaches. A kernel may read and write up to 2 * kByteRun bytes past the end of
// each row; what it reads there must be states of the rule, but changes nothing.
struct Patch {
  ByteRows before;
  ByteRows after;
  int width;
  int height;
  bool odd_generation;
  int corner_parity;  // Of the top-left cell, in the rule's Lattice.
};

struct CellSummary {
  int64_t population = 0;
  Box bounds;
};

struct ByteKernel {
  void (*step_near)(const NearLogic& logic, const Patch& patch);
  // `sums` has RangeLogic::SumBytes of room.
  void (*step_range)(const RangeLogic& logic, const Patch& patch, void* sums);
  void (*step_blocks)(const BlockRule& rule, const Patch& patch);
  // Copies the cells in `area`, and returns the bounds of those that this changed. It touches whole
  // runs, which start at multiples of kByteRun.
  Box (*overwrite)(ByteRows from, ByteRows to, const Box& area);
  // Of the cells that are not in state 0. `area` must hold all of those. It too reads whole runs.
  CellSummary (*summarise)(ByteRows cells, const Box& area);
};

}  // namespace lifescope
