#include "board/board_trees.h"

#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "tree/access.h"
#include "tree/queries.h"
#include "tree/run_plotter.h"

namespace lifescope {

std::optional<Point> PutOnBoard(const Snapshot& pattern, Board& board) {
  constexpr uint64_t kMostLeaves = 256;
  constexpr int kWidest = 1 << 16;
  constexpr int kMostCells = 10'000;
  if (pattern.IsEmpty()) return std::nullopt;
  const NodeStore& store = *SnapshotAccess::StoreOf(pattern);
  const StateTree tree = SnapshotAccess::StateTreeOf(pattern);
  if (CountSquares(store, tree.plane(0), kLeafLevel, kMostLeaves) == kMostLeaves ||
      pattern.Population() > kMostCells)
    return std::nullopt;
  const Rect bounds = BoundsOf(store, tree.plane(0));
  if (std::max(bounds.width, bounds.height) > kWidest) return std::nullopt;
  board.Clear(int{board.law().has_phases && pattern.generation().Bit(0)});
  bool states_fit = true;
  ForEachLeaf(store, tree, [&](const Planes& leaves, const Point& corner) {
    const int64_t x = Narrow(corner.x - bounds.x);
    const int64_t y = Narrow(corner.y - bounds.y);
    if (leaves == Planes{leaves[0]}) {
      const Leaf& leaf = store.leaf(leaves[0]);
      for (int row = 0; row < kLeafSide; ++row) {
        if (leaf.rows[row] != 0) board.AddRow(x, y + row, leaf.rows[row], 0);
      }
      return true;
    }
    std::array<uint8_t, size_t{kLeafSide} * kLeafSide> states;
    UnpackLeaves(store, leaves, states.data(), kLeafSide);
    for (int i = 0; i < std::ssize(states) && states_fit; ++i) {
      states_fit = states[i] < board.law().states;
      if (states[i] != 0 && states_fit)
        board.Add(std::array{BoardCell(x + i % kLeafSide, y + i / kLeafSide, states[i])});
    }
    return states_fit;
  });
  return states_fit ? std::optional(bounds.Corner()) : std::nullopt;
}

absl::StatusOr<Snapshot> PatternOfCells(const std::shared_ptr<NodeStore>& store,
                                        std::span<const BoardCell> cells, const Point& origin,
                                        const Snapshot& like, const Interrupt& interrupt) {
  RunPlotter plotter(store, interrupt);
  plotter.SetOrigin(origin);
  for (const BoardCell cell : cells)
    cell.state() == 1 ? plotter.Plot(cell.x(), cell.y(), 1)
                      : plotter.PlotState(cell.x(), cell.y(), 1, cell.state());
  ASSIGN_OR_RETURN(const Snapshot plotted, plotter.Finish());
  return plotted.WithRule(like.rule()).WithGeneration(like.generation());
}

}  // namespace lifescope
