#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "lifescope/big_int.h"
#include "lifescope/geometry.h"
#include "lifescope/rule.h"

namespace lifescope {

// A pattern at one moment: its cells, its rule and its generation. "Live" means in any state but 0.
//
// A Snapshot never changes and is cheap to copy. Any thread may read it, also while the Universe
// that made it is at work, and it stays valid after that Universe is gone. For as long as it lives,
// its cells count against that Universe's memory budget.
class Snapshot {
 public:
  // No cells, Conway's Life, generation 0.
  Snapshot();

  const Rule& rule() const { return rule_; }
  const BigInt& generation() const { return generation_; }
  // Keeps every cell as it is. Universe::ChangeRule also makes the cells fit the rule.
  Snapshot WithRule(Rule rule) const;
  Snapshot WithGeneration(BigInt generation) const;

  bool IsEmpty() const { return cells_ == nullptr; }
  bool IsAlive(const Point& cell) const;
  int StateAt(const Point& cell) const;

  // These take time by the number of distinct parts of the pattern, not by its cells.
  BigInt Population() const;
  // Leaves out the cells that are only marks; see Rule::HasMarks.
  BigInt PopulationWithoutMarks() const;
  // The smallest rectangle around the live cells; none if there are none.
  std::optional<Rect> Bounds() const;
  // Compares the cells' states and places, and ignores rule and generation.
  bool HasSameCells(const Snapshot& other) const;
  // The same for any two that have the same cells. It may change from one release to the next.
  uint64_t HashOfCells() const;
  // About how much of the budget the cells would take if nothing else shared them. Counting stops
  // at `limit`, which is then the result.
  size_t MemoryBytes(size_t limit) const;

  // Calls `visit` for each live cell, in no particular order, until it returns false.
  void ForEachCell(const std::function<bool(const Point&)>& visit) const;
  // The same, with each cell's state.
  void ForEachState(const std::function<bool(const Point&, int)>& visit) const;

 private:
  friend class SnapshotAccess;
  struct Cells;

  std::shared_ptr<const Cells> cells_;
  Rule rule_;
  BigInt generation_;
};

}  // namespace lifescope
