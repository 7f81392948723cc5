#include "analysis/objects/near_cells.h"

#include <numeric>

#include "base/status.h"
#include "tree/row_scan.h"
#include "tree/run_plotter.h"

namespace lifescope {

void ForEachNearCell(const Snapshot& snapshot, CellVisitor visit) {
  ForEachRun(snapshot, [&](const CellRun& run) {
    for (int64_t i = 0; i < run.length; ++i) visit({run.x + i, run.y});
    return true;
  });
}

std::vector<NearCell> NearCellsOf(const Snapshot& snapshot) {
  std::vector<NearCell> cells;
  ForEachNearCell(snapshot, [&](const NearCell& cell) { cells.push_back(cell); });
  return cells;
}

absl::StatusOr<Snapshot> PatternOf(const Operations& ops, CellSequence cells, const Point& corner,
                                   const Snapshot& whole) {
  RunPlotter plotter(ops.engine().store(), ops.interrupt());
  plotter.SetOrigin(corner);
  cells([&](const NearCell& cell) { plotter.Plot(cell.first, cell.second, 1); });
  ASSIGN_OR_RETURN(const Snapshot plotted, plotter.Finish());
  if (whole.rule().states() > 2) return ops.Intersection(whole, plotted);
  return plotted.WithRule(whole.rule()).WithGeneration(whole.generation());
}

absl::StatusOr<Snapshot> PatternOf(const Operations& ops, std::span<const NearCell> cells,
                                   const Point& corner, const Snapshot& whole) {
  return PatternOf(
      ops, [&](CellVisitor visit) { std::ranges::for_each(cells, visit); }, corner, whole);
}

NearBounds NearBoundsOf(std::span<const NearCell> cells) {
  NearBounds bounds;
  for (const NearCell& cell : cells) bounds.Add(cell);
  return bounds;
}

std::vector<std::vector<NearCell>> ClustersOf(std::span<const NearCell> cells, int hop) {
  // Each cell points to an earlier one of its cluster, or to itself if it is the first.
  std::vector<size_t> earlier(cells.size());
  std::iota(earlier.begin(), earlier.end(), 0);
  const auto first_of = [&](size_t cell) {
    while (earlier[cell] != cell) cell = earlier[cell] = earlier[earlier[cell]];
    return cell;
  };
  for (int rows_up = 0; rows_up <= hop; ++rows_up) {
    size_t leftmost = 0;
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      const auto [x, y] = cells[cell];
      while (IsBeforeInReadingOrder(cells[leftmost], {x - hop, y - rows_up})) ++leftmost;
      for (size_t near = leftmost;
           near < cell && cells[near].second == y - rows_up && cells[near].first <= x + hop;
           ++near) {
        const size_t ours = first_of(cell);
        const size_t theirs = first_of(near);
        earlier[std::max(ours, theirs)] = std::min(ours, theirs);
      }
    }
  }
  std::vector<std::vector<NearCell>> clusters;
  std::vector<size_t> cluster_of(cells.size());
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    const size_t first = first_of(cell);
    if (first == cell) {
      cluster_of[cell] = clusters.size();
      clusters.emplace_back().reserve(8);
    }
    clusters[cluster_of[first]].push_back(cells[cell]);
  }
  return clusters;
}

}  // namespace lifescope
