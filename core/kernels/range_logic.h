#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/rule_definition.h"

namespace lifescope {

// A Larger than Life rule, in a form whose cost for each cell does not grow with the area of the
// neighbourhood.
//
// In a table of running sums along a row, the sum of any stretch is the difference of two entries.
// With running sums down the columns as well, a whole square is four entries, or "taps". Likewise
// sums along both diagonals make a diamond eight taps, and so on for each straight-sided shape. The
// sums may overflow, since only their differences matter.
struct RangeLogic {
  struct Offset {
    bool IsAlongRow() const { return x == 1 && y == 0; }
    bool IsDownColumn() const { return x == 0 && y == 1; }

    int x;
    int y;
  };
  struct Tap {
    Offset offset;
    int32_t weight;
  };
  // The counts from `least` to `least` + `span`, modulo the size of a sum.
  struct Span {
    uint32_t least;
    uint32_t span;
  };
  struct Condition {
    std::vector<Span> spans;
    bool inverted = false;
  };

  // The table of sums has this many columns of zeros on each side of the cells, and rows above
  // them.
  static constexpr int kPadding = 8;

  explicit RangeLogic(const RuleDefinition& definition);

  // Whether there are just the four taps of a square, and one span each for birth and survival.
  // Most rules that people use are like that.
  bool IsPlain() const;

  // The table starts with a list of where each row of sums is. That has this many entries.
  static int RowSlots(int rows) { return (rows + kPadding + 15) / 16 * 16; }
  // The entries from one row of sums to the next, and the room for all of them, for a patch of at
  // most this size.
  ptrdiff_t SumStride(int width) const;
  size_t SumBytes(int width, int height) const;

  int reach;
  // How far outside the bounds of the live cells one can be born, which is often much less.
  int spread;
  int states;
  // What a cell in each state adds. It is empty if state 1 adds 1 and the others nothing.
  std::vector<int> values;
  // Each running sum adds to an entry the one that is this far before it. Those along rows are
  // first.
  std::vector<Offset> directions;
  // For even cells, and for odd ones if those differ.
  std::vector<Tap> taps;
  std::vector<Tap> odd_taps;
  // Whether sums need 32 bits rather than 16.
  bool wide;
  // From an even generation and from an odd one.
  std::array<Condition, 2> birth;
  std::array<Condition, 2> survival;
};

}  // namespace lifescope
