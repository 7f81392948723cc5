#pragma once

#include <array>
#include <cstdint>

#include "rules/rule_definition.h"

namespace lifescope {

// A rule that has a Rule::Table, in the form of the 16-byte tables that vector code can look up.
struct NearLogic {
  NearLogic(const RuleDefinition& definition, bool odd_generation);

  const RuleDefinition* rule;

  // Whether the verdict depends only on the cell and on the number of live cells among all nine.
  bool counts = true;
  // For each such number: all ones if the cell is to be alive.
  std::array<uint8_t, 16> if_dead{};
  std::array<uint8_t, 16> if_alive{};

  // Any table. Entry i has the verdicts for indices 8i to 8i + 7, lowest bit first.
  std::array<uint8_t, 64> verdicts{};
};

}  // namespace lifescope
