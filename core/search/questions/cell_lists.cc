#include "search/questions/cell_lists.h"

#include <algorithm>

#include "base/geometry.h"
#include "base/numbers.h"
#include "board/board_trees.h"

namespace lifescope {

BoardCells PlacesOf(const Snapshot& pattern, const Point& origin) {
  BoardCells places;
  pattern.ForEachCell([&](const Point& cell) {
    places.emplace_back(Narrow(cell.x - origin.x), Narrow(cell.y - origin.y));
    return true;
  });
  std::ranges::sort(places);
  return places;
}

absl::StatusOr<Snapshot> PatternAt(const Operations& ops, BoardCells places, const Point& origin,
                                   const Snapshot& like) {
  std::ranges::sort(places);
  for (BoardCell& place : places) place = place + BoardCell(0, 0, 1);
  return PatternOfCells(ops.engine().store(), places, origin, like, ops.interrupt());
}

BoardCells TurnedPlaces(std::span<const BoardCell> places, Symmetry turn) {
  BoardCells turned;
  for (const BoardCell place : places) {
    const auto [x, y] =
        Apply(turn, Lattice::Step{static_cast<int>(place.x()), static_cast<int>(place.y())});
    turned.emplace_back(x, y);
  }
  std::ranges::sort(turned);
  return turned;
}

BoardCells FromCorner(std::span<const BoardCell> places) {
  BoardCells moved;
  if (places.empty()) return moved;
  const Box box = BoxOf(places);
  AppendMoved(places, BoardCell(-box.left, -box.top), moved);
  return moved;
}

BoardCells CanonicalPlaces(std::span<const BoardCell> places, std::span<const Symmetry> turns) {
  BoardCells least = FromCorner(places);
  for (const Symmetry turn : turns) least = std::min(least, FromCorner(TurnedPlaces(places, turn)));
  return least;
}

absl::Status CheckAcross(const std::string& what, const Snapshot& pattern, int side) {
  const Rect bounds = pattern.Bounds().value_or(Rect());
  if (std::max(bounds.width, bounds.height) <= side) return absl::OkStatus();
  return absl::OutOfRangeError(what + " is " + ShortForm(bounds.width) + " by " +
                               ShortForm(bounds.height) + " cells, and the limit is " +
                               WithCommas(side) + " across");
}

}  // namespace lifescope
