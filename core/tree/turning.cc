#include <algorithm>

#include "base/geometry.h"
#include "base/status.h"
#include "tree/run_plotter.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

// A turn of any lattice, as moves that a tree can make by its distinct squares.
struct TreeMoves {
  Point Of(const Point& cell) const {
    const Point first = Apply(before, cell);
    return Apply(after, Point{shears ? first.x + first.y : first.x, first.y}) + shift;
  }
  Tree Of(TreeBuilder& builder, Tree tree) const {
    if (shears) tree = Sheared(builder, Turned(builder, tree, before));
    return Shifted(builder, Turned(builder, tree, after), shift);
  }

  Symmetry after;
  Point shift = {};
  bool shears = false;
  Symmetry before = Symmetry::kIdentity;
};

// There are none for a turn that takes triangles out of their rows.
std::optional<TreeMoves> MovesFor(const Lattice& lattice, Symmetry turn) {
  if (lattice.is_square()) return TreeMoves{turn, lattice.Turned({}, turn)};
  const std::array<Point, 3> cells = {{{1, 0}, {2, 0}, {0, 1}}};
  const std::array<Point, 3> images = {lattice.Turned(cells[0], turn),
                                       lattice.Turned(cells[1], turn),
                                       lattice.Turned(cells[2], turn)};
  TreeMoves moves{.shift = lattice.Turned({}, turn)};
  for (int way = 0; way < 9 * 8; ++way) {
    moves.after = kSquareSymmetries[way % 8];
    moves.shears = way >= 8;
    moves.before = kSquareSymmetries[std::max(way / 8 - 1, 0)];
    if (std::ranges::equal(cells, images, {}, [&](const Point& cell) { return moves.Of(cell); }))
      return moves;
  }
  return std::nullopt;
}

absl::StatusOr<Snapshot> TurnedCellByCell(const std::shared_ptr<NodeStore>& store,
                                          const Snapshot& from, Symmetry turn,
                                          const Interrupt& interrupt) {
  if (from.Population() > 10'000'000)
    return absl::OutOfRangeError("at most 10 million triangles can be turned out of their rows");
  const Lattice lattice = from.rule().lattice();
  RunPlotter plotter(store, interrupt);
  from.ForEachState([&](const Point& cell, int state) {
    plotter.PlotCell(lattice.Turned(cell, turn), state);
    return interrupt.Check().ok();
  });
  RETURN_IF_ERROR(interrupt.Check());
  ASSIGN_OR_RETURN(const Snapshot turned, plotter.Finish());
  return turned.WithRule(from.rule()).WithGeneration(from.generation());
}

}  // namespace

absl::StatusOr<Snapshot> TurnedPattern(const std::shared_ptr<NodeStore>& store,
                                       const Snapshot& from, Symmetry turn,
                                       const Interrupt& interrupt) {
  RETURN_IF_ERROR(interrupt.Check());
  const Rule& rule = from.rule();
  if (!rule.lattice().Has(turn))
    return absl::InvalidArgumentError("only hexagons and triangles can be turned in that way");
  const std::optional<TreeMoves> moves = MovesFor(rule.lattice(), turn);
  if (!moves) return TurnedCellByCell(store, from, turn, interrupt);
  TreeBuilder builder(store, interrupt);
  const PlaneTrees moved = EachPlane(AdoptedPlanes(builder, from),
                                     [&](Tree plane) { return moves->Of(builder, plane); });
  PlaneTrees planes = moved;
  for (int state = 1; state < rule.states(); ++state) {
    if (const int turned = rule.Turned(state, turn); turned != state)
      planes = Painted(builder, planes, WhereStateIs(builder, moved, state), turned);
  }
  return builder.Finish(planes, rule, from.generation());
}

}  // namespace lifescope
