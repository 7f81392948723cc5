#pragma once

#include <array>
#include <cstdint>

namespace lifescope {

// A strip is the least that the tile stepper computes at a time. It has a word for each row, whose
// bit x is the cell in column x. The top row comes first and the bottom row last; the order of the
// others is the kernel's.
inline constexpr int kStripWidth = 64;
inline constexpr int kStripHeight = 32;

// Changes are looked for only once in this many generations, a round.
inline constexpr int kRound = 4;

// The index of the first word of a strip, and those of its eight neighbours, in reading order.
using StripJob = std::array<uint32_t, 9>;
inline constexpr int kMiddleOfNine = 4;

// The columns in which a strip differs from the one that it overwrote.
struct StripChange {
  uint64_t in_top_rows;  // Those are kRound deep, as are the bottom ones.
  uint64_t in_any_row;
  uint64_t in_bottom_rows;
};

}  // namespace lifescope
