#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lifescope/rule.h"
#include "rules/rule_definition.h"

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

// The states around a cell, by the bits of an index of Rule::Table. The cell's own is in the
// middle.
using NearStates = std::array<uint8_t, 9>;

// A cell's next state under a History, Super or Investigator rule.
uint8_t NextMarkedState(const RuleDefinition& rule, const NearStates& cells);

// The lowest state that does more to its neighbours than count as alive or dead. Where there is no
// such state, a cell's future follows from its own state and the base's verdict alone.
int LeastMeddlingState(Rule::Family family);

// That future, for the states of History below the least meddling one.
inline constexpr std::array<uint8_t, 16> kHistoryIfAlive = {1, 1, 1, 3, 3, 5};
inline constexpr std::array<uint8_t, 16> kHistoryIfDead = {0, 2, 2, 4, 4, 4};

}  // namespace lifescope
