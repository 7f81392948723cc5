#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "lifescope/snapshot.h"

namespace lifescope {

// The far future of a pattern that grows steadily is a few long streams and trails. This gives the
// bounds of everything else: where they begin, end or cross, and whatever flies alone. Things
// within `gap` of each other are one junction. OutOfRange if the pattern is not so simple.
//
// A stream repeats, so each square of it is in the tree many times. The junctions are where the
// squares of `level` are rare.
absl::StatusOr<std::vector<Rect>> FindJunctions(const Snapshot& future, int level,
                                                const BigInt& gap, const Interrupt& interrupt);

}  // namespace lifescope
