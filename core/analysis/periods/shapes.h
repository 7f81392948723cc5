#pragma once

// Names for the shape of an object that are the same in every phase, place and orientation.

#include <string>

#include "analysis/periods/cycle.h"

namespace lifescope {

// The part of the apgcode after the underscore. It is empty if the object is too large to have
// one. The rule must have two states and no grid.
absl::StatusOr<std::string> ApgcodeBodyOf(const Operations& ops, const Cycle& cycle);

// The same for any rule and grid, in a spelling that serves only to tell objects apart.
absl::StatusOr<std::string> ShapeKeyOf(const Operations& ops, const Cycle& cycle);

}  // namespace lifescope
