#include "search/soups/envelopes.h"

#include "analysis/objects/near_cells.h"
#include "analysis/periods/cycle.h"
#include "analysis/small/track.h"
#include "base/status.h"

namespace lifescope {

std::optional<std::vector<BoardCells>> SplitByEnvelope(const BoardCells& cells, int64_t now,
                                                       int64_t generations, Board& board,
                                                       Board& envelope) {
  board.Clear(now);
  board.Add(cells);
  envelope.Clear();
  envelope.Add(cells);
  Board::Picture picture;
  while (board.generation() < now + generations) {
    if (board.IsFull()) return std::nullopt;
    board.Step();
    board.TakePicture(picture);
    envelope.Add(picture);
  }
  BoardCells ever;
  envelope.ListCells(ever);
  // Between two pictures, a spark on each side can go half a step out and back unseen.
  std::vector<size_t> group_of;
  std::vector<BoardCells> groups(NumberClusters(ever.size(), ReadingOrderOf(ever),
                                                kInfluence + Board::kLongestStep, group_of));
  auto next = ever.begin();
  for (const BoardCell cell : cells) {
    next = std::lower_bound(next, ever.end(), cell.place());
    groups[group_of[next - ever.begin()]].push_back(cell);
  }
  return groups;
}

absl::StatusOr<std::vector<Snapshot>> SplitByEnvelope(const Operations& ops,
                                                      const Snapshot& pattern,
                                                      int64_t generations) {
  constexpr int kMostCellsOfEnvelope = 1'000'000;
  if (pattern.rule().grid().IsBounded()) return std::vector{pattern};
  Snapshot envelope = pattern;
  RETURN_IF_ERROR(ForEachPhase(ops, {pattern, generations}, [&](const Snapshot& phase) {
    ASSIGN_OR_RETURN(envelope, ops.Union(envelope, phase));
    return envelope.Population() > kMostCellsOfEnvelope ? TooMuchWork() : absl::OkStatus();
  }));
  const Point corner = envelope.Bounds().value_or(Rect()).Corner();
  std::vector<Snapshot> groups;
  for (const std::vector<NearCell>& cells :
       ClustersOf(NearCellsOf(envelope), 2 * pattern.rule().range())) {
    ASSIGN_OR_RETURN(const Snapshot region, PatternOf(ops, cells, corner, {}));
    ASSIGN_OR_RETURN(groups.emplace_back(), ops.Intersection(pattern, region));
  }
  return groups;
}

}  // namespace lifescope
