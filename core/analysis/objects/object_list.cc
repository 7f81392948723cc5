#include <algorithm>

#include "analysis/objects/objects.h"
#include "analysis/subject.h"
#include "base/status.h"
#include "lifescope/analysis.h"

namespace lifescope {
namespace {

using Parts = std::vector<Snapshot>;

absl::StatusOr<Parts> PartsOfUnsettled(const Operations& ops, const Snapshot& pattern) {
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, pattern));
  ASSIGN_OR_RETURN(const Snapshot open, subject.InTheOpen(ops, subject.cells()));
  const Rect bounds = open.Bounds().value_or(Rect());
  if (std::max(bounds.width, bounds.height).BitWidth() > 60)
    return absl::OutOfRangeError("the pattern is over 2^60 cells across, and has not settled");
  Parts parts;
  Snapshot rest = open;
  const auto take = [&](const Cycle& object) {
    ASSIGN_OR_RETURN(const Snapshot part, ops.Intersection(rest, object.phase));
    ASSIGN_OR_RETURN(rest, ops.Difference(rest, part));
    if (!part.IsEmpty()) parts.push_back(part);
    return absl::OkStatus();
  };
  const absl::Status taken = ForEachLooseObject(ops, open, open, take).status();
  if (absl::IsAborted(taken) || absl::IsOutOfRange(taken))
    return absl::OutOfRangeError("the pattern has not settled, and is too large to split; crop it");
  RETURN_IF_ERROR(taken);
  const Point corner = rest.Bounds().value_or(Rect()).Corner();
  for (const std::vector<NearCell>& cluster :
       ClustersOf(NearCellsOf(rest), 2 * pattern.rule().range())) {
    ASSIGN_OR_RETURN(parts.emplace_back(), PatternOf(ops, cluster, corner, rest));
  }
  return parts;
}

}  // namespace

absl::StatusOr<Parts> SplitIntoObjects(Universe& universe, const Snapshot& pattern,
                                       const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Parts> {
    const Operations ops(universe, stop);
    ASSIGN_OR_RETURN(const Snapshot placed, ops.MoveOntoGrid(pattern, pattern.rule()));
    // Only a census can tell an object that is large or slow.
    ASSIGN_OR_RETURN(const Census census,
                     TakeCensus(universe, placed, {.stop = stop, .effort = Effort::OfSeconds(1)}));
    Parts parts;
    if (census.settles_at == placed.generation()) {
      for (const Census::Entry& entry : census.entries)
        parts.insert(parts.end(), entry.objects.begin(), entry.objects.end());
    } else {
      ASSIGN_OR_RETURN(parts, PartsOfUnsettled(ops, placed));
    }
    // This gives the cells their states and their rule again.
    for (Snapshot& part : parts) {
      ASSIGN_OR_RETURN(part, ops.Intersection(placed, part));
    }
    std::ranges::stable_sort(parts, {}, [](const Snapshot& part) {
      const Rect bounds = part.Bounds().value_or(Rect());
      return std::pair(bounds.y, bounds.x);
    });
    return parts;
  });
}

}  // namespace lifescope
