#include <algorithm>
#include <vector>

#include "rules/files/rule_file.h"
#include "rules/state_change.h"

namespace lifescope {
namespace {

constexpr int kCentreOfNine = 4;

int NextByNotation(const RuleDefinition& rule, NearStates rows) {
  std::ranges::reverse(rows);
  if (rule.family == Rule::Family::kHistory) return NextMarkedState(rule, rows);
  unsigned index = 0;
  for (int bit = 0; bit < 9; ++bit) index |= unsigned{rows[bit]} << bit;
  return int{rule.table[index]};
}

// Tries every state in the centre, among every arrangement of `neighbours`.
bool AgreeAmong(const std::vector<uint8_t>& neighbours, const TableRule& table,
                const RuleDefinition& built_in) {
  for (size_t number = 0;; ++number) {
    NearStates rows;
    size_t rest = number;
    for (int cell = 0; cell < 9; ++cell) {
      const size_t choices = cell == kCentreOfNine ? built_in.states : neighbours.size();
      rows[cell] = cell == kCentreOfNine ? rest % choices : neighbours[rest % choices];
      rest /= choices;
    }
    if (rest != 0) return true;
    const auto next = [&](const auto& look_up) { return look_up.Next(&rows[kCentreOfNine], 3); };
    if (table.WithLookUp(next) != NextByNotation(built_in, rows)) return false;
  }
}

}  // namespace

bool Restates(const RuleDefinition& filed, const RuleDefinition& built_in) {
  const bool has_marks = built_in.family == Rule::Family::kHistory;
  if ((!has_marks && built_in.family != Rule::Family::kTwoState) || built_in.table[0] ||
      filed.states != built_in.states || !filed.table_rule->HasTree())
    return false;
  // To its neighbours, a cell with a mere mark is only alive or dead.
  std::vector<uint8_t> neighbours = {0, 1};
  for (int state = 2; state < built_in.states; ++state) {
    if (state >= LeastMeddlingState(built_in.family)) {
      neighbours.push_back(state);
    } else if (filed.table_rule->tree.MayTellApart(filed.states, state, state % 2)) {
      return false;
    }
  }
  return AgreeAmong(neighbours, *filed.table_rule, built_in);
}

}  // namespace lifescope
