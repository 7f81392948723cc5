#include "rules/state_turns.h"

#include <algorithm>
#include <numeric>

#include "base/geometry.h"
#include "base/numbers.h"
#include "rules/rule_definition.h"

namespace lifescope {
namespace {

// What each state becomes.
using StateMap = std::vector<int>;
constexpr int kNotYetKnown = -1;

// Where a turn sends each cell of a 3 by 3 square, in reading order. The two that are no neighbours
// of a hexagon stay.
std::array<int, 9> PlacesAfter(const Lattice& lattice, Symmetry turn) {
  std::array<int, 9> places = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  for (const auto [x, y] : lattice.Neighbours()) {
    const Point to = lattice.Turned({x, y}, turn);
    places[4 + x + 3 * y] = Narrow<int>(to.x + to.y * 3 + 4);
  }
  return places;
}

bool KeepsTable(const Rule::Table& table, const std::array<int, 9>& places) {
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    unsigned turned = 0;
    for (int place = 0; place < 9; ++place)
      turned |= (cells >> (8 - place) & 1) << (8 - places[place]);
    if (table[cells] != table[turned]) return false;
  }
  return true;
}

bool KeepsBlocks(const BlockRule& rule, const Lattice& lattice, Symmetry turn) {
  const auto turned = [&](unsigned block) {
    unsigned image = 0;
    for (int place = 0; place < 4; ++place)
      image |= (block >> place & 1)
               << lattice.ParityOf(lattice.Turned({place % 2, place / 2}, turn));
    return image;
  };
  for (unsigned block = 0; block < rule.size(); ++block) {
    if (rule[turned(block)] != turned(rule[block])) return false;
  }
  return true;
}

bool KeepsWeights(const RangeRule& rule, const Lattice& lattice, Symmetry turn) {
  const auto weight = [&](const Point& cell, const Point& seen) {
    const auto [x, y] = seen - cell;
    if (std::max(x.Abs(), y.Abs()) > rule.reach) return 0;
    return rule.WeightAt(Narrow<int>(x), Narrow<int>(lattice.PointsUp(cell) ? -y : y));
  };
  // Triangles are of two kinds.
  for (int first = 0; first <= int{lattice.is_triangular()}; ++first) {
    const Point cell{first, 0};
    const Point image = lattice.Turned(cell, turn);
    for (int place = 0; place < rule.side() * rule.side(); ++place) {
      const Point seen{first + place % rule.side() - rule.reach, place / rule.side() - rule.reach};
      if (weight(cell, seen) != weight(image, lattice.Turned(seen, turn))) return false;
    }
  }
  return true;
}

StateMap ReaimedStates(const RuleDefinition& rule, Symmetry turn) {
  StateMap map(rule.states);
  std::iota(map.begin(), map.end(), 0);
  const std::vector<StateAim>& aims = rule.styles.aims;
  const int aimed = std::min(static_cast<int>(aims.size()), rule.states);
  for (int from = 0; from < aimed && rule.lattice == Lattice::Kind::kSquare; ++from) {
    const Lattice::Step wanted = Apply(turn, aims[from].heading);
    for (int to = 0; to < aimed; ++to) {
      const int along = wanted.x * aims[to].heading.x + wanted.y * aims[to].heading.y;
      if (aims[to].group == aims[from].group && (along > 0 || (along < 0 && aims[to].both_ways)))
        map[from] = to;
    }
  }
  return map;
}

// Looks for a way to rename a table's states, under which each turned neighbourhood has the renamed
// outcome. Its work is counted, so a rule that is too large for it is so everywhere.
class TurnSearch {
 public:
  TurnSearch(const RuleDefinition& rule, const std::array<int, 9>& places)
      : table_(*rule.table_rule), places_(places), likes_(table_.FirstLikeStates(rule.states)) {}

