#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "engine/operations.h"

namespace lifescope {

// A neighbourhood has a bit for each of nine cells, from the lowest on in reading order.
unsigned TurnedNeighbourhood(unsigned cells, Symmetry turn);

// A rule of two states and range 1 as tables, in whatever way it is written. Empty space stays
// empty in each, since a pattern holds only the cells that differ from the background.
class LocalLaw {
 public:
  // The next state for each neighbourhood.
  using Table = std::bitset<512>;

  // InvalidArgument, with the cause, for any other rule.
  static absl::StatusOr<LocalLaw> Of(const Operations& ops, const Rule& rule);
  // The same, unless the rule also has one table for all times and places of the unbounded plane.
  static absl::StatusOr<LocalLaw> OfUniform(const Operations& ops, const Rule& rule);

  const Table& table(int phase = 0, int parity = 0) const { return tables_[phase][parity]; }
  // The symmetries of the square about any cell that leave the rule as it is.
  std::vector<Symmetry> Turns() const;

 private:
  std::vector<std::vector<Table>> tables_;
};

// The live cells, in the plain rule and on their grid.
absl::StatusOr<Snapshot> PlainCellsOf(const Operations& ops, const Snapshot& pattern);

}  // namespace lifescope
