#pragma once

// The lasting shape of a pattern that grows: a few junctions that fly apart, with streams between
// them, and perhaps regular fields between those. docs/analysis.md gives the argument.

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/operations.h"

namespace lifescope {

struct Junction {
  Rect bounds;
  Point displacement;  // In the skeleton's period.
};

struct Skeleton {
  Snapshot future;  // The bounds are of this generation.
  BigInt reach;     // A bound on the width of a junction or a stream.
  int64_t period;   // Of all the junctions. It need not be the least.
  std::vector<Junction> junctions;
};

// A glance is as sure, and much quicker, but finds only the plainest skeletons, such as a gun's.
enum class Scrutiny { kGlance, kFar };

// Gives a skeleton only if it has proved that the pattern keeps it for ever. From any generation
// after `future`, the population at every `period`th is then a polynomial of degree 2 at most. That
// period is a multiple of `beat`.
absl::StatusOr<std::optional<Skeleton>> FindSkeleton(const Operations& ops, const Snapshot& start,
                                                     int64_t generations_run, int64_t beat,
                                                     Scrutiny scrutiny);

// Whether the cells of `earlier` in `window` are in `later` too, moved so, with no others.
absl::StatusOr<bool> WindowRepeats(const Operations& ops, const Snapshot& earlier,
                                   const Snapshot& later, const Rect& window,
                                   const Point& displacement);

}  // namespace lifescope