  // The first exact map that agrees with `map`.
  std::optional<StateMap> Complete(StateMap map) {
    for (StateMap before; std::exchange(before, map) != map;) {
      if (!Deduce(map)) return std::nullopt;
    }
    const size_t state = std::ranges::find(map, kNotYetKnown) - map.begin();
    if (state == map.size()) return map;
    for (size_t i = 0; i < map.size() && look_ups_left_ > 0; ++i) {
      StateMap guess = map;
      if (!Assign(guess, state, static_cast<int>((state + i) % map.size()))) continue;
      if (std::optional<StateMap> found = Complete(std::move(guess))) return found;
    }
    return std::nullopt;
  }

 private:
  static bool Assign(StateMap& map, size_t state, int image) {
    if (map[state] == kNotYetKnown && std::ranges::count(map, image) == 0) map[state] = image;
    return map[state] == image;
  }

  // The known states, less those that act in that place as an earlier one does, turned and not.
  std::vector<int> StatesToTry(const StateMap& map, int place) const {
    std::map<std::pair<int, int>, int> firsts;
    std::vector<int> states;
    for (int state = 0; state < std::ssize(map); ++state) {
      if (map[state] != kNotYetKnown &&
          firsts.try_emplace({likes_[place][state], likes_[places_[place]][map[state]]}).second)
        states.push_back(state);
    }
    return states;
  }

  // Tries every neighbourhood of known states, which fixes what each of their outcomes becomes.
  bool Deduce(StateMap& map) {
    std::array<std::vector<int>, 9> choices;
    double count = 1;
    for (int place = 0; place < 9; ++place) {
      choices[place] = StatesToTry(map, place);
      count *= static_cast<double>(choices[place].size());
    }
    if (count > look_ups_left_) look_ups_left_ = 0;
    look_ups_left_ -= 64.0 * static_cast<double>(map.size());
    std::array<size_t, 9> digits{};
    std::array<uint8_t, 9> cells{};
    std::array<uint8_t, 9> turned{};
    return table_.WithLookUp([&](const auto& look_up) {
      for (int changed = 8; --look_ups_left_ > 0;) {
        for (int place = 0; place <= changed; ++place) {
          cells[place] = choices[place][digits[place]];
          turned[places_[place]] = map[cells[place]];
        }
        if (!Assign(map, look_up.Next(&cells[4], 3), look_up.Next(&turned[4], 3))) return false;
        for (changed = 0; ++digits[changed] == choices[changed].size(); ++changed) {
          if (changed == 8) return true;
          digits[changed] = 0;
        }
      }
      return false;
    });
  }

  const TableRule& table_;
  const std::array<int, 9> places_;
  const std::array<std::vector<int>, 9> likes_;
  double look_ups_left_ = 1 << 24;
};

StateTurns::Turn FindStateTurn(const RuleDefinition& rule, Symmetry turn) {
  const Lattice lattice(rule.lattice);
  if (turn == Symmetry::kIdentity || !lattice.Has(turn))
    return {ReaimedStates(rule, Symmetry::kIdentity), lattice.Has(turn)};
  const StateMap likely = ReaimedStates(rule, turn);
  if (rule.blocks) return {likely, KeepsBlocks(*rule.blocks, lattice, turn)};
  if (rule.range_rule) return {likely, KeepsWeights(*rule.range_rule, lattice, turn)};
  const std::array<int, 9> places = PlacesAfter(lattice, turn);
  if (!rule.table_rule) return {likely, KeepsTable(rule.table, places)};
  TurnSearch search(rule, places);
  std::optional<StateMap> exact = search.Complete(likely);
  if (!exact && rule.styles.aims.empty()) {
    StateMap only_background(rule.states, kNotYetKnown);
    only_background[0] = 0;
    exact = search.Complete(only_background);
  }
  return {exact.value_or(likely), exact.has_value()};
}

}  // namespace

const StateTurns::Turn& StateTurns::Of(const RuleDefinition& rule, Symmetry turn) {
  const std::lock_guard lock(mutex_);
  if (!known_.contains(turn)) known_.emplace(turn, FindStateTurn(rule, turn));
  return known_.at(turn);
}

}  // namespace lifescope
