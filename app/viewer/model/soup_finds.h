#pragma once

#include <algorithm>
#include <vector>

#include "lifescope/soup_search.h"

namespace lifescope::viewer {

struct FindFilter {
  enum class Kind { kAll, kStillLifes, kOscillators, kSpaceships, kGrowth, kLongLived };
  friend bool operator==(const FindFilter&, const FindFilter&) = default;

  bool Admits(const SoupTally::Entry& find) const {
    using enum SoupTally::Category;
    const Kind own = find.category == kStillLife         ? Kind::kStillLifes
                     : find.category == kOscillator      ? Kind::kOscillators
                     : find.category == kSpaceship       ? Kind::kSpaceships
                     : find.category <= kIrregularGrowth ? Kind::kGrowth
                                                         : Kind::kLongLived;
    const BigInt own_period = find.is_object()                 ? find.motion.period
                              : find.category == kLinearGrowth ? BigInt(find.figure)
                                                               : 0;
    return (kind == Kind::kAll || kind == own) && (period == 0 || own_period == period) &&
           find.least_population >= least_cells;
  }

  Kind kind = Kind::kAll;
  int period = 0;  // Any, if it is 0.
  int least_cells = 0;
};

// The notable first. Those are the rare, but there is no end to rare still lifes, and hardly to
// rare oscillators of period 2, so each of those counts as if it were commoner. Of equals, the
// largest.
inline std::vector<const SoupTally::Entry*> NotableFinds(const SoupTally& tally,
                                                         const FindFilter& filter) {
  std::vector<const SoupTally::Entry*> finds;
  for (const SoupTally::Entry& find : tally.entries) {
    if (filter.Admits(find)) finds.push_back(&find);
  }
  std::ranges::stable_sort(finds, {}, [](const SoupTally::Entry* find) {
    const bool blinks =
        find->category == SoupTally::Category::kOscillator && find->motion.period == 2;
    const double weight = find->category == SoupTally::Category::kStillLife ? 2000
                          : blinks                                          ? 30
                                                                            : 1;
    return std::pair(static_cast<double>(find->count) * weight, -find->least_population.ToDouble());
  });
  return finds;
}

}  // namespace lifescope::viewer
