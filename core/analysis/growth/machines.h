#pragma once

// The guns, puffers and rakes of a pattern that grows steadily.

#include <optional>
#include <vector>

#include "analysis/growth/skeleton.h"
#include "analysis/objects/ash_sorter.h"
#include "analysis/subject.h"
#include "lifescope/analysis.h"

namespace lifescope {

struct Machine {
  // A box around it and all that has yet to settle behind it, at any generation.
  Rect BoundsAt(const BigInt& when) const;

  Source source;
  Rect bounds;
  BigInt generation;  // Of the bounds.
};

// Those that make most come first. There are none unless all can be told, within the limits of
// work.
absl::StatusOr<std::vector<Machine>> FindMachines(const Operations& ops, const Subject& subject,
                                                  const Skeleton& skeleton);

// Sorts the objects that are clear of the machines after several of their periods, and returns that
// generation. There is none if there are no machines, or too many objects.
absl::StatusOr<std::optional<BigInt>> SortAshBehind(const Operations& ops, const Subject& subject,
                                                    const std::vector<Machine>& machines,
                                                    int64_t generations_run, AshSorter& sorter);

}  // namespace lifescope
