#include "analysis/subject.h"
#include "analysis/work.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "engine/choice/adaptive_stepper.h"
#include "lifescope/foresight.h"

namespace lifescope {
namespace {

absl::StatusOr<int> LengthOfPath(const Operations& ops, const Snapshot& pattern, const Rect& around,
                                 Effort effort) {
  constexpr int kFarthest = 600;
  constexpr int kGenerationsForCell = 4;
  ASSIGN_OR_RETURN(const Snapshot near, ops.Crop(pattern, Grown(around, kFarthest)));
  const Rect all = Hull(near.Bounds().value_or(around), around);
  // A signal may be turned a few times on its way.
  const int way = Narrow<int>(std::min<BigInt>(all.width + all.height, kFarthest));
  const int wanted = way * kGenerationsForCell + kPathGenerations / 2;
  ASSIGN_OR_RETURN(const Snapshot reachable,
                   ops.Crop(pattern, Grown(around, 2 * wanted * pattern.rule().range())));
  const double affordable = effort.work / (2 * WorkOfPass(reachable));
  return std::max(kPathGenerations, static_cast<int>(std::min<double>(wanted, affordable)));
}

absl::StatusOr<Snapshot> TracePath(const Operations& ops, const Snapshot& pattern,
                                   const Rect& around, const PatternEdit& edit, Effort effort) {
  ASSIGN_OR_RETURN(const int generations, LengthOfPath(ops, pattern, around, effort));
  // Nothing further than light can travel bears on what is near, so a huge pattern costs little.
  const int reach = generations * pattern.rule().range();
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
  for (int age = 0; age < generations && work < effort.work; ++age) {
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
