#pragma once

// A torus looks the same from everywhere, so a pattern can be slid round it, away from the edges.

#include "engine/operations.h"

namespace lifescope {

// Whether the rule is on a torus with no shift, round which a pattern can be slid unharmed.
bool CanRoll(const Rule& rule);

// About `wanted`, but 0 along an infinite side, and even, so that triangles keep their kind.
Point RollToward(const Grid& grid, const Point& wanted);

// Slides a pattern round its torus, by an offset from RollToward that is less than the grid.
absl::StatusOr<Snapshot> Rolled(const Operations& ops, const Snapshot& pattern,
                                const Point& offset);

// Some cells of the unbounded plane, each moved to the cell of the torus that it stands for.
absl::StatusOr<Snapshot> WrappedRound(const Operations& ops, const Snapshot& cells,
                                      const Grid& torus);

// Slides a pattern to the middle of its torus. If it spans less than half of that, it is then in
// one piece. A pattern that cannot be rolled stays as it is.
absl::StatusOr<Snapshot> CentredOnTorus(const Operations& ops, const Snapshot& pattern);

}  // namespace lifescope
