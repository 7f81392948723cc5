#pragma once

#include <array>
#include <cstdint>

namespace lifescope {

// A tile is a column of strips. A strip is the least that is computed at a time.
inline constexpr int kTileWidth = 64;
inline constexpr int kStripHeight = 32;
inline constexpr int kStripsInTile = 8;
inline constexpr int kTileHeight = kStripHeight * kStripsInTile;
// A set of a tile's strips has a bit for each, from the top down.
inline constexpr unsigned kAllStrips = (1U << kStripsInTile) - 1;

// Bit x of a word is the cell in column x. The top row comes first and the bottom row last; the
// order of the others is the kernel's.
using Strip = std::array<uint64_t, kStripHeight>;
struct alignas(64) TileBits {
  std::array<Strip, kStripsInTile> strips;
};
using StripCounts = std::array<uint16_t, kStripsInTile>;

// A tile and its eight neighbours in reading order.
using TileNeighbourhood = std::array<const TileBits*, 9>;

// The strips, of a tile and of its neighbours, that can see a change in that tile.
class Wakes {
 public:
  // The arguments have a bit for each column that changed: in any of the strip's rows, in its top
  // row and in its bottom row.
  static Wakes Of(int strip, uint64_t any_row, uint64_t top_row, uint64_t bottom_row) {
    const uint64_t rows =
        uint64_t{top_row != 0} + 2 * uint64_t{any_row != 0} + 4 * uint64_t{bottom_row != 0};
    const uint64_t columns = 1 | (any_row & 1) << kWest | any_row >> 63 << kEast;
    return Wakes(rows * columns << strip);
  }
  // The strips of a tile that are woken. `wakes_at(i)` gives the Wakes of its neighbourhood.
  template <typename WakesAt>
  static unsigned StripsWoken(WakesAt wakes_at) {
    const auto from_row = [&](int first) {
      return wakes_at(first).bits_ >> kEast | wakes_at(first + 1).bits_ |
             wakes_at(first + 2).bits_ >> kWest;
    };
    return static_cast<unsigned>((from_row(0) >> (kStripsInTile + 1) & 1) |
                                 (from_row(3) >> 1 & kAllStrips) |
                                 (from_row(6) & 1) << (kStripsInTile - 1));
  }

  Wakes() = default;
  Wakes& operator|=(Wakes other) {
    bits_ |= other.bits_;
    return *this;
  }
  friend bool operator==(Wakes, Wakes) = default;

  // Those in the tile itself. They include all that changed.
  unsigned own_strips() const { return static_cast<unsigned>(bits_ >> 1 & kAllStrips); }

 private:
  // There is a field for the tile's own column of strips, and one for the column on each side. Each
  // starts with the strip above the tile, and ends with the one below it.
  static constexpr int kWest = kStripsInTile + 2;
  static constexpr int kEast = 2 * kWest;

  explicit Wakes(uint64_t bits) : bits_(bits) {}

  uint64_t bits_ = 0;
};

// One generation of some strips of a tile. A change is a cell that differs from the one that it
// overwrites.
struct TileJob {
  const TileNeighbourhood* cells;
  TileBits* next;
  Wakes* wakes;     // The changes are added to this.
  unsigned strips;  // At least one.
};

}  // namespace lifescope
