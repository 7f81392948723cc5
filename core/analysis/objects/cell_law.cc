#include "analysis/objects/cell_law.h"

#include <algorithm>
#include <bit>

#include "rules/notation/rule_notation.h"
#include "rules/state_change.h"

namespace lifescope {
namespace {

// Cells around another go by the bits of an index of Rule::Table.
constexpr int kOwnBit = 4;

int ShiftOfNeighbour(int bit) { return 8 * (bit - int{bit > kOwnBit}); }

unsigned NeighboursOf(const RuleDefinition& rule) {
  if (!rule.table_rule) return rule.neighbours;
  return rule.table_rule->WithLookUp([]<typename LookUp>(const LookUp& /*look_up*/) {
    return LookUp::kNeighbours == 4 ? neighbour::kVonNeumann : neighbour::kAll;
  });
}

std::vector<CellLaw::Tap> TapsAt(unsigned neighbours) {
  std::vector<CellLaw::Tap> taps = {{0, 0, 0}};
  for (int bit = 0; bit < 9; ++bit) {
    if (bit == kOwnBit || (neighbours >> bit & 1) == 0) continue;
    taps.push_back({1 - bit % 3, 1 - bit / 3, uint64_t{1} << ShiftOfNeighbour(bit)});
  }
  return taps;
}

int NextByTable(const TableRule& rule, NearStates cells) {
  std::ranges::reverse(cells);  // Into reading order.
  return rule.WithLookUp([&](const auto& look_up) { return look_up.Next(&cells[kOwnBit], 3); });
}

}  // namespace

CellLaw::CellLaw(Rule rule, bool odd_generation)
    : rule_(std::move(rule)),
      definition_(RuleAccess::DefinitionOf(rule_).From(odd_generation)),
      odd_generation_(odd_generation),
      table_(definition_.SteppingTable(odd_generation)),
      blocks_(definition_.SteppingBlocks(odd_generation)) {
  if (definition_.range_rule) stepping_ = definition_.range_rule->SteppingFrom(odd_generation);
}

std::vector<CellLaw::Tap> CellLaw::TapsInBlocks() const {
  std::vector<Tap> taps;
  for (int parity = 0; parity < 4; ++parity) {
    const int own = PlaceInBlock(parity, odd_generation_);
    for (int seen = 0; seen < 4; ++seen)
      taps.push_back(
          {seen % 2 - own % 2, seen / 2 - own / 2, uint64_t{1} << (4 * own + seen), parity});
  }
  return taps;
}

std::vector<CellLaw::Tap> CellLaw::Taps() const {
  if (definition_.blocks) return TapsInBlocks();
  const RangeRule* wide = definition_.range_rule.get();
  if (wide == nullptr) return TapsAt(NeighboursOf(definition_));
  std::vector<Tap> taps;
  for (int dy = -wide->reach; dy <= wide->reach; ++dy) {
    for (int dx = -wide->reach; dx <= wide->reach; ++dx) {
      // A negative weight wraps round, and so does the sum.
      const auto weight = static_cast<uint64_t>(int64_t{wide->WeightAt(dx, dy)});
      if (weight == 0 && (dx != 0 || dy != 0)) continue;
      taps.push_back({dx, dy, weight, wide->flips_at_odd_cells ? 0 : kAnyParity});
      if (wide->flips_at_odd_cells) taps.push_back({dx, -dy, weight, 1});
    }
  }
  return taps;
}

std::vector<CellLaw::Tap> CellLaw::TouchingTaps() const {
  const Lattice lattice = rule_.lattice();
  std::vector<Tap> taps = {{0, 0, 0}};
  for (int parity = 0; parity < lattice.parities(); ++parity) {
    for (const auto [dx, dy] : lattice.Neighbours(/*points_up=*/parity == 1)) {
      const bool is_seen = definition_.range_rule || definition_.blocks ||
                           (NeighboursOf(definition_) >> (kOwnBit - dx - 3 * dy) & 1) != 0;
      if (is_seen) taps.push_back({dx, dy, 0, parity});
    }
  }
  return taps;
}

CellLaw::Signal CellLaw::SignalOf(const Tap& tap, int state) const {
  const RangeRule* wide = definition_.range_rule.get();
  const int64_t strength =
      wide != nullptr ? wide->state_weights[state] - wide->state_weights[0] : state;
  return {tap.weight * static_cast<uint64_t>(strength), tap.dx == 0 && tap.dy == 0 ? state : 0};
}

int CellLaw::NextByCount(const Signal& signal) const {
  if (signal.own_state > 1) return Aged(signal.own_state);
  const auto count = static_cast<int64_t>(signal.sum);
  const RangeRule::Condition& condition =
      signal.own_state == 0 ? stepping_.birth : stepping_.survival;
  const bool listed = std::ranges::any_of(condition.ranges, [&](const CountRange& range) {
    return range.least <= count && count <= range.greatest;
  });
  return listed != condition.inverted ? 1 : Aged(signal.own_state);
}

int CellLaw::operator()(const Signal& signal) const {
  if (definition_.range_rule) return NextByCount(signal);
  if (definition_.blocks) {
    const int own = std::countr_zero(signal.sum) / 4 % 4;
    return blocks_[signal.sum >> 4 * own] >> own & 1;
  }
  NearStates cells{};
  unsigned in_state_1 = 0;
  for (int bit = 0; bit < 9; ++bit) {
    cells[bit] = static_cast<uint8_t>(bit == kOwnBit ? signal.own_state
                                                     : signal.sum >> ShiftOfNeighbour(bit));
    in_state_1 |= unsigned{cells[bit] == 1} << bit;
  }
  if (definition_.table_rule) return NextByTable(*definition_.table_rule, cells);
  if (definition_.family > Rule::Family::kGenerations) return NextMarkedState(definition_, cells);
  return signal.own_state <= 1 && table_[in_state_1] ? 1 : Aged(signal.own_state);
}

}  // namespace lifescope
