#pragma once

#include "rules/rule_definition.h"

namespace lifescope {

// Whether a rule file does just what a two-state or History rule does, as Golly's Life.rule and
// LifeHistory.rule do. It is false for the other families.
bool Restates(const RuleDefinition& filed, const RuleDefinition& built_in);

}  // namespace lifescope
