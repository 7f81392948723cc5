#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "lifescope/geometry.h"

namespace lifescope {

struct RuleDefinition;

// What each turn does to the states of one rule. For a table that takes a search, so it is worked
// out when it is first wanted. Any thread may ask.
class StateTurns {
 public:
  struct Turn {
    std::vector<int> states;  // What each becomes.
    bool is_exact;            // See Rule::HasSymmetry.
  };

  const Turn& Of(const RuleDefinition& rule, Symmetry turn);

 private:
  std::mutex mutex_;
  std::map<Symmetry, Turn> known_;
};

}  // namespace lifescope
