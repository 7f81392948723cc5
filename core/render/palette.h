#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "lifescope/rasterizer.h"
#include "rules/state_icons.h"

namespace lifescope {

// What one pixel of a picture shows. The shades of cells fit in a byte.
using Shade = uint16_t;

namespace shade {
inline constexpr uint8_t kBackground = 0;

// Under a rule of two states. From kSparsest to kSolid: ever denser live cells.
inline constexpr uint8_t kSparsest = 1;
inline constexpr uint8_t kSolid = 240;
inline constexpr uint8_t kNewborn = 241;
// From here on for Look::kTrailLength: cells that died ever longer ago.
inline constexpr uint8_t kFreshTrail = 242;

// Under a rule of more states, each has this many shades, for blocks that are ever less full. If it
// can, that leaves room for the rest in a palette of 256 colours.
constexpr int FaintnessCount(int states) { return std::max(kSolid / (states - 1), 1); }
constexpr uint8_t OfState(int state, int faintness, int states) {
  return static_cast<uint8_t>(state + faintness * (states - 1));
}

inline constexpr Shade kGridLine = 256;
inline constexpr Shade kTenthGridLine = 257;
inline constexpr Shade kOutside = 258;
inline constexpr Shade kWall = 259;
inline constexpr Shade kFirstJoin = 260;
inline constexpr Shade kSecondJoin = 261;
// From here on: the colours of an IconSheet that is not grey.
inline constexpr Shade kFirstOfSheet = 262;
inline constexpr int kCount = kFirstOfSheet + IconSheet::kMostColours;

// Where icons show, no block is partly full, so the shades for that serve their soft edges.
constexpr int CoverCount(int states) { return std::min(FaintnessCount(states), 8); }
}  // namespace shade

// The colour of each shade.
using Palette = std::array<Colour, shade::kCount>;

// Under a rule of two states, densities from `brightest` up have the full colour of a cell.
Palette PaletteOf(const Colours& colours, const Rule& rule, uint8_t brightest = shade::kSolid);
// For a picture with icons, which come from `sheet` unless that is null.
Palette PaletteOfIcons(const Colours& colours, const Rule& rule, const IconSheet* sheet);

}  // namespace lifescope
