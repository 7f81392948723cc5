#include "kernels/circuit.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "rules/notation/rule_notation.h"

namespace lifescope {
namespace {

// Adds the gates that decide `truth` by testing the inputs in `order`, and returns the value that
// holds the answer. `chosen` has the bits of the inputs that have been tested already.
uint8_t AddDecisions(const Rule::Table& truth, std::span<const uint8_t> order, size_t chosen,
                     std::vector<Circuit::Gate>& gates) {
  if (order.empty()) return uint8_t{truth[chosen]};
  const Circuit::Gate gate{
      order[0], AddDecisions(truth, order.subspan(1), chosen, gates),
      AddDecisions(truth, order.subspan(1), chosen | size_t{1} << order[0], gates)};
  if (gate.if_clear == gate.if_set) return gate.if_set;
  const auto index = std::ranges::find(gates, gate) - gates.begin();
  if (index == std::ssize(gates)) gates.push_back(gate);
  return static_cast<uint8_t>(Circuit::kConstants + index);
}

// The order of the inputs decides the size, so swap pairs of them while that helps.
Circuit SmallDiagram(Circuit::Kind kind, const Rule::Table& truth, size_t inputs) {
  std::vector<uint8_t> order(inputs);
  std::iota(order.begin(), order.end(), 0);
  const auto build = [&] {
    Circuit circuit{.kind = kind};
    circuit.output = AddDecisions(truth, order, 0, circuit.gates);
    return circuit;
  };
  Circuit best = build();
  for (size_t before = 0; std::exchange(before, best.gates.size()) != best.gates.size();) {
    for (size_t i = 0; i < inputs; ++i) {
      for (size_t j = 0; j < i; ++j) {
        std::swap(order[i], order[j]);
        if (Circuit tried = build(); tried.gates.size() < best.gates.size()) {
          best = std::move(tried);
        } else {
          std::swap(order[i], order[j]);
        }
      }
    }
  }
  return best;
}

size_t CountingIndex(size_t cells) {
  return static_cast<size_t>(std::popcount(cells & neighbour::kAll)) | (cells & neighbour::kCentre);
}

}  // namespace

Circuit Circuit::For(const Rule::Table& table) {
  return table == Rule().table() ? Circuit() : OfGates(table);
}

Circuit Circuit::OfGates(const Rule::Table& table) {
  Rule::Table by_count;
  for (size_t cells = 0; cells < table.size(); ++cells)
    by_count[CountingIndex(cells)] = table[cells];
  for (size_t cells = 0; cells < table.size(); ++cells) {
    if (by_count[CountingIndex(cells)] != table[cells])
      return SmallDiagram(Kind::kGeneral, table, 9);
  }
  // Counts of 9 to 15 never occur, so their entries are free to choose. Making them those of 1 to 7
  // means that the top bit of the count need only be tested to tell 8 from 0.
  for (size_t index = 0; index < 32; ++index) {
    if (index % 16 > 8) by_count[index] = by_count[index - 8];
  }
  return SmallDiagram(Kind::kCounting, by_count, 5);
}

}  // namespace lifescope
