#include "rules/state_change.h"

#include <algorithm>
#include <bitset>
#include <set>

#include "rules/rule_definition.h"

namespace lifescope {
namespace {

// What the states above 1 stand for.
enum class HigherStates { kAnything, kDying, kMarks, kFixedCells };

HigherStates HigherStatesOf(const Rule& rule) {
  if (rule.HasMarks()) return HigherStates::kMarks;
  if (rule.family() == Rule::Family::kInvestigator) return HigherStates::kFixedCells;
  if (rule.family() == Rule::Family::kTable || rule.states() == 2) return HigherStates::kAnything;
  return HigherStates::kDying;
}

using StateSet = std::bitset<256>;

// What a cell in `state` can become. It is empty if its neighbours can tell it from state 0.
StateSet FuturesIfUnseen(const RuleTree& tree, int states, int state) {
  StateSet futures;
  if (tree.MayTellApart(states, state, 0)) return futures;
  if (!tree.centre_first) {
    for (size_t node = 0; node < tree.outcomes.size(); node += states)
      futures.set(tree.outcomes[node + state]);
    return futures;
  }
  std::set<uint32_t> nodes = {tree.branches[state]};
  for (int asked = 1; asked < tree.neighbours; ++asked) {
    for (const uint32_t node : std::exchange(nodes, {}))
      nodes.insert(&tree.branches[node], &tree.branches[node] + states);
  }
  for (const uint32_t node : nodes) {
    for (int last = 0; last < states; ++last) futures.set(tree.outcomes[node + last]);
  }
  return futures;
}

// The states of a table that act as those of Generations do: no neighbour sees them, and they are
// bound to end in state 0.
std::vector<int> DyingStatesAbove(const RuleDefinition& rule, int highest_kept) {
  if (!rule.table_rule || !rule.table_rule->HasTree() || highest_kept >= rule.states - 1) return {};
  std::vector<StateSet> futures(rule.states);
  for (int state = 2; state < rule.states; ++state)
    futures[state] = FuturesIfUnseen(rule.table_rule->tree, rule.states, state);
  std::vector<int> dying;
  for (StateSet before, doomed(1); std::exchange(before, doomed) != doomed;) {
    for (int state = 2; state < rule.states; ++state) {
      if (doomed[state] || futures[state].none() || (futures[state] & ~doomed).any()) continue;
      doomed.set(state);
      if (state > highest_kept) dying.push_back(state);
    }
  }
  return dying;
}

}  // namespace

StateChange StateChange::Between(const Rule& from, const Rule& to) {
  using enum HigherStates;
  const HigherStates before = HigherStatesOf(from);
  const HigherStates after = HigherStatesOf(to);
  // A table's states may well stand for dying cells or fixed ones.
  const bool keeps_numbers =
      before == after || before == kAnything || (after == kAnything && before != kMarks);
  StateChange change{.highest_kept = keeps_numbers ? to.states() - 1 : 1};
  if (before == kMarks) {
    change.alive = Alive::kOdd;
  } else if (before == kDying && to.family() == Rule::Family::kTable) {
    change.alive = Alive::kNone;
    const std::vector<int> still_dying = DyingStatesAbove(RuleAccess::DefinitionOf(to), 1);
    for (int state = 2; state < std::min(from.states(), to.states()); ++state) {
      if (std::ranges::count(still_dying, state) == 0) change.dying.push_back(state);
    }
  } else if (before != kAnything && change.highest_kept < from.states() - 1) {
    change.alive = Alive::kNone;
  } else {
    // In a rule with marks, a dying state could have the number of a live one.
    if (after != kAnything && after != kDying &&
        !DyingStatesAbove(RuleAccess::DefinitionOf(from), 1).empty()) {
      change.highest_kept = 1;
    }
    change.dying = DyingStatesAbove(RuleAccess::DefinitionOf(from), change.highest_kept);
  }
  return change;
}

}  // namespace lifescope
