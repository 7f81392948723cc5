#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lifescope/rule.h"
#include "rules/block_rule.h"
#include "rules/range_rule.h"
#include "rules/state_icons.h"
#include "rules/state_turns.h"
#include "rules/table_rule.h"

namespace lifescope {

// The way that a state points. The states of one group differ in nothing else.
struct StateAim {
  int group = 0;
  Lattice::Step heading = {};
  bool both_ways = false;
};

// How each state is shown. A list may be shorter than the number of states.
struct StateStyles {
  std::vector<uint32_t> colours;  // 0xFFRRGGBB, or 0 for the default.
  std::vector<std::string> names;
  std::vector<StateAim> aims = {};
  int usual_state = 1;
  // A rule has at most one of these.
  std::vector<Glyph> glyphs = {};
  std::vector<IconSheet> sheets = {};  // Smallest first.
};

// The inside of a Rule.
struct RuleDefinition {
  // Whether the two give the same next generation on the unbounded plane.
  bool StepsLike(const RuleDefinition& other) const;
  // What makes the generation after an odd one, or after an even one.
  const RuleDefinition& From(bool odd_generation) const {
    return odd_generation && second ? *second : *this;
  }
  // These step the cells that differ from the background, and so leave empty space empty.
  Rule::Table SteppingTable(bool odd_generation) const;
  BlockRule SteppingBlocks(bool odd_generation) const;
  // Whether cells come to life in empty space. Such a rule needs a finite grid.
  bool FillsEmptySpace() const { return table_rule && table_rule->FillsEmptySpace(); }
  // Of the parts that can be large.
  size_t MemoryBytes() const {
    return file_text.size() + (range_rule ? std::span(range_rule->weights).size_bytes() : 0) +
           (table_rule ? table_rule->MemoryBytes() : 0) + (second ? second->MemoryBytes() : 0);
  }

  Rule::Family family = Rule::Family::kTwoState;
  int states = 2;
  // The canonical spelling, without the grid and with it.
  std::string name;
  std::string canonical;
  Grid grid;
  Lattice::Kind lattice = Lattice::Kind::kSquare;
  bool strobes = false;

  // A family has one of these four.
  Rule::Table table;
  std::shared_ptr<const RangeRule> range_rule;
  std::shared_ptr<const TableRule> table_rule;
  std::optional<BlockRule> blocks;
  // Of an alternating rule. It has the same family, states, range and lattice, and no B0.
  std::shared_ptr<const RuleDefinition> second;

  // If there is a table: its spelling as a two-state rule, and the cells that it is defined on, as
  // bits of its index.
  std::string base_name;
  unsigned neighbours = 0;
  StateStyles styles;
  std::string file_text;
  bool file_is_users_own = false;  // See Rule::file_text.
  std::vector<std::string> warnings;
  std::shared_ptr<StateTurns> turns = std::make_shared<StateTurns>();
};

class RuleAccess {
 public:
  static const RuleDefinition& DefinitionOf(const Rule& rule) { return rule.definition(); }
  // Fills in `canonical` and `strobes`.
  static Rule Make(RuleDefinition definition);
  // Of a reversible rule: the one whose step from each phase undoes this one's from that phase.
  static Rule InverseOf(const Rule& rule);
};

}  // namespace lifescope
