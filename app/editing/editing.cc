#include "editing/editing.h"

#include <algorithm>

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
std::vector<Point> LineBetween(const Point& from, const Point& to, bool hexagonal) {
  const Point span = to - from;
  const BigInt steps = std::max(span.x.Abs(), span.y.Abs());
  std::vector<Point> cells = {from};
  for (BigInt i = 1; i <= steps; i += 1) {
    const Point next = from + Point{(span.x * i * 2 + steps) / (steps * 2),
                                    (span.y * i * 2 + steps) / (steps * 2)};
    // A hexagon does not touch the cells to its north-east and south-west.
    const Point step = next - cells.back();
    if (hexagonal && step.x * step.y < 0) cells.push_back({cells.back().x, next.y});
    cells.push_back(next);
  }
  return cells;
}

Point SnappedEnd(const Point& from, const Point& to) {
  const Point span = to - from;
  if (span.x.Abs() > span.y.Abs() * 2) return {to.x, from.y};
  if (span.y.Abs() > span.x.Abs() * 2) return {from.x, to.y};
  const BigInt length = (span.x.Abs() + span.y.Abs()) / 2;
  return from + Point{length * span.x.Sign(), length * span.y.Sign()};
}

absl::StatusOr<Snapshot> PaintOutline(Universe& universe, const Snapshot& from, const Rect& box,
                                      int state, const std::stop_token& stop) {
  Snapshot painted = from;
  for (const Rect& side :
       {Rect{box.x, box.y, box.width, 1}, Rect{box.x, box.y + box.height - 1, box.width, 1},
        Rect{box.x, box.y, 1, box.height}, Rect{box.x + box.width - 1, box.y, 1, box.height}}) {
    ASSIGN_OR_RETURN(painted, universe.PaintRect(painted, side, state, stop));
  }
  return painted;
}

absl::StatusOr<Snapshot> ReadyToDraw(absl::StatusOr<Snapshot> cells) {
  if (cells.ok()) {
    cells->PopulationWithoutMarks();
    cells->Bounds();
  }
  return cells;
}

Rect TurnedBox(const Rect& box, Symmetry symmetry) {
  if (!SwapsAxes(symmetry)) return box;
  // When the sides differ by an odd number, the turned box cannot have the same middle and is half
  // a cell off. Rounding toward zero makes the next quarter turn err the opposite way.
  const BigInt shift = ((box.width - box.height).Abs() / 2) * (box.width - box.height).Sign();
  return {box.x + shift, box.y - shift, box.height, box.width};
}

absl::StatusOr<Snapshot> TurnedInBox(Universe& universe, const Snapshot& cells, const Rect& box,
                                     Symmetry symmetry, const std::stop_token& stop) {
  const Point last = box.Corner() + Point{box.width - 1, box.height - 1};
  const Rect about_origin =
      Hull(CellRect(Apply(symmetry, box.Corner())), CellRect(Apply(symmetry, last)));
  ASSIGN_OR_RETURN(const Snapshot turned, universe.Turn(cells, symmetry, stop));
  return universe.Shift(turned, TurnedBox(box, symmetry).Corner() - about_origin.Corner(), stop);
}

absl::StatusOr<Snapshot> MovePart(Universe& universe, const Snapshot& from, const Rect& box,
                                  Symmetry symmetry, const Point& offset,
                                  const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Snapshot part, universe.Crop(from, box, stop));
  ASSIGN_OR_RETURN(const Snapshot rest, universe.Difference(from, part, stop));
  ASSIGN_OR_RETURN(part, TurnedInBox(universe, part, box, symmetry, stop));
  ASSIGN_OR_RETURN(part, universe.Shift(part, offset, stop));
  return universe.Union(rest, part, stop);
}

absl::StatusOr<Scene> SceneOfMove(Universe& universe, const Snapshot& pattern,
                                  const Snapshot& source, const Rect& box, const Point& offset,
                                  const std::stop_token& stop) {
  Scene scene;
  ASSIGN_OR_RETURN(scene.ghost, universe.Crop(source, box, stop));
  ASSIGN_OR_RETURN(scene.pattern, universe.PaintRect(pattern, box, 0, stop));
  ASSIGN_OR_RETURN(scene.ghost, universe.Shift(scene.ghost, offset, stop));
  ASSIGN_OR_RETURN(scene.together, universe.Union(scene.pattern, scene.ghost, stop));
  return scene;
}

absl::StatusOr<Snapshot> Invert(Universe& universe, const Snapshot& from, const Rect& box,
                                int state, const std::stop_token& stop) {
  constexpr int kTrail = 2;
  state = std::max(state, 1);
  ASSIGN_OR_RETURN(Snapshot taken, universe.Crop(from, box, stop));
  ASSIGN_OR_RETURN(const Snapshot emptied, universe.CellsInState(taken, state, stop));
  if (from.rule().HasMarks() && state != kTrail) {
    ASSIGN_OR_RETURN(const Snapshot trail, universe.CellsInState(taken, kTrail, stop));
    ASSIGN_OR_RETURN(taken, universe.Difference(taken, trail, stop));
  }
  ASSIGN_OR_RETURN(Snapshot filled, universe.PaintRect({}, box, state, stop));
  ASSIGN_OR_RETURN(filled, universe.Difference(filled, taken, stop));
  ASSIGN_OR_RETURN(const Snapshot rest, universe.Difference(from, emptied, stop));
  return universe.Union(rest, filled, stop);
}

}  // namespace lifescope
