#pragma once

// Rules of two states in Hensel's notation, or Callahan's for hexagons, as sets of transitions.

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "lifescope/rule.h"

namespace lifescope {

// One arrangement of neighbours round a dead or a live cell, with all its turns.
struct IsotropicTransition {
  bool IsIn(const Rule& rule) const { return rule.table()[cells]; }

  std::string name;  // As in "B3a", or "S8" where the count has just one arrangement.
  bool is_survival;
  int count;
  unsigned cells;  // One of its indexes in Rule::Table.
};

// Births first, each in order of count and letter. It is empty unless the rule, or its base if it
// has marks, can be written in those notations.
std::span<const IsotropicTransition> TransitionsOf(const Rule& rule);

// The rule like `model`, with its marks and its grid, that has just the `chosen` ones of
// TransitionsOf(model). InvalidArgument if there is no such rule.
absl::StatusOr<Rule> WithTransitions(const Rule& model,
                                     const std::function<bool(const IsotropicTransition&)>& chosen);

// The rules that have every transition of `least`, and none that `greatest` lacks.
struct RuleRange {
  // There are 2 to the power of this many.
  int FreeTransitions() const;

  Rule least;
  Rule greatest;
};

// The rules under which each of the neighbourhoods that are `met` does just what it does under
// `rule`, for which TransitionsOf must not be empty.
absl::StatusOr<RuleRange> RangeThatAgrees(const Rule& rule, const Rule::Table& met);

}  // namespace lifescope
