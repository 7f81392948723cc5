#include "render/palette.h"

#include <cmath>

#include "render/state_ranking.h"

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

// `ink` is the colour of text on that background.
Colours Scheme(Colour background, Colour ink, Colour cell, Colour newborn, Colour trail) {
  // Even the sparsest pixel is plainly visible, so that a lone glider never vanishes.
  return {.background = background,
          .sparsest = Mix(background, cell, 0.38),
          .cell = cell,
          .newborn = newborn,
          .trail = Mix(background, trail, 0.42),
          .grid_line = Mix(background, ink, 0.065),
          .tenth_grid_line = Mix(background, ink, 0.14),
          .backdrop = background,
          .outside = Mix(background, ink, 0.1),
          .wall = Mix(background, ink, 0.55),
          .joins = {Mix(0xFFF0A020, ink, 0.1), Mix(0xFFB060E8, ink, 0.1)}};
}

void AddDensityShades(const Colours& colours, uint8_t brightest, Palette& palette) {
  for (int i = shade::kSparsest; i <= shade::kSolid; ++i) {
    palette[i] = i >= brightest ? colours.cell
                                : Mix(colours.sparsest, colours.cell, (i - 1.0) / (brightest - 1));
  }
  palette[shade::kNewborn] = colours.newborn;
  for (int age = 0; age < Look::kTrailLength; ++age) {
    palette[shade::kFreshTrail + age] = Mix(colours.background, colours.trail, std::pow(0.76, age));
  }
}

void AddStateShades(const Colours& colours, const Rule& rule, Palette& palette) {
  const std::vector<Colour> solid = colours.OfStates(rule);
  const int steps = shade::FaintnessCount(rule.states());
  for (int state = 1; state < rule.states(); ++state) {
    // Scenery fades where there is little of it, which shows its texture. Signals hardly do.
    const double greatest_fade = IsActiveState(rule, state) ? 0.25 : 0.55;
    for (int faintness = 0; faintness < steps; ++faintness) {
      palette[shade::OfState(state, faintness, rule.states())] =
          Mix(solid[state], colours.background, greatest_fade * faintness / steps);
    }
  }
}

}  // namespace

Colours Colours::Light() {
  return Scheme(0xFFFCFDFF, 0xFF1A2B48, 0xFF1259D6, 0xFF0FB5B0, 0xFF9B7BEA);
}
Colours Colours::Dark() {
  return Scheme(0xFF0E131B, 0xFFFFFFFF, 0xFF58A9FF, 0xFF9CF0E4, 0xFF7C5CE0);
}

Palette PaletteOf(const Colours& colours, const Rule& rule, uint8_t brightest) {
  Palette palette{};
  palette.fill(colours.background);
  rule.states() == 2 ? AddDensityShades(colours, brightest, palette)
                     : AddStateShades(colours, rule, palette);
  palette[shade::kOutside] = colours.outside;
  palette[shade::kWall] = colours.wall;
  palette[shade::kFirstJoin] = colours.joins[0];
  palette[shade::kSecondJoin] = colours.joins[1];
  palette[shade::kGridLine] = colours.grid_line;
  palette[shade::kTenthGridLine] = colours.tenth_grid_line;
  return palette;
}

Palette PaletteOfIcons(const Colours& colours, const Rule& rule, const IconSheet* sheet) {
  Palette palette = PaletteOf(colours, rule);
  const int steps = shade::CoverCount(rule.states());
  for (int state = 1; state < rule.states(); ++state) {
    const Colour solid = rule.states() == 2 ? colours.cell : palette[state];
    for (int faintness = 0; faintness < shade::FaintnessCount(rule.states()); ++faintness) {
      palette[shade::OfState(state, faintness, rule.states())] =
          faintness < steps ? Mix(solid, colours.background, 1.0 * faintness / steps) : solid;
    }
  }
  for (size_t i = 0; sheet != nullptr && !sheet->IsGrey() && i < sheet->colours.size(); ++i)
    palette[shade::kFirstOfSheet + i] = colours.Legible(sheet->colours[i], rule);
  return palette;
}

}  // namespace lifescope
