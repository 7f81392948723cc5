#pragma once

#include <array>
#include <cstdint>

namespace lifescope {

// What one pixel of a picture shows.
namespace shade {
inline constexpr uint8_t kBackground = 0;
// From here to kSolid: ever denser live cells.
inline constexpr uint8_t kSparsest = 1;
inline constexpr uint8_t kSolid = 240;
inline constexpr uint8_t kNewborn = 241;
// From here on for kTrailLength: cells that died ever longer ago.
inline constexpr uint8_t kFreshTrail = 242;
inline constexpr int kTrailLength = 8;
inline constexpr uint8_t kGridLine = 250;
inline constexpr uint8_t kTenthGridLine = 251;
}  // namespace shade

// 0xAARRGGBB.
using Colour = uint32_t;
// The colour of each shade.
using Palette = std::array<Colour, 256>;

Palette CellPalette(bool dark);

}  // namespace lifescope
