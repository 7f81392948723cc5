#include "analysis/subject.h"
#include "analysis/work.h"
#include "base/geometry.h"
#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"
#include "lifescope/foresight.h"

namespace lifescope {
namespace {

absl::StatusOr<Snapshot> TracePath(const Operations& ops, const Snapshot& pattern,
                                   const Rect& around, const PatternEdit& edit, Effort effort) {
  // Nothing further than light can travel bears on what is near, so a huge pattern costs little.
  const int reach = kPathGenerations * pattern.rule().range();
  const Rect near = Grown(around, reach);
  Snapshot start = pattern;
  if (!pattern.rule().grid().IsBounded()) {
    ASSIGN_OR_RETURN(start, ops.Crop(pattern, Grown(near, reach)));
  }
  // An edit may treat an empty pattern in its own way, such as by changing its rule.
  const bool is_far_from_all = start.IsEmpty() && !pattern.IsEmpty();
  ASSIGN_OR_RETURN(start, edit(is_far_from_all ? pattern : start));
  if (is_far_from_all) {
    ASSIGN_OR_RETURN(start, ops.Crop(start, Grown(near, reach)));
  }
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, start));
  AdaptiveStepper stepper(ops.engine(), subject.cells());
  Snapshot path = subject.cells();
  double work = 0;
  for (int age = 0; age < kPathGenerations && work < effort.work; ++age) {
    RETURN_IF_ERROR(stepper.Step(1, Seconds(1), ops.interrupt()));
    ASSIGN_OR_RETURN(const Snapshot phase, stepper.Capture(ops.interrupt()));
    ASSIGN_OR_RETURN(path, ops.Union(path, phase));
    work += 2 * WorkOfPass(phase);
  }
  ASSIGN_OR_RETURN(path, ops.Crop(path, near));
  // A cell that is dying now was alive before, so every state counts.
  return ops.ChangeRule(path.WithRule(Rule()), Rule());
}

}  // namespace

absl::StatusOr<Snapshot> PathAhead(Universe& universe, const Snapshot& pattern, const Rect& around,
                                   const PatternEdit& edit, Effort effort,
                                   const std::stop_token& stop) {
  return CatchingBadAlloc([&] {
    return TracePath({universe, stop}, pattern, around, edit, effort);
  });
}

}  // namespace lifescope
