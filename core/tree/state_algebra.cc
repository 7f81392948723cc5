#include "tree/state_algebra.h"

#include <algorithm>

#include "tree/access.h"

namespace lifescope {
PlaneTrees AdoptedPlanes(TreeBuilder& builder, const Snapshot& snapshot) {
  PlaneTrees planes;
  const StateTree tree = SnapshotAccess::StateTreeOf(snapshot);
  for (int i = 0; i < kMaxPlanes; ++i) {
    if (!tree.plane(i).empty()) {
      planes[i] = Adopted(builder, *SnapshotAccess::StoreOf(snapshot), tree.plane(i));
    }
  }
  return planes;
}

PlaneTrees InOneState(Tree cells, int state) {
  PlaneTrees planes;
  for (int i = 0; i < kMaxPlanes; ++i) {
    if ((PlaneBitsOf(state) >> i & 1) != 0) planes[i] = cells;
  }
  return planes;
}

PlaneTrees Combined(TreeBuilder& builder, const PlaneTrees& a, const PlaneTrees& b,
                    SetOperation operation) {
  using enum SetOperation;
  PlaneTrees result = {Combined(builder, a[0], b[0], operation)};
  for (int i = 1; i < kMaxPlanes; ++i) {
    if (a[i].empty() && b[i].empty()) continue;
    result[i] = Combined(builder, a[i], b[0], operation == kIntersection ? operation : kDifference);
    if (operation == kIntersection || operation == kDifference) continue;
    result[i] =
        Combined(builder, result[i], Combined(builder, b[i], result[0], kIntersection), kUnion);
  }
  return result;
}

PlaneTrees Painted(TreeBuilder& builder, const PlaneTrees& planes, Tree cells, int state) {
  return state == 0 ? Combined(builder, planes, {cells}, SetOperation::kDifference)
                    : Combined(builder, planes, InOneState(cells, state), SetOperation::kUnion);
}

Tree WhereStateIs(TreeBuilder& builder, const PlaneTrees& planes, int state) {
  Tree cells = planes[0];
  for (int i = 1; i < kMaxPlanes; ++i) {
    const bool set = (PlaneBitsOf(state) >> i & 1) != 0;
    cells = Combined(builder, cells, planes[i],
                     set ? SetOperation::kIntersection : SetOperation::kDifference);
  }
  return cells;
}

// Compares the states' bits from the lowest up.
Tree WhereStateExceeds(TreeBuilder& builder, const PlaneTrees& planes, int highest) {
  Tree above;
  for (int i = 1; i < kMaxPlanes; ++i) {
    const bool set = (PlaneBitsOf(highest) >> i & 1) != 0;
    above = Combined(builder, above, planes[i],
                     set ? SetOperation::kIntersection : SetOperation::kUnion);
  }
  return above;
}

PlaneTrees UnionWithMarks(TreeBuilder& builder, const PlaneTrees& a, const PlaneTrees& b) {
  using enum SetOperation;
  // Plane 1 has the even states.
  const Tree alive = Combined(builder, a[0], a[1], kDifference);
  const Tree overruled = Combined(builder, alive, b[1], kIntersection);
  return Combined(builder, a, Painted(builder, b, overruled, 0), kUnion);
}

PlaneTrees CroppedTo(TreeBuilder& builder, const PlaneTrees& planes, const Grid& grid) {
  if (!grid.IsBounded() || planes[0].empty()) return planes;
  const Point corner = TreeCorner(planes[0].level);
  const BigInt side = BigInt(1) << planes[0].level;
  const Tree inside = Solid(builder, grid.Clip({corner.x, corner.y, side, side}));
  return Combined(builder, planes, {inside}, SetOperation::kIntersection);
}

PlaneTrees WithStatesChanged(TreeBuilder& builder, PlaneTrees planes, const StateChange& change) {
  if (std::ranges::all_of(std::span(planes).subspan(1), &Tree::empty)) return planes;
  for (const int state : change.dying)
    planes = Painted(builder, planes, WhereStateIs(builder, planes, state), 0);
  const Tree lost = WhereStateExceeds(builder, planes, change.highest_kept);
  if (lost.empty()) return planes;
  if (change.alive == StateChange::Alive::kNone) return Painted(builder, planes, lost, 0);
  const PlaneTrees alive = Painted(builder, planes, lost, 1);
  if (change.alive != StateChange::Alive::kOdd) return alive;
  // Plane 1 has the even states.
  return Painted(builder, alive, Combined(builder, lost, planes[1], SetOperation::kIntersection),
                 0);
}

}  // namespace lifescope
