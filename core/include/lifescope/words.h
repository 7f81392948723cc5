#pragma once

// The words for what analysis finds, shared by the viewer and the command line.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lifescope/analysis.h"

namespace lifescope {

enum class Lattice { kSquare, kHexagonal };

inline Lattice LatticeOf(const Rule& rule) {
  return rule.IsHexagonal() ? Lattice::kHexagonal : Lattice::kSquare;
}

std::string SpeedText(const Point& displacement, const BigInt& period,
                      Lattice lattice = Lattice::kSquare);
std::string HeadingText(const Point& displacement, Lattice lattice = Lattice::kSquare);
// As in "Glider going round the grid at c/4 diagonal", for a spaceship of the unbounded plane.
std::string GoingRoundText(const Identity& ship);
// As in "has period 2", for a finite grid that has settled.
std::string RepeatsText(int64_t period);
std::string_view KindText(Identity::Kind kind);
std::string_view KindText(Source::Kind kind);
std::string_view KindText(Sighting::Kind kind);
// As in "Gun, period 30: a glider heading south-east".
std::string Headline(const Source& source);
// As in "The search met its limit of time.", or nothing if it met none.
std::string LimitText(const Identity& identity);
std::string LimitText(SearchLimit limit);

// As in "Sir Robin: spaceship, (2,1)c/6 oblique, period 6".
std::string Headline(const Identity& identity);
// As in "Oscillator, period 4, 12 cells", for an object that has no apgcode to go by.
std::string ObjectText(const Identity& identity);
// A label and a value for each further figure that applies, the apgcode aside.
std::vector<std::pair<std::string, std::string>> Figures(const Identity& identity);

// What to call a periodic object in mid-sentence: "block", "Kok's galaxy", "period-30 oscillator".
std::string NounFor(const Identity& identity);
// The name, or else what the apgcode tells, as in "16-cell still life".
std::string ObjectTitle(const std::string& name, std::string_view apgcode);
// As in "a loaf" or "2 loaves".
std::string SoMany(size_t count, const std::string& noun);
// As in "a, b and c".
std::string Listed(const std::vector<std::string>& items);
std::string Capitalised(std::string text);

// As in "Settles at generation 1,103 into 25 objects".
std::string Headline(const Tally& census);

}  // namespace lifescope
