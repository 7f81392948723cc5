#include "analysis/objects/near_cells.h"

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
  const auto place_of = [&](size_t i, int x, int y) {
    return std::pair(cells[i].second + y, cells[i].first + x);
  };
  std::vector<size_t> cluster_of;
  std::vector<std::vector<NearCell>> clusters(
      NumberClusters(cells.size(), place_of, hop, cluster_of));
  for (size_t i = 0; i < cells.size(); ++i) clusters[cluster_of[i]].push_back(cells[i]);
  return clusters;
}

}  // namespace lifescope
