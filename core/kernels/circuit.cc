#include "kernels/circuit.h"

#include <algorithm>
#include <array>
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

// Tells how many gates AddDecisions would make for an order, in a tenth of its time. A search
// through rules spends most of its own here.
class DiagramSizer {
 public:
  DiagramSizer(const Rule::Table& truth, size_t inputs) : inputs_(inputs) {
    for (size_t index = 0; index < size(); ++index) leaves_[index] = truth[index];
    for (size_t value = 0; value < kValues; ++value) {
      gate_for_[value].fill(kNone);
      gate_for_[value][value] = value;
    }
  }

  // Exchanges two places in the order.
  void Swap(size_t later, size_t earlier) {
    const size_t high = size_t{1} << later;
    const size_t low = size_t{1} << earlier;
    for (size_t rest = 0; rest < size(); rest = ((rest | high | low) + 1) & ~(high | low))
      std::swap(leaves_[rest | high], leaves_[rest | low]);
  }

  size_t CountGates() {
    std::array<uint8_t, 512> values = leaves_;
    std::array<uint8_t*, kValues> made{};
    size_t next = Circuit::kConstants;
    for (size_t half = size() / 2; half > 0; half /= 2) {
      const size_t first = next;
      for (size_t i = 0; i < half; ++i) {
        uint8_t& gate = gate_for_[values[i]][values[half + i]];
        if (gate == kNone) {
          made[next] = &gate;
          gate = next++;
        }
        values[i] = gate;
      }
      for (size_t value = first; value < next; ++value) *made[value] = kNone;
    }
    return next - Circuit::kConstants;
  }

 private:
  static constexpr size_t kValues = Circuit::kConstants + Circuit::kMaxGates;
  static constexpr uint8_t kNone = 0xFF;

  size_t size() const { return size_t{1} << inputs_; }

  size_t inputs_;
  std::array<uint8_t, 512> leaves_{};  // Bit i of the index is the input that is tested ith.
  std::array<std::array<uint8_t, kValues>, kValues> gate_for_;  // Within one level.
};

// The order of the inputs decides the size, so swap pairs of them while that helps.
Circuit SmallDiagram(Circuit::Kind kind, const Rule::Table& truth, size_t inputs) {
  std::vector<uint8_t> order(inputs);
  std::iota(order.begin(), order.end(), 0);
  DiagramSizer sizer(truth, inputs);
  size_t fewest = sizer.CountGates();
  for (size_t before = 0; std::exchange(before, fewest) != fewest;) {
    for (size_t i = 0; i < inputs; ++i) {
      for (size_t j = 0; j < i; ++j) {
        sizer.Swap(i, j);
        if (const size_t gates = sizer.CountGates(); gates < fewest) {
          fewest = gates;
          std::swap(order[i], order[j]);
        } else {
          sizer.Swap(i, j);
        }
      }
    }
  }
  Circuit circuit{.kind = kind};
  circuit.output = AddDecisions(truth, order, 0, circuit.gates);
  return circuit;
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
