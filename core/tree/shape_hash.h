#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// A number that is the same for the same cells wherever they are. Different patterns seldom share
// one, but they can. It takes time by distinct squares, and fails only if interrupted.
absl::StatusOr<uint64_t> ShapeHashOf(const Snapshot& pattern, const Interrupt& interrupt);

}  // namespace lifescope
