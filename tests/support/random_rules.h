#pragma once

// Seeded rules of every family, grids of every shape, and patterns that suit them.

#include <array>
#include <string>
#include <string_view>

#include "support/state_model.h"

namespace lifescope::testing {

enum class RuleKind {
  kTwoState,
  kWolfram,
  kGenerations,
  kHistory,
  kSuper,
  kInvestigator,
  kRange,      // Larger than Life and HROT, of range 1 to 7.
  kWideRange,  // The same, reaching further than a leaf or a tile.
  kTable,
  kTree,
  kVonNeumann,
  kAlternating,
  kMargolus,
};
inline constexpr std::array<std::string_view, 13> kRuleKindNames = {
    "TwoState",  "Wolfram", "Generations", "History",    "Super",       "Investigator", "Range",
    "WideRange", "Table",   "Tree",        "VonNeumann", "Alternating", "Margolus"};

// Successive values of `variant` go through the bases, neighbourhoods or symmetries of the kind.
RuleText RandomRule(Random& random, RuleKind kind, int variant);
// A table or a tree that brings empty space to life, and so needs a finite grid.
RuleText RandomRestlessRule(Random& random, RuleKind kind, int variant);
std::string RandomRangeRule(Random& random, int range, int variant);

enum class GridShape {
  kUnbounded,
  kPlane,
  kTorus,
  kShiftedTorus,
  kKleinBottle,
  kCrossSurface,
  kSphere,
  kCorridor,  // A plane with one infinite side.
  kTube,      // A torus with one.
};
inline constexpr int kGridShapes = 9;

// A suffix such as ":T30+5,20". With `may_be_vast`, a side is sometimes in the millions or more.
std::string RandomGrid(Random& random, GridShape shape, bool may_be_vast = true);

// Whether the rule takes only a plane or a torus.
bool NeedsPlainGrid(const RuleText& rule);
// The rule on that grid, or if it has blocks on the next larger one whose numbers are all even.
RuleText OnGrid(RuleText rule, const std::string& grid);

// A rectangle of random states below `states`, in which state 1 and a few others are common.
States RandomStates(Random& random, int width, int height, int states);
// A few patches of those, in the middle of the model's grid, or lying across its edges and corners.
States RandomPatches(Random& random, const StateModel& model);

// SeedCount, but a third of it under AddressSanitizer.
int CostlySeedCount(int usual);

template <typename T, size_t kSize>
T OneOf(Random& random, const std::array<T, kSize>& choices) {
  return choices[random.Between(0, kSize - 1)];
}

}  // namespace lifescope::testing
