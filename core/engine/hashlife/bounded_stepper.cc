#include "engine/hashlife/bounded_stepper.h"

#include <algorithm>

#include "base/brent.h"
#include "base/status.h"
#include "rules/notation/rule_notation.h"

namespace lifescope {

std::unique_ptr<HashlifeStepper> HashlifeStepper::For(Engine& engine, const Snapshot& start,
                                                      StepSizer& sizer) {
  if (start.rule().grid().IsBounded())
    return std::make_unique<BoundedStepper>(engine, start, sizer);
  return std::make_unique<HashlifeStepper>(engine, start, sizer);
}

BoundedStepper::BoundedStepper(Engine& engine, const Snapshot& start, StepSizer& sizer)
    : HashlifeStepper(engine, start, sizer), rule_(start.rule()), landmark_(start) {}

BigInt BoundedStepper::GenerationsClearOfEdges() const {
  const Grid& grid = rule_.grid();
  const Rect bounds = last_captured().Bounds().value_or(Rect());
  BigInt gap = Grid::kMaxSide;
  if (grid.width != 0) {
    gap =
        std::min({gap, bounds.x - grid.left(), grid.left() + grid.width - bounds.x - bounds.width});
  }
  if (grid.height != 0) {
    gap =
        std::min({gap, bounds.y - grid.top(), grid.top() + grid.height - bounds.y - bounds.height});
  }
  return gap / rule_.range();
}

BigInt BoundedStepper::LongestLeap() const {
  const Grid& grid = rule_.grid();
  // Triangles in a copy that is an odd distance away would point the wrong way.
  const bool copies_differ = rule_.lattice().is_triangular() && (grid.width | grid.height) % 2 != 0;
  if (grid.kind != Grid::Kind::kTorus || copies_differ) {
    return std::max(GenerationsClearOfEdges(), BigInt(1));
  }
  // Copies that are not lined up with the tree's squares all differ, so a finite torus gains
  // nothing from more than one ring of them.
  return grid.IsFinite() ? std::min(grid.width, grid.height) / rule_.range()
                         : BigInt(1) << kMaxLevel;
}

absl::StatusOr<Snapshot> BoundedStepper::LeapAndCrop(const BigInt& generations,
                                                     const Interrupt& interrupt) {
  const Operations ops(engine(), interrupt);
  if (generations > GenerationsClearOfEdges()) {
    ASSIGN_OR_RETURN(Snapshot surrounded,
                     ops.Surround(last_captured(), generations * rule_.range()));
    pattern().Replace(std::move(surrounded));
  }
  RETURN_IF_ERROR(pattern().Leap(generations, interrupt));
  ASSIGN_OR_RETURN(const Snapshot uncropped, pattern().Capture(interrupt));
  return ops.ChangeRule(uncropped, rule_);
}

absl::Status BoundedStepper::LeapBy(const BigInt& generations, const Interrupt& interrupt) {
  const Snapshot before = last_captured();
  const absl::StatusOr<Snapshot> after = LeapAndCrop(generations, interrupt);
  pattern().Replace(after.value_or(before));
  return after.status();
}

absl::Status BoundedStepper::WatchForRecurrence(const Interrupt& interrupt) {
  const Snapshot& now = last_captured();
  const BigInt generations = now.generation() - landmark_.generation();
  if (generations > 0 && now.Population() == landmark_.Population() &&
      !IsOddPhase(rule_, generations)) {
    Point displacement =
        now.Bounds().value_or(Rect()).Corner() - landmark_.Bounds().value_or(Rect()).Corner();
    if (rule_.grid().width != 0) displacement.x = 0;
    if (rule_.grid().height != 0) displacement.y = 0;
    ASSIGN_OR_RETURN(const Snapshot moved,
                     Operations(engine(), interrupt).Shift(landmark_, displacement));
    if (moved.HasSameCells(now)) recurrence_ = {generations, displacement};
  }
  if (MovesLandmark(++steps_)) landmark_ = now;
  return absl::OkStatus();
}

absl::Status BoundedStepper::SkipRecurrences(const BigInt& count, const Interrupt& interrupt) {
  const auto& [generations, displacement] = *recurrence_;
  ASSIGN_OR_RETURN(const Snapshot moved,
                   Operations(engine(), interrupt)
                       .Shift(last_captured(), {displacement.x * count, displacement.y * count}));
  pattern().Replace(moved.WithGeneration(generation() + generations * count));
  return absl::OkStatus();
}

absl::Status BoundedStepper::Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) {
  if (last_captured().IsEmpty()) return HashlifeStepper::Step(most, pace, interrupt);
  if (!recurrence_ && most > 1) RETURN_IF_ERROR(WatchForRecurrence(interrupt));
  if (recurrence_ && most >= recurrence_->generations) {
    return SkipRecurrences(most / recurrence_->generations, interrupt);
  }
  const BigInt longest = BigInt(1) << (LongestLeap().BitWidth() - 1);
  return SizedStep(std::min(most, longest), pace, interrupt);
}

}  // namespace lifescope
