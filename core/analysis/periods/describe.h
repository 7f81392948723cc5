#pragma once

#include <optional>
#include <string>

#include "analysis/periods/cycle.h"
#include "analysis/subject.h"
#include "lifescope/analysis.h"

namespace lifescope {

// These three are for an object that has neither a grid nor walls. The first gives all that is
// quick to find, even for a giant.
absl::StatusOr<Identity> NameCycle(const Operations& ops, const Cycle& cycle);
// Runs one period, and adds the figures that need every phase. `progress` is told how many have
// been run.
absl::Status MeasureCycle(const Operations& ops, const Cycle& cycle, Identity& identity,
                          const std::function<void(int64_t)>& progress = {});
// Both.
absl::StatusOr<Identity> DescribeCycle(const Operations& ops, const Cycle& cycle);

// It has none if the rule is not isotropic or has B0, or if the phases have too many cells in all.
// `measured` has been through MeasureCycle.
absl::StatusOr<std::optional<RuleRange>> RangeOfCycle(const Operations& ops, const Cycle& cycle,
                                                      const Identity& measured);

// Its key is only the apgcode, if there is one.
ObjectKind KindOf(const Identity& object);

struct Description {
  Identity identity;
  // The object on the unbounded plane with no walls, if it does just the same there. An oscillator
  // on a grid may turn out to be a spaceship that goes round it.
  std::optional<Cycle> in_the_open;
};

// The same for a cycle of any of the subject's cells.
absl::StatusOr<Description> DescribeCycle(const Operations& ops, const Cycle& cycle,
                                          const Subject& subject);

// Names for the shape of an object that are the same in every phase, place and orientation.

// The part of the apgcode after the underscore. It is empty if the object is too large to have
// one. The rule must have two states and no grid.
absl::StatusOr<std::string> ApgcodeBodyOf(const Operations& ops, const Cycle& cycle);

// The same for any rule and grid, in a spelling that serves only to tell objects apart.
absl::StatusOr<std::string> ShapeKeyOf(const Operations& ops, const Cycle& cycle);

}  // namespace lifescope
