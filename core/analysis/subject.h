#pragma once

#include "engine/operations.h"

namespace lifescope {

// Whether the rule has two states, looks only at a 3 by 3 square, and is on the unbounded plane.
bool IsClassic(const Rule& rule);
bool FillsEmptySpace(const Rule& rule);
// Whether cells do from one phase of the rule just what they do from the other, once they are moved
// by (1, 1). That is so for most Margolus rules.
bool PhasesDifferOnlyInPlace(const Rule& rule);
// The cells on the unbounded plane, where they are, or moved by Lattice::origin so that each keeps
// its parity. The rule must not fill empty space.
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

// A torus looks the same from everywhere, so a pattern can be slid round it, away from the edges.

// Whether the rule is on a torus with no shift, round which a pattern can be slid unharmed.
bool CanRoll(const Rule& rule);

// About `wanted`, but 0 along an infinite side, and even, so that cells keep their parity.
Point RollToward(const Grid& grid, const Point& wanted);

// Slides a pattern round its torus, by an offset from RollToward that is less than the grid.
absl::StatusOr<Snapshot> Rolled(const Operations& ops, const Snapshot& pattern,
                                const Point& offset);

// Some cells of the unbounded plane, each moved to the cell of the torus that it stands for.
absl::StatusOr<Snapshot> WrappedRound(const Operations& ops, const Snapshot& cells,
                                      const Grid& torus);

// Slides a pattern to the middle of its torus. If it spans less than half of that, it is then in
// one piece. A pattern that cannot be rolled stays as it is.
absl::StatusOr<Snapshot> CentredOnTorus(const Operations& ops, const Snapshot& pattern);

}  // namespace lifescope
