#include "editing/arranging.h"

#include "base/geometry.h"
#include "base/status.h"
#include "editing/editing.h"
#include "lifescope/placements.h"

namespace lifescope {
namespace {

// By doubling, so that the time goes by the digits of `count`.
absl::StatusOr<Snapshot> Repeated(Universe& universe, Snapshot cells, const Point& step,
                                  const BigInt& count, const std::stop_token& stop) {
  for (BigInt made = 1; made < count;) {
    const BigInt more = std::min(made, count - made);
    ASSIGN_OR_RETURN(const Snapshot further,
                     universe.Shift(cells, {step.x * more, step.y * more}, stop));
    ASSIGN_OR_RETURN(cells, universe.Union(cells, further, stop));
    made += more;
  }
  return cells;
}

}  // namespace

absl::StatusOr<Snapshot> Tiled(Universe& universe, const Snapshot& from, const Rect& box,
                               const Point& gap, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Snapshot cells, universe.Crop(from, box, stop));
  const std::optional<Rect> tile = cells.Bounds();
  if (!tile)
    return absl::FailedPreconditionError("Select some cells, and the room to fill with them.");
  Point pitch = Point{tile->width, tile->height} + gap;
  if (from.rule().lattice().parities() > 1) pitch = pitch + Point{pitch.x % 2, pitch.y % 2};
  const Point first{box.x + (tile->x - box.x) % pitch.x, box.y + (tile->y - box.y) % pitch.y};
  const BigInt columns = (box.x + box.width - tile->width - first.x) / pitch.x + 1;
  const BigInt rows = (box.y + box.height - tile->height - first.y) / pitch.y + 1;
  if (columns * rows == 1)
    return absl::FailedPreconditionError("The selection has no room for another copy.");
  ASSIGN_OR_RETURN(cells, universe.Shift(cells, first - tile->Corner(), stop));
  ASSIGN_OR_RETURN(cells, Repeated(universe, cells, {pitch.x, 0}, columns, stop));
  ASSIGN_OR_RETURN(cells, Repeated(universe, cells, {0, pitch.y}, rows, stop));
  return universe.Union(from, cells, stop);
}

absl::StatusOr<Rewinding> Rewound(Universe& universe, const Snapshot& cells, int generations,
                                  const std::stop_token& stop) {
  if (cells.rule().IsReversible()) {
    ASSIGN_OR_RETURN(const Snapshot past, universe.Advance(cells, -generations, stop));
    return Rewinding{past.WithGeneration(cells.generation())};
  }
  ASSIGN_OR_RETURN(const Snapshot live,
                   InRuleAnywhere(universe, cells, cells.rule().WithoutMarks(), stop));
  ASSIGN_OR_RETURN(const std::vector<Snapshot> parts, SplitIntoObjects(universe, live, stop));
  Snapshot present = BlankLike(live);
  Snapshot past = present;
  for (const Snapshot& part : parts) {
    const absl::StatusOr<Snapshot> earlier =
        Placed(universe, part,
               {.phase = -generations, .cell = MiddleCell(part.Bounds().value_or(Rect()))}, stop);
    if (absl::IsFailedPrecondition(earlier.status())) continue;
    RETURN_IF_ERROR(earlier.status());
    ASSIGN_OR_RETURN(past, universe.Union(past, *earlier, stop));
    ASSIGN_OR_RETURN(present, universe.Union(present, part, stop));
  }
  if (present.IsEmpty())
    return absl::FailedPreconditionError("Only an oscillator or a spaceship can be rewound.");
  const absl::StatusOr<Snapshot> again = universe.Advance(past, generations, stop);
  if (!absl::IsFailedPrecondition(again.status())) RETURN_IF_ERROR(again.status());
  if (!again.ok() || !again->HasSameCells(present))
    return absl::FailedPreconditionError(
        "They cannot go back so far, since something would be in the way.");
  // A cell that is alive both then and now keeps any mark.
  ASSIGN_OR_RETURN(const Snapshot vacated, universe.Difference(present, past, stop));
  ASSIGN_OR_RETURN(const Snapshot entered,
                   cells.rule().HasMarks() ? universe.Difference(past, present, stop) : past);
  Rewinding rewinding{.cells_left = live.Population() - present.Population()};
  ASSIGN_OR_RETURN(rewinding.cells, universe.Difference(cells, vacated, stop));
  ASSIGN_OR_RETURN(rewinding.cells, universe.Union(rewinding.cells, entered, stop));
  return rewinding;
}

}  // namespace lifescope
