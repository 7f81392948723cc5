#pragma once

// Edits that an editor offers, beyond those of Universe.

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/foresight.h"
#include "lifescope/pattern_file.h"
#include "lifescope/soup.h"
#include "lifescope/universe.h"

namespace lifescope {

// The cells of a straight stroke with no gaps, both ends included. Each is listed, so the ends must
// not be far apart.
std::vector<Point> LineBetween(const Point& from, const Point& to, const Lattice& lattice);

// The end nearest to `to` of a line from `from` that is level, upright or diagonal.
Point SnappedEnd(const Point& from, const Point& to);
// Puts the cells along the four sides of `box` in `state`.
absl::StatusOr<Snapshot> PaintOutline(Universe& universe, const Snapshot& from, const Rect& box,
                                      int state, const std::stop_token& stop);

// `state`, or 1 if the rule lacks it. The rule may have changed since the state was chosen.
inline int StateUnder(const Rule& rule, int state) { return state < rule.states() ? state : 1; }

// What a command applies to: with no selection, the whole pattern.
inline Rect RegionOf(const std::optional<Rect>& selection, const Snapshot& pattern) {
  return selection ? *selection : pattern.Bounds().value_or(Rect());
}

// Whether these cells would evolve differently if they were taken for generation 0.
inline bool HasOddPhase(const Snapshot& pattern) {
  return pattern.rule().PhaseAt(pattern.generation()) == 1;
}

// Whether the cells would evolve just as they do if they were taken for that generation.
absl::Status CheckRenumbering(const Snapshot& pattern, const BigInt& generation);

// No cells, in that pattern's rule and generation.
inline Snapshot BlankLike(const Snapshot& pattern) {
  return Snapshot().WithRule(pattern.rule()).WithGeneration(pattern.generation());
}

// Computes the population and the bounds, which a Snapshot then remembers. Call it on the worker,
// so that the window does not stall when it first draws `cells`.
absl::StatusOr<Snapshot> ReadyToDraw(absl::StatusOr<Snapshot> cells);

// A turn of a box about its own middle. On squares, four quarter turns bring it home.
struct BoxTurn {
  BoxTurn(const Lattice& lattice, const Rect& from, Symmetry turn);

  Point shift;  // What must follow Universe::Turn.
  Rect box;     // The least that then holds its corners.
};

// Lifts the cells in `box`, turns them as Universe::Turn does, shifts them and adds them back.
absl::StatusOr<Snapshot> MovePart(Universe& universe, const Snapshot& from, const Rect& box,
                                  Symmetry turn, const Point& offset, const std::stop_token& stop);

// A plain move of the cells that `source` has in `box`, which are the ghost. `pattern` may be only
// a part of the source.
absl::StatusOr<Scene> SceneOfMove(Universe& universe, const Snapshot& pattern,
                                  const Snapshot& source, const Rect& box, const Point& offset,
                                  const std::stop_token& stop);

// In `box`, puts the empty cells in `state` and empties those that were in it. Other cells stay,
// except that History's trail counts as empty. A `state` of 0 stands for 1.
absl::StatusOr<Snapshot> Invert(Universe& universe, const Snapshot& from, const Rect& box,
                                int state, const std::stop_token& stop);

// Both ends are included.
struct StateRange {
  int first = 1;
  int last = 1;
};

// Replaces the cells in `box`. Each state is as likely as another. The same size, density, states,
// symmetry and seed always give the same cells. They fill as much of the box as the symmetry
// allows, which may need a square, or sides that are odd or even.
absl::StatusOr<Snapshot> RandomFill(Universe& universe, const Snapshot& from, const Rect& box,
                                    int percent, uint64_t seed, const std::stop_token& stop,
                                    StateRange states = {},
                                    const SoupSymmetry& symmetry = SoupSymmetry::All().front());

// Turning cells into text for the clipboard.

struct ClipboardText {
  std::string text;  // Empty if there were no cells.
  // Long text counts against the memory budget for as long as this lives.
  std::shared_ptr<void> reservation;
};

// The cells in `box` as RLE, or as macrocell if that would be enormous. They lose their position
// and their generation, except that an odd generation of a rule with phases becomes generation 1.
//
// Text of over 16 MiB and also over an eighth of the budget is OutOfRange.
absl::StatusOr<std::shared_ptr<const ClipboardText>> CopyCells(Universe& universe,
                                                               const Snapshot& pattern,
                                                               const Rect& box,
                                                               const WriteOptions& options);

}  // namespace lifescope
