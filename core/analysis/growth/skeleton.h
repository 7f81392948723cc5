#pragma once

// The lasting shape of a pattern that grows: a few junctions that fly apart, with streams between
// them, and perhaps regular fields between those. docs/analysis.md gives the argument.

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "engine/operations.h"
#include "lifescope/snapshot.h"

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

// The far future of a pattern that grows steadily is a few long streams and trails. This gives the
// bounds of everything else: where they begin, end or cross, and whatever flies alone. Things
// within `gap` of each other are one junction. OutOfRange if the pattern is not so simple.
//
// A stream repeats, so each square of it is in the tree many times. The junctions are where the
// squares of `level` are rare.
absl::StatusOr<std::vector<Rect>> FindJunctions(const Snapshot& future, int level,
                                                const BigInt& gap, const Interrupt& interrupt);

// A claim that a pattern is a drawing of points, lines and triangles that is being stretched evenly
// from `origin`, where each point carries its surroundings with it.
struct Expansion {
  Snapshot earlier;
  Snapshot later;  // One period on.
  // The pattern lay around the origin `age` generations before `earlier`.
  Point origin;
  BigInt age;
  // Of each point in a period. CanReturn must allow them all.
  std::vector<Point> displacements;
};

// Checks the premises of the argument in "Growth" of docs/analysis.md, which shows that the claim
// then holds for ever. False proves nothing.
absl::StatusOr<bool> ExpandsForEver(const Operations& ops, const Expansion& claim);

}  // namespace lifescope
