#include "analysis/objects/near_cells.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/status.h"

namespace lifescope {

bool CanRoll(const Rule& rule) {
  const Grid& grid = rule.grid();
  return grid.kind == Grid::Kind::kTorus && grid.width_shift == 0 && grid.height_shift == 0 &&
         (!rule.lattice().is_triangular() || (grid.width | grid.height) % 2 == 0);
}

Point RollToward(const Grid& grid, const Point& wanted) {
  return {grid.width == 0 ? 0 : wanted.x / 2 * 2, grid.height == 0 ? 0 : wanted.y / 2 * 2};
}

absl::StatusOr<Snapshot> Rolled(const Operations& ops, const Snapshot& pattern,
                                const Point& offset) {
  const Grid& grid = pattern.rule().grid();
  ASSIGN_OR_RETURN(Snapshot copies,
                   ops.Crop(pattern, grid.Clip(pattern.Bounds().value_or(Rect()))));
  ASSIGN_OR_RETURN(copies, ops.Shift(copies, offset));
  // What went over one edge comes back over the other.
  for (const Point& back :
       {Point{-offset.x.Sign() * grid.width, 0}, Point{0, -offset.y.Sign() * grid.height}}) {
    ASSIGN_OR_RETURN(const Snapshot copy, ops.Shift(copies, back));
    ASSIGN_OR_RETURN(copies, ops.Union(copies, copy));
  }
  return ops.Crop(copies, grid.Clip(copies.Bounds().value_or(Rect())));
}

absl::StatusOr<Snapshot> WrappedRound(const Operations& ops, const Snapshot& cells,
                                      const Grid& torus) {
  Snapshot wrapped;
  for (Snapshot rest = cells; !rest.IsEmpty();) {
    // Any one cell shows which copy of the torus to take next.
    const Point cell = AnyCellOf(rest);
    // Going round one way may shift it the other way, and then that is put right.
    Point offset;
    for (int round = 0; round < 2; ++round) {
      const BigInt across = torus.width == 0 ? 0 : (cell.x + offset.x - torus.left()) / torus.width;
      offset = offset - Point{across * torus.width, -across * torus.height_shift};
      const BigInt down = torus.height == 0 ? 0 : (cell.y + offset.y - torus.top()) / torus.height;
      offset = offset - Point{-down * torus.width_shift, down * torus.height};
    }
    ASSIGN_OR_RETURN(const Snapshot moved, ops.Shift(rest, offset));
    const Rect on_grid = torus.Clip(moved.Bounds().value_or(Rect()));
    ASSIGN_OR_RETURN(const Snapshot part, ops.Crop(moved, on_grid));
    ASSIGN_OR_RETURN(wrapped, ops.Union(wrapped, part));
    ASSIGN_OR_RETURN(rest, ops.Paint(rest, Moved(on_grid, -offset), 0));
  }
  return wrapped;
}

absl::StatusOr<Snapshot> CentredOnTorus(const Operations& ops, const Snapshot& pattern) {
  if (!CanRoll(pattern.rule()) || pattern.IsEmpty()) return pattern;
  const Grid& grid = pattern.rule().grid();
  // With any one of its cells in the middle, a small pattern reaches no edge.
  ASSIGN_OR_RETURN(const Snapshot whole,
                   Rolled(ops, pattern, RollToward(grid, -AnyCellOf(pattern))));
  return Rolled(ops, whole, RollToward(grid, -MiddleCell(whole.Bounds().value_or(Rect()))));
}

}  // namespace lifescope
