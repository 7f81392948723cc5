// Adapts a rule's colours to our background. Only lightness is changed, in the Oklab colour space,
// where that leaves the hue looking the same.

#include <algorithm>
#include <array>
#include <cmath>

#include "lifescope/rasterizer.h"

namespace lifescope {
namespace {

using Channels = std::array<double, 3>;  // Red, green and blue, in proportion to their light.

struct Oklab {
  double Chroma() const { return std::sqrt(a * a + b * b); }
  bool IsWithin(double distance, const Oklab& other) const {
    const auto square = [](double value) { return value * value; };
    return square(lightness - other.lightness) + square(a - other.a) + square(b - other.b) <
           square(distance);
  }

  double lightness;
  double a;
  double b;
};

// The matrices here and below are Björn Ottosson's definition of Oklab.
Oklab OklabOf(Colour colour) {
  const auto linear = [colour](int shift) {
    const double value = (colour >> shift & 0xFF) / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  const auto [r, g, b] = Channels{linear(16), linear(8), linear(0)};
  const double l = std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const double m = std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const double s = std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
          1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
          0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

Channels ChannelsOf(const Oklab& colour) {
  const auto cube = [](double value) { return value * value * value; };
  const double l = cube(colour.lightness + 0.3963377774 * colour.a + 0.2158037573 * colour.b);
  const double m = cube(colour.lightness - 0.1055613458 * colour.a - 0.0638541728 * colour.b);
  const double s = cube(colour.lightness - 0.0894841775 * colour.a - 1.2914855480 * colour.b);
  return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
          -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
          -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

Colour ColourOfOklab(const Oklab& colour) {
  Colour packed = 0xFF;
  for (const double channel : ChannelsOf(colour)) {
    const double value = std::clamp(channel, 0.0, 1.0);
    const double encoded =
        value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
    packed = packed << 8 | static_cast<Colour>(std::lround(encoded * 255));
  }
  return packed;
}

// The same hue at another lightness, and as vivid as a screen can show it there.
Oklab AtLightness(const Oklab& colour, double lightness) {
  const auto dulled = [&](double kept) {
    return Oklab{lightness, colour.a * kept, colour.b * kept};
  };
  const auto fits = [&](double kept) {
    const auto [least, most] = std::ranges::minmax(ChannelsOf(dulled(kept)));
    return least > -0.001 && most < 1.001;
  };
  if (fits(1)) return dulled(1);
  double kept = 0;
  for (int halvings = 1; halvings <= 6; ++halvings) {
    if (const double more = kept + std::ldexp(1, -halvings); fits(more)) kept = more;
  }
  return dulled(kept);
}

// Goes from 0 to 1 as `value` goes from `low` to `high`.
double Ramp(double low, double high, double value) {
  return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

bool IsDark(Colour colour) { return OklabOf(colour).lightness < 0.6; }

// The range of lightness that shows on a dark background, and on a light one.
constexpr double kDarkestOnDark = 0.33;
constexpr double kLightestOnLight = 0.88;

double LegibleLightness(const Oklab& own, bool made_for_dark, bool on_dark) {
  const double lightness = own.lightness;
  const double squeezed = on_dark ? lightness + kDarkestOnDark * (1 - Ramp(0, 0.4, lightness))
                                  : lightness - 0.2 * Ramp(0.62, 1, lightness);
  if (made_for_dark == on_dark) return squeezed;
  // A colour that stood out by its lightness alone, or was meant to recede, keeps that part only if
  // it is mirrored: white on black becomes black on white. A vivid one is known by its hue.
  const double mirrored = on_dark ? std::lerp(0.93, kDarkestOnDark, lightness)
                                  : std::lerp(kLightestOnLight, 0.24, Ramp(0.26, 1, lightness));
  const double vividness = Ramp(0.05, 0.13, own.Chroma()) * Ramp(0.33, 0.47, lightness);
  return std::lerp(mirrored, squeezed, vividness);
}

}  // namespace

Colour Colours::Legible(Colour own, const Rule& rule) const {
  const Oklab colour = OklabOf(own);
  return ColourOfOklab(
      AtLightness(colour, LegibleLightness(colour, IsDark(rule.StateColour(0)), IsDark(backdrop))));
}

std::vector<Colour> Colours::OfStates(const Rule& rule) const {
  if (rule.states() == 2) return {background, cell};
  const bool made_for_dark = IsDark(rule.StateColour(0));
  const bool on_dark = IsDark(backdrop);
  std::vector<Colour> colours = {background};
  std::vector<std::pair<Oklab, Oklab>> placed;  // As the rule has each state, and as it is shown.
  for (int state = 1; state < rule.states(); ++state) {
    const Oklab own = OklabOf(rule.StateColour(state));
    const double wanted = LegibleLightness(own, made_for_dark, on_dark);
    Oklab shown = AtLightness(own, wanted);
    // Colours that the rule keeps well apart must not come together.
    for (const double nudge : {0.0, -0.05, 0.05, -0.1, 0.1, -0.15, 0.15, -0.2, 0.2}) {
      const Oklab nudged =
          AtLightness(own, on_dark ? std::clamp(wanted + nudge, kDarkestOnDark, 1.0)
                                   : std::clamp(wanted + nudge, 0.0, kLightestOnLight));
      const bool clashes = std::ranges::any_of(placed, [&](const auto& other) {
        return nudged.IsWithin(0.04, other.second) && !own.IsWithin(0.1, other.first);
      });
      if (clashes) continue;
      shown = nudged;
      break;
    }
    placed.emplace_back(own, shown);
    colours.push_back(ColourOfOklab(shown));
  }
  return colours;
}

}  // namespace lifescope
