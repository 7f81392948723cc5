#include "engine/operations.h"

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "board/board_trees.h"
#include "engine/choice/adaptive_stepper.h"
#include "engine/choice/tuning.h"
#include "rules/rule_definition.h"
#include "tree/access.h"
#include "tree/run_plotter.h"
#include "tree/state_algebra.h"
#include "tree/tree_builder.h"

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

Operations Operations::WithJumpsOf(double nodes) const {
  Operations limited = *this;
  limited.most_nodes_in_jump_ = static_cast<uint64_t>(std::min(nodes, 1e18));
  return limited;
}

absl::StatusOr<Snapshot> Operations::TryJump(const Snapshot& from, const BigInt& generations,
                                             uint64_t nodes, bool alone) const {
  constexpr uint64_t kNodesForStep = 256;  // Near the edge of a grid, steps are many and short.
  ThreadPool& pool = engine_.pool();
  const uint64_t ceiling = pool.work() + nodes;
  pool.Limit(ceiling, alone);
  const absl::Cleanup lift_limit = [&] { pool.Limit(); };
  StepSizer sizer(kMaxLevel);
  const std::unique_ptr<Stepper> stepper = HashlifeStepper::For(engine_, from, sizer);
  const BigInt target = from.generation() + generations;
  for (uint64_t steps = 1; stepper->generation() < target; ++steps) {
    RETURN_IF_ERROR(stepper->Step(target - stepper->generation(), Seconds::max(), interrupt_));
    if (pool.work() + steps * kNodesForStep > ceiling) return TooMuchWork();
  }
  return stepper->Capture(interrupt_);
}

// Whatever a jump finds memoised was computed since results were last forgotten. So if all the work
// since then is within the limit, that of a fresh start is too. Only otherwise must it be counted.
absl::StatusOr<Snapshot> Operations::Jump(const Snapshot& from, const BigInt& generations) const {
  // On a grid, steps also shrink, so a fresh start may compute a result more than once.
  const uint64_t sure = most_nodes_in_jump_ / (from.rule().grid().IsBounded() ? 4 : 1);
  if (engine_.work_remembered() > sure / 2) engine_.ForgetResults();
  absl::StatusOr<Snapshot> quick =
      TryJump(from, generations, sure - engine_.work_remembered(), false);
  if (!absl::IsAborted(quick.status())) return quick;
  engine_.ForgetResults();
  return TryJump(from, generations, most_nodes_in_jump_, /*alone=*/true);
}

absl::StatusOr<Snapshot> Operations::AdvanceOnBoard(const Snapshot& from,
                                                    const BigInt& generations) const {
  if (generations < tuning::kShortestRunOnBoard || generations > tuning::kLongestRunOnBoard)
    return from;
  Board* const board = engine_.BoardFor(from.rule());
  const std::optional<Point> origin = board != nullptr ? PutOnBoard(from, *board) : std::nullopt;
  if (!origin) return from;
  const int64_t first = board->generation();
  const int64_t last = first + Narrow(generations);
  while (board->generation() < last && board->population() < tuning::kMostCellsInRunOnBoard &&
         !board->IsFull()) {
    if ((board->generation() - first) % 64 == 0) RETURN_IF_ERROR(interrupt_.Check());
    board->Step(
        static_cast<int>(std::min<int64_t>(last - board->generation(), Board::kLongestStep)));
  }
  BoardCells cells;
  board->ListCells(cells);
  const Snapshot like = from.WithGeneration(from.generation() + (board->generation() - first));
  board->Clear();
  return PatternOfCells(engine_.store(), cells, *origin, like, interrupt_);
}

absl::StatusOr<Snapshot> Operations::Advance(const Snapshot& from,
                                             const BigInt& generations) const {
  if (generations < 0) {
    const Rule& rule = from.rule();
    if (!rule.IsReversible()) return absl::InvalidArgumentError("a pattern cannot run backward");
    // The first step to be undone started from the phase before.
    const Snapshot reversed = from.WithRule(RuleAccess::InverseOf(rule))
                                  .WithGeneration(1 - rule.PhaseAt(from.generation()));
    ASSIGN_OR_RETURN(const Snapshot earlier, Advance(reversed, -generations));
    return earlier.WithRule(rule).WithGeneration(from.generation() + generations);
  }
  ASSIGN_OR_RETURN(Snapshot begun, AdvanceOnBoard(from, generations));
  if (generations != 0 && begun.generation() == from.generation() + generations) return begun;
  AdaptiveStepper stepper(engine_, std::move(begun));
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
