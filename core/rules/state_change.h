#pragma once

#include <vector>

#include "lifescope/rule.h"

namespace lifescope {

// What a change of rule makes of each state. A state keeps its number only where that keeps its
// meaning. Any other becomes 1 if it was alive, and otherwise 0.
struct StateChange {
  enum class Alive { kNone, kOdd, kAllButDying };

  static StateChange Between(const Rule& from, const Rule& to);

  int highest_kept = 1;
  // Of the states above that.
  Alive alive = Alive::kAllButDying;
  std::vector<int> dying = {};
};

}  // namespace lifescope
