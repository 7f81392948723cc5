#pragma once

#include <cstdint>
#include <vector>

#include "lifescope/rule.h"

namespace lifescope {

// A rule's table, turned into logical operations that a kernel can apply to many cells at once. The
// gates form a binary decision diagram.
struct Circuit {
  enum class Kind {
    kLife,      // Has its own logic, and no gates.
    kCounting,  // Inputs 0 to 3 are the bits of the neighbour count, and 4 is the cell.
    kGeneral,   // Input i is bit i of the table's index.
  };

  // Values 0 and 1 are those constants; value 2 + i is the output of gate i.
  static constexpr int kConstants = 2;
  // A reduced decision diagram of nine inputs has at most 1+2+4+8+16+32+64+12+2 nodes.
  static constexpr int kMaxGates = 141;

  // Selects between two earlier values.
  struct Gate {
    uint8_t input;
    uint8_t if_clear;
    uint8_t if_set;

    friend bool operator==(const Gate&, const Gate&) = default;
  };

  // The fastest circuit for the table.
  static Circuit For(const Rule::Table& table);
  // The fastest that is made of gates, even for Life.
  static Circuit OfGates(const Rule::Table& table);

  Kind kind = Kind::kLife;
  std::vector<Gate> gates;
  uint8_t output = 0;
};

}  // namespace lifescope
