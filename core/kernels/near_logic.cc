#include "kernels/near_logic.h"

#include <bit>

#include "rules/notation/rule_notation.h"

namespace lifescope {

NearLogic::NearLogic(const RuleDefinition& definition, bool odd_generation) : rule(&definition) {
  const Rule::Table table = definition.SteppingTable(odd_generation);
  const auto by_count = [&](unsigned cells) -> uint8_t& {
    return ((cells & neighbour::kCentre) != 0 ? if_alive : if_dead)[std::popcount(cells)];
  };
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    if (!table[cells]) continue;
    verdicts[cells / 8] |= 1U << cells % 8;
    by_count(cells) = 0xFF;
  }
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    counts = counts && table[cells] == (by_count(cells) != 0);
  }
}

}  // namespace lifescope
