#include "render/palette.h"

#include <cmath>

namespace lifescope {
namespace {

Colour Mix(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    mixed |=
        static_cast<Colour>(std::lround(std::lerp(from >> shift & 0xFF, to >> shift & 0xFF, share)))
        << shift;
  }
  return mixed;
}

}  // namespace

Palette CellPalette(bool dark) {
  // Even the sparsest pixel is plainly visible, so that a lone glider never vanishes.
  constexpr double kFaintest = 0.38;
  const Colour background = dark ? 0xFF0E131B : 0xFFFCFDFF;
  const Colour ink = dark ? 0xFFFFFFFF : 0xFF1A2B48;
  const Colour cell = dark ? 0xFF58A9FF : 0xFF1259D6;
  const Colour trail = dark ? 0xFF7C5CE0 : 0xFF9B7BEA;
  Palette palette{};
  palette.fill(background);
  for (int i = shade::kSparsest; i <= shade::kSolid; ++i) {
    palette[i] = Mix(background, cell, std::lerp(kFaintest, 1.0, (i - 1.0) / (shade::kSolid - 1)));
  }
  palette[shade::kNewborn] = dark ? 0xFF9CF0E4 : 0xFF0FB5B0;
  for (int age = 0; age < shade::kTrailLength; ++age) {
    palette[shade::kFreshTrail + age] = Mix(background, trail, 0.42 * std::pow(0.76, age));
  }
  palette[shade::kGridLine] = Mix(background, ink, 0.065);
  palette[shade::kTenthGridLine] = Mix(background, ink, 0.14);
  return palette;
}

}  // namespace lifescope
