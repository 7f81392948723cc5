#pragma once

#include <array>

#include "base/interrupt.h"
#include "lifescope/grid.h"
#include "lifescope/snapshot.h"
#include "rules/state_change.h"
#include "tree/algebra.h"
#include "tree/state_tree.h"
#include "tree/tree_builder.h"

namespace lifescope {

// The operations of algebra.h for patterns of many states, under the same terms.

// The planes of a pattern that is being edited. They may be of different levels.
using PlaneTrees = std::array<Tree, kMaxPlanes>;

PlaneTrees AdoptedPlanes(TreeBuilder& builder, const Snapshot& snapshot);
// `cells`, all in `state`.
PlaneTrees InOneState(Tree cells, int state);

// Replaces each plane that is not empty by what `change` makes of it.
template <typename Change>
PlaneTrees EachPlane(PlaneTrees planes, Change change) {
  for (Tree& plane : planes) {
    if (!plane.empty()) plane = change(plane);
  }
  return planes;
}

// The operation decides which cells are not in state 0. In a union, `b` decides the state of a cell
// that both have; in an intersection, `a` does.
PlaneTrees Combined(TreeBuilder& builder, const PlaneTrees& a, const PlaneTrees& b,
                    SetOperation operation);

// The pattern with `cells` put in `state`.
PlaneTrees Painted(TreeBuilder& builder, const PlaneTrees& planes, Tree cells, int state);

// The cells that are in `state`, or above `highest`. Neither may be 0.
Tree WhereStateIs(TreeBuilder& builder, const PlaneTrees& planes, int state);
Tree WhereStateExceeds(TreeBuilder& builder, const PlaneTrees& planes, int highest);

// The union under a rule with marks, where a mere mark does not replace a live cell.
PlaneTrees UnionWithMarks(TreeBuilder& builder, const PlaneTrees& a, const PlaneTrees& b);

PlaneTrees WithStatesChanged(TreeBuilder& builder, PlaneTrees planes, const StateChange& change);
// Drops the cells that are off the grid.
PlaneTrees CroppedTo(TreeBuilder& builder, const PlaneTrees& planes, const Grid& grid);

// A pattern on its grid, together with all that its cells see when they look up to `margin` cells
// past the edges. Running that on the unbounded plane, and cropping it, runs it on the grid. Only a
// torus may have a margin above 1.
PlaneTrees Surrounded(TreeBuilder& builder, const PlaneTrees& planes, const Grid& grid,
                      const BigInt& margin);

// Universe::Turn.
absl::StatusOr<Snapshot> TurnedPattern(const std::shared_ptr<NodeStore>& store,
                                       const Snapshot& from, Symmetry turn,
                                       const Interrupt& interrupt);

}  // namespace lifescope
