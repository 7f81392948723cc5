#pragma once

// Small patterns of two states, as lists of places in reading order.

#include "board/board_cell.h"
#include "engine/operations.h"

namespace lifescope {

// Counted from `origin`, which they must be near.
BoardCells PlacesOf(const Snapshot& pattern, const Point& origin = {});
// It has the rule and the generation of `like`.
absl::StatusOr<Snapshot> PatternAt(const Operations& ops, BoardCells places, const Point& origin,
                                   const Snapshot& like);

BoardCells TurnedPlaces(std::span<const BoardCell> places, Symmetry turn);
// Counted from the corner of their bounds.
BoardCells FromCorner(std::span<const BoardCell> places);
// It is the same for places that are moved, or turned in any of those ways.
BoardCells CanonicalPlaces(std::span<const BoardCell> places, std::span<const Symmetry> turns);

// OutOfRange, with a message that names `what`, if the pattern is more than `side` across.
absl::Status CheckAcross(const std::string& what, const Snapshot& pattern, int side);

}  // namespace lifescope
