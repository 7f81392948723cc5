#pragma once

#include <array>
#include <cstdint>

namespace lifescope {

// A strip is the least that the tile stepper computes at a time. It is stored as words that only
// the kernel can read. All are zero if it is empty.
inline constexpr int kStripWidth = 64;
inline constexpr int kStripHeight = 32;
using StripWord = uint32_t;
inline constexpr int kWordsInStrip = 2 * kStripHeight;

// A strip's cells in plain form. Bit x of a row is the cell in column x.
using StripRows = std::array<uint64_t, kStripHeight>;

// The index of the first word of a strip, and those of its eight neighbours, in reading order.
using StripJob = std::array<uint32_t, 9>;
inline constexpr int kMiddleOfNine = 4;

// Changes are looked for only once in this many generations, a round.
inline constexpr int kRound = 4;

// Which of those nine strips a change in the middle one can reach in a round. There are three bits,
// from the top down, for each column from west to east.
using StripReach = uint16_t;

}  // namespace lifescope
