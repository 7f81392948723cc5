#include "editing/editing.h"

#include <algorithm>

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
std::vector<Point> LineBetween(const Point& from, const Point& to, const Lattice& lattice) {
  const Point span = to - from;
  const BigInt steps = std::max(span.x.Abs(), span.y.Abs());
  std::vector<Point> cells = {from};
  for (BigInt i = 1; i <= steps; i += 1) {
    const Point next = from + Point{(span.x * i * 2 + steps) / (steps * 2),
                                    (span.y * i * 2 + steps) / (steps * 2)};
    // A hexagon does not touch the cells to its north-east and south-west.
    const Point step = next - cells.back();
    if (lattice.is_hexagonal() && step.x * step.y < 0) cells.push_back({cells.back().x, next.y});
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

absl::Status CheckRenumbering(const Snapshot& pattern, const BigInt& generation) {
  const Rule& rule = pattern.rule();
  if (generation < 0 && !rule.IsReversible())
    return absl::InvalidArgumentError("under this rule a generation cannot be negative");
  if (rule.PhaseAt(generation) != rule.PhaseAt(pattern.generation()) && !pattern.IsEmpty())
    return absl::InvalidArgumentError("under this rule the generation must stay odd or stay even");
  return absl::OkStatus();
}

absl::StatusOr<Snapshot> ReadyToDraw(absl::StatusOr<Snapshot> cells) {
  if (cells.ok()) {
    cells->PopulationWithoutMarks();
    cells->Bounds();
  }
  return cells;
}

BoxTurn::BoxTurn(const Lattice& lattice, const Rect& from, Symmetry turn) {
  const Point last = from.Corner() + Point{from.width - 1, from.height - 1};
  box = CellRect(lattice.Turned(last, turn));
  for (const Point& corner : {from.Corner(), Point{from.x, last.y}, Point{last.x, from.y}})
    box = Hull(box, CellRect(lattice.Turned(corner, turn)));
  // When sides differ by an odd number, the turned box cannot have the same middle and is half a
  // cell off. Rounding toward zero makes the next quarter turn err the opposite way.
  const auto half = [](const BigInt& length) { return length.Abs() / 2 * length.Sign(); };
  shift = lattice.AllowedShift(from.Corner() - box.Corner() +
                               Point{half(from.width - box.width), half(from.height - box.height)});
  box = Moved(box, shift);
}

absl::StatusOr<Snapshot> MovePart(Universe& universe, const Snapshot& from, const Rect& box,
                                  Symmetry turn, const Point& offset, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Snapshot part, universe.Crop(from, box, stop));
  ASSIGN_OR_RETURN(const Snapshot rest, universe.Difference(from, part, stop));
  ASSIGN_OR_RETURN(part, universe.Turn(part, turn, stop));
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
