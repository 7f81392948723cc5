#include <algorithm>
#include <optional>

#include "base/brent.h"
#include "base/status.h"
#include "engine/hashlife/hashlife_stepper.h"
#include "engine/operations.h"

namespace lifescope {
namespace {

// Hashlife on a bounded grid. The recursion knows nothing of edges, so each step lays copies around
// the grid of whatever its cells can see there, runs that on the unbounded plane, and crops it.
//
// On a torus that holds for a step of any length. On other grids it holds for one generation, or
// for as long as the pattern cannot reach an edge.
class BoundedStepper : public HashlifeStepper {
 public:
  BoundedStepper(Engine& engine, const Snapshot& start, StepSizer& sizer)
      : HashlifeStepper(engine, start, sizer), rule_(start.rule()), landmark_(start) {}

  absl::Status Step(const BigInt& most, Seconds pace, const Interrupt& interrupt) override {
    if (last_captured().IsEmpty()) return HashlifeStepper::Step(most, pace, interrupt);
    if (!recurrence_ && most > 1) RETURN_IF_ERROR(WatchForRecurrence(interrupt));
    if (recurrence_ && most >= recurrence_->generations) {
      return SkipRecurrences(most / recurrence_->generations, interrupt);
    }
    const BigInt longest = BigInt(1) << (LongestLeap().BitWidth() - 1);
    return SizedStep(std::min(most, longest), pace, interrupt);
  }

 private:
  // The pattern is the same after `generations`, but moved along the grid's infinite side.
  struct Recurrence {
    BigInt generations;
    Point displacement;
  };

  absl::Status LeapBy(const BigInt& generations, const Interrupt& interrupt) override {
    const Snapshot before = last_captured();
    const absl::StatusOr<Snapshot> after = LeapAndCrop(generations, interrupt);
    pattern().Replace(after.value_or(before));
    return after.status();
  }

  // Leaves the copies in pattern().
  absl::StatusOr<Snapshot> LeapAndCrop(const BigInt& generations, const Interrupt& interrupt) {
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

  BigInt GenerationsClearOfEdges() const {
    const Grid& grid = rule_.grid();
    const Rect bounds = last_captured().Bounds().value_or(Rect());
    BigInt gap = Grid::kMaxSide;
    if (grid.width != 0) {
      gap = std::min(
          {gap, bounds.x - grid.left(), grid.left() + grid.width - bounds.x - bounds.width});
    }
    if (grid.height != 0) {
      gap = std::min(
          {gap, bounds.y - grid.top(), grid.top() + grid.height - bounds.y - bounds.height});
    }
    return gap / rule_.range();
  }

  BigInt LongestLeap() const {
    const Grid& grid = rule_.grid();
    // Triangles in a copy that is an odd distance away would point the wrong way.
    const bool copies_differ =
        rule_.lattice().is_triangular() && (grid.width | grid.height) % 2 != 0;
    if (grid.kind != Grid::Kind::kTorus || copies_differ) {
      return std::max(GenerationsClearOfEdges(), BigInt(1));
    }
    // Copies that are not lined up with the tree's squares all differ, so a finite torus gains
    // nothing from more than one ring of them.
    return grid.IsFinite() ? std::min(grid.width, grid.height) / rule_.range()
                           : BigInt(1) << kMaxLevel;
  }

  absl::Status WatchForRecurrence(const Interrupt& interrupt) {
    const Snapshot& now = last_captured();
    const BigInt generations = now.generation() - landmark_.generation();
    if (generations > 0 && now.Population() == landmark_.Population() &&
        rule_.PhaseAt(generations) == 0) {
      Point displacement =
          now.Bounds().value_or(Rect()).Corner() - landmark_.Bounds().value_or(Rect()).Corner();
      if (rule_.grid().width != 0) displacement.x = 0;
      if (rule_.grid().height != 0) displacement.y = 0;
      ASSIGN_OR_RETURN(const Snapshot moved,
                       Operations(engine(), interrupt).Shift(landmark_, displacement));
      if (moved.HasSameCells(now) && rule_.lattice().AllowsShift(displacement))
        recurrence_ = {generations, displacement};
    }
    if (MovesLandmark(++steps_)) landmark_ = now;
    return absl::OkStatus();
  }

  absl::Status SkipRecurrences(const BigInt& count, const Interrupt& interrupt) {
    const auto& [generations, displacement] = *recurrence_;
    ASSIGN_OR_RETURN(const Snapshot moved,
                     Operations(engine(), interrupt)
                         .Shift(last_captured(), {displacement.x * count, displacement.y * count}));
    pattern().Replace(moved.WithGeneration(generation() + generations * count));
    return absl::OkStatus();
  }

  const Rule rule_;
  Snapshot landmark_;
  uint64_t steps_ = 0;
  std::optional<Recurrence> recurrence_;
};

}  // namespace

std::unique_ptr<HashlifeStepper> HashlifeStepper::For(Engine& engine, const Snapshot& start,
                                                      StepSizer& sizer) {
  if (start.rule().grid().IsBounded())
    return std::make_unique<BoundedStepper>(engine, start, sizer);
  return std::make_unique<HashlifeStepper>(engine, start, sizer);
}

}  // namespace lifescope
