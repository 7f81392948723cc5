#include "engine/operations.h"

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"
#include "tree/grid_algebra.h"
#include "tree/run_plotter.h"
#include "tree/snapshot_access.h"
#include "tree/state_algebra.h"
#include "tree/tree_builder.h"
#include "tree/turning.h"

namespace lifescope {

namespace {

absl::Status CheckState(int state, int least) {
  if (state >= least && state <= 255) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the state must be from ", least, " to 255"));
}

}  // namespace

Operations Operations::Within(Seconds limit) const {
  Operations limited = *this;
  limited.interrupt_ = interrupt_.Within(limit);
  return limited;
}

absl::StatusOr<Snapshot> Operations::Advance(const Snapshot& from,
                                             const BigInt& generations) const {
  if (generations < 0) return absl::InvalidArgumentError("a pattern cannot run backward");
  AdaptiveStepper stepper(engine_, from);
  RETURN_IF_ERROR(stepper.RunTo(from.generation() + generations, interrupt_));
  return stepper.Capture(interrupt_);
}

template <typename Change>
absl::StatusOr<Snapshot> Operations::Edited(const Snapshot& from, Change change) const {
  RETURN_IF_ERROR(interrupt_.Check());
  TreeBuilder builder(engine_.store(), interrupt_);
  return builder.Finish(change(builder, AdoptedPlanes(builder, from)), from.rule(),
                        from.generation());
}

absl::StatusOr<Snapshot> Operations::Shift(const Snapshot& from, const Point& offset) const {
  return Edited(from, [&](TreeBuilder& builder, const PlaneTrees& planes) {
    return EachPlane(planes, [&](Tree plane) { return Shifted(builder, plane, offset); });
  });
}

absl::StatusOr<Snapshot> Operations::Turn(const Snapshot& from, Symmetry symmetry) const {
  return TurnedPattern(engine_.store(), from, symmetry, interrupt_);
}

absl::StatusOr<Snapshot> Operations::Combine(const Snapshot& a, const Snapshot& b,
                                             SetOperation operation) const {
  return Edited(a, [&](TreeBuilder& builder, const PlaneTrees& planes) {
    const PlaneTrees others = AdoptedPlanes(builder, b);
    return operation == SetOperation::kUnion && a.rule().HasMarks()
               ? UnionWithMarks(builder, planes, others)
               : Combined(builder, planes, others, operation);
  });
}

absl::StatusOr<Snapshot> Operations::Crop(const Snapshot& from, const Rect& rect) const {
  RETURN_IF_ERROR(interrupt_.Check());
  TreeBuilder builder(engine_.store(), interrupt_);
  const StateTree tree = SnapshotAccess::StateTreeOf(from);
  PlaneTrees planes;
  for (int i = 0; i < kMaxPlanes; ++i) {
    if (!tree.plane(i).empty())
      planes[i] = AdoptedPart(builder, *SnapshotAccess::StoreOf(from), tree.plane(i), rect);
  }
  return builder.Finish(planes, from.rule(), from.generation());
}

absl::StatusOr<Snapshot> Operations::Paint(const Snapshot& from, const Rect& rect,
                                           int state) const {
  RETURN_IF_ERROR(CheckState(state, 0));
  return Edited(from, [&](TreeBuilder& builder, const PlaneTrees& planes) {
    return Painted(builder, planes, Solid(builder, rect), state);
  });
}

absl::StatusOr<Snapshot> Operations::Paint(const Snapshot& from, std::span<const Point> cells,
                                           int state) const {
  RETURN_IF_ERROR(CheckState(state, 0));
  RunPlotter plotter(engine_.store(), interrupt_);
  for (const Point& cell : cells) plotter.PlotCell(cell);
  ASSIGN_OR_RETURN(const Snapshot plotted, plotter.Finish());
  return Edited(from, [&](TreeBuilder& builder, const PlaneTrees& planes) {
    return Painted(builder, planes, Adopted(builder, plotted), state);
  });
}

absl::StatusOr<Snapshot> Operations::CellsInState(const Snapshot& from, int state) const {
  RETURN_IF_ERROR(CheckState(state, 1));
  return Edited(from, [&](TreeBuilder& builder, const PlaneTrees& planes) {
    return InOneState(WhereStateIs(builder, planes, state), state);
  });
}

absl::StatusOr<Snapshot> Operations::Surround(const Snapshot& from, const BigInt& margin) const {
  return Edited(from, [&](TreeBuilder& builder, const PlaneTrees& planes) {
    return Surrounded(builder, planes, from.rule().grid(), margin);
  });
}

absl::StatusOr<Snapshot> Operations::ChangeRule(const Snapshot& from, const Rule& rule) const {
  return Edited(from.WithRule(rule), [&](TreeBuilder& builder, const PlaneTrees& planes) {
    return WithStatesChanged(builder, CroppedTo(builder, planes, rule.grid()),
                             StateChange::Between(from.rule(), rule));
  });
}

absl::StatusOr<Snapshot> Operations::MoveOntoGrid(const Snapshot& from, const Rule& rule) const {
  if (!rule.grid().IsBounded()) return from;
  ASSIGN_OR_RETURN(const Point shift, rule.ShiftOntoGrid(from.Bounds().value_or(Rect())));
  return shift == Point() ? from : Shift(from, shift);
}

}  // namespace lifescope
