#pragma once

#include <cstdint>
#include <string>

#include "rules/rule_definition.h"

namespace lifescope {

// The colour of `state` when states 1 to `states` - 1 go evenly from `first` to `last`.
uint32_t Gradient(uint32_t first, uint32_t last, int state, int states);

// The rule's own style for a state, or else its family's.
uint32_t ColourOfState(const RuleDefinition& rule, int state);
std::string NameOfState(const RuleDefinition& rule, int state);
Glyph GlyphOfState(const RuleDefinition& rule, int state);

}  // namespace lifescope
