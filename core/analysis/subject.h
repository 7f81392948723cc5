#pragma once

#include "engine/operations.h"

namespace lifescope {

// Whether the rule has two states, looks only at a 3 by 3 square, and is on the unbounded plane.
bool IsClassic(const Rule& rule);
bool FillsEmptySpace(const Rule& rule);
// The cells on the unbounded plane, where they are, or one to the right if that keeps triangles
// pointing as they did. The rule must not fill empty space.
absl::StatusOr<Snapshot> WithoutGrid(const Operations& ops, const Snapshot& cells);

// A pattern in the form in which it is analysed: cropped to its grid, and without marks.
//
// The boundary cells of History and Super are more than marks, since they kill what they touch. A
// pattern that has any is put in a rule of its own, which knows only live cells and these walls.
class Subject {
 public:
  static absl::StatusOr<Subject> Of(const Operations& ops, const Snapshot& pattern);

  const Snapshot& cells() const { return cells_; }
  bool has_walls() const { return has_walls_; }
  // Whether there is nothing to analyse, now or later.
  bool IsEmpty() const { return empty_; }
  // Whether nothing is in the cells' way: there is neither an edge nor a wall.
  bool IsInTheOpen() const { return !has_walls_ && !own_rule_.grid().IsBounded(); }

  // The subject that cells belong to once the walls are taken away. It has no cells().
  Subject WithNoWalls() const;

  // Each of these takes some of cells(), from any generation.
  absl::StatusOr<Snapshot> WithoutWalls(const Operations& ops, const Snapshot& part) const;
  // The same cells with no walls, on the unbounded plane. The rule must not fill empty space.
  absl::StatusOr<Snapshot> InTheOpen(const Operations& ops, const Snapshot& part) const;
  // The same cells in the rule that the pattern came with.
  absl::StatusOr<Snapshot> InOwnRule(const Operations& ops, const Snapshot& part) const;

 private:
  Snapshot cells_;
  Rule own_rule_;
  bool has_walls_ = false;
  bool empty_ = false;
};

}  // namespace lifescope
