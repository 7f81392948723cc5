#include "base/numbers.h"
#include "lifescope/words.h"

namespace lifescope {

std::string TitleOf(const SoupTally::Entry& find) {
  using enum SoupTally::Category;
  const std::string figure = WithCommas(find.figure);
  switch (find.category) {
    case kLinearGrowth:
      return find.name.empty() ? "Linear growth, period " + figure : find.name;
    case kIrregularGrowth:
      if (find.apgcode == "zz_REPLICATOR") return "Growth like a replicator's";
      if (find.apgcode == "zz_LINEAR") return "Irregular linear growth";
      return find.apgcode == "zz_QUADRATIC" ? "Quadratic growth" : "Explosive growth";
    case kMethuselah:
      return "Lasts " + figure + "+ generations";
    case kDiehard:
      return "Dies after " + figure + "+ generations";
    case kMegasized:
      return "Leaves " + figure + "+ cells";
    default:
      return TitleOf(static_cast<const ObjectKind&>(find));
  }
}

std::string_view KindText(SoupTally::Category category) {
  return std::array{
      "still life",       "oscillator", "spaceship", "linear growth",
      "irregular growth", "methuselah", "diehard",   "megasized"}[static_cast<size_t>(category)];
}

}  // namespace lifescope
