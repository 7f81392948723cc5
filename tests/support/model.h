#pragma once

// Life as a plain set of cells: too simple to be wrong, and the oracle for everything else.

#include <compare>
#include <cstdint>
#include <ostream>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "support/model_rule.h"

namespace lifescope::testing {

struct Cell {
  int64_t x;
  int64_t y;

  friend bool operator==(const Cell&, const Cell&) = default;
  friend bool operator<(const Cell& a, const Cell& b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
  friend std::ostream& operator<<(std::ostream& out, const Cell& cell) {
    return out << "(" << cell.x << "," << cell.y << ")";
  }
};
using Cells = std::set<Cell>;

struct Model {
  void Step(int64_t generations = 1);

  // Those that differ from the background.
  Cells cells;
  ModelRule rule;
  int64_t generation = 0;
};

Cells Shifted(const Cells& cells, int64_t dx, int64_t dy);

// One of the 8 rotations and reflections about (0, 0), numbered as Symmetry is.
Cells Turned(const Cells& cells, int symmetry);

// Rows of '.' and 'O' joined by '/', from the top-left of the bounding box.
std::string Picture(const Cells& cells);
Cells FromPicture(std::string_view picture);

// A seeded source of test inputs.
class Random {
 public:
  explicit Random(int seed) : bits_(seed) {}

  // From `low` to `high`, both included.
  int Between(int low, int high) { return low + static_cast<int>(bits_() % (high - low + 1)); }
  Cells Soup(int width, int height, int percent = 40);
  // A few small soups, spread around the origin.
  Cells Scatter();

  static constexpr int kRuleFamilies = 7;
  // Life, B/S, B0, Hensel, von Neumann, hexagonal or MAP.
  ModelRule RuleOfFamily(int family);
  ModelRule AnyModelRule() { return RuleOfFamily(Between(0, kRuleFamilies - 1)); }
  Rule AnyRule() { return AnyModelRule().product(); }

 private:
  std::string Counts(int least, int most, bool letters);

  std::mt19937_64 bits_;
};

}  // namespace lifescope::testing
