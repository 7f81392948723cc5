#pragma once

#include <cstdint>

#include "kernels/strips.h"

namespace lifescope {

// A tile is a column of strips.
inline constexpr int kStripsInTile = 8;
inline constexpr int kTileWidth = kStripWidth;
inline constexpr int kTileHeight = kStripHeight * kStripsInTile;
// A set of a tile's strips has a bit for each, from the top down.
inline constexpr unsigned kAllStrips = (1U << kStripsInTile) - 1;

// The strips, of a tile and of its neighbours, that a change in that tile can reach in a round.
class Wakes {
 public:
  static Wakes Of(int strip, StripReach reach) {
    const auto column = [&](int x) { return uint64_t{reach} >> 3 * x & 7; };
    return Wakes((column(0) << kWest | column(1) | column(2) << kEast) << strip);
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

}  // namespace lifescope
