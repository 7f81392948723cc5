#include <bit>
#include <initializer_list>

#include "rules/state_change.h"

namespace lifescope {
namespace {

// A set of states has bit s for state s.
constexpr uint32_t SetOf(std::initializer_list<int> states) {
  uint32_t set = 0;
  for (const int state : states) set |= 1U << state;
  return set;
}

constexpr bool Has(uint32_t set, int state) { return (set >> state & 1) != 0; }

constexpr uint32_t kOddStates = 0xAAAAAAAA;
constexpr int kMiddleCell = 4;

uint32_t NeighbouringStates(const RuleDefinition& rule, const NearStates& cells) {
  uint32_t states = 0;
  for (int bit = 0; bit < 9; ++bit) states |= (rule.neighbours >> bit & 1) << cells[bit];
  return states;
}

// What the base makes of the cell, if the states in `alive` are.
bool BaseVerdict(const RuleDefinition& rule, const NearStates& cells, uint32_t alive) {
  unsigned index = 0;
  for (int bit = 0; bit < 9; ++bit) index |= (alive >> cells[bit] & 1) << bit;
  return rule.table[index];
}

int AfterDeath(int state) {
  if (state == 5) return 4;
  return state <= 11 ? state + 1 : 0;
}

int AfterBirth(int state, uint32_t parents) {
  if (state == 4 || state == 8) return state - 1;
  if (state == 6) return state;
  const int highest = std::bit_width(parents) - 1;
  if (highest >= 9) {
    const uint32_t others = parents - (1U << highest);
    if (others == 0 || others == SetOf({highest >= 13 ? 3 : 7})) return highest;
  }
  return parents != 0 && (parents & SetOf({1, 3, 5, 9, 11})) == 0 ? 13 : 1;
}

// The even states from 14 on are labels, which vanish or cycle when they are touched.
int AfterStayingDead(int state, uint32_t around) {
  if (state == 14) return 0;
  if (state == 16 && (around & (kOddStates | SetOf({14}))) != 0) return 14;
  if (state == 24 && (around & (kOddStates | SetOf({14, 18}))) != 0) return 18;
  if (state == 18 && Has(around, 22)) return 22;
  if (state == 20 && Has(around, 18)) return 18;
  return state == 22 && Has(around, 20) ? 20 : state;
}

int NextInSuper(const RuleDefinition& rule, const NearStates& cells) {
  const int state = cells[kMiddleCell];
  const uint32_t around = NeighbouringStates(rule, cells);
  const bool at_boundary = Has(around, 6);
  if (at_boundary && (state == 7 || state == 8 || state >= 13)) return 0;
  const bool lives = BaseVerdict(rule, cells, kOddStates);
  if (state % 2 == 1) return lives && !at_boundary ? state : AfterDeath(state);
  return lives ? AfterBirth(state, around & kOddStates) : AfterStayingDead(state, around);
}

int NextInInvestigator(const RuleDefinition& rule, const NearStates& cells) {
  constexpr uint32_t kAlive = SetOf({1, 2, 4, 6, 8, 10, 12, 15, 16});
  const int state = cells[kMiddleCell];
  if (Has(SetOf({6, 10, 12, 19}), state)) return state + 1;
  if (Has(SetOf({7, 11, 13, 20}), state)) return state - 1;
  if (state > 1) return state;
  const uint32_t around = NeighbouringStates(rule, cells);
  if (state == 1) {
    return int{(around & SetOf({2, 3, 6, 7, 14, 16})) == 0 &&
               BaseVerdict(rule, cells, kAlive | SetOf({18, 20}))};
  }
  if ((around & SetOf({8, 9, 12, 13, 14})) != 0) return 1;
  if ((around & SetOf({15, 16})) != 0 && !Has(around, 1)) return 0;
  return int{BaseVerdict(rule, cells, kAlive | SetOf({17, 19}))};
}

}  // namespace

uint8_t NextMarkedState(const RuleDefinition& rule, const NearStates& cells) {
  return static_cast<uint8_t>(rule.family == Rule::Family::kInvestigator
                                  ? NextInInvestigator(rule, cells)
                                  : NextInSuper(rule, cells));
}

int LeastMeddlingState(Rule::Family family) {
  return family == Rule::Family::kInvestigator ? 2 : 6;
}

}  // namespace lifescope
