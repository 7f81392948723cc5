#pragma once

#include <deque>
#include <memory>

#include "analysis/fate.h"
#include "analysis/objects/ash_sorter.h"
#include "analysis/small/small_run.h"
#include "formats/soups/soup_maker.h"
#include "lifescope/soup_search.h"
#include "search/soups/growth_codes.h"

namespace lifescope {

// One kind of find, as one runner first met it.
struct SoupCatch {
  SoupTally::Entry found;
  SoupTally::Entry* counted = nullptr;  // For the thread that adds up the tally.
};

// Runs soups to their end, one after another, on one thread. Nearly all end on a Board, if their
// rule can have one. The others get the census that any pattern does.
class SoupRunner {
 public:
  // `subject` gives the rule.
  SoupRunner(Universe& universe, Interrupt interrupt, SoupMaker maker, Subject subject);

  // Returns false if the soup passes a limit. Otherwise finds() has one for each object and each
  // code.
  absl::StatusOr<bool> Run(uint64_t number);
  const std::vector<SoupCatch*>& finds() const { return finds_; }
  // This keeps all the finds so far. A catch never moves or changes, so another thread may read it.
  const std::shared_ptr<std::deque<SoupCatch>>& catches() const { return catches_; }

 private:
  using Category = SoupTally::Category;

  absl::StatusOr<Snapshot> Soup();
  // These return whether the soup is decided. The second gives nothing if it comes to the limits.
  absl::StatusOr<bool> RunOnBoard();
  absl::StatusOr<std::optional<bool>> RunWithin(const SmallRun::Limits& limits);
  absl::StatusOr<bool> RunInEngine();
  absl::Status CountSettled();
  // Each of these returns whether it could account for what it was given. If not, it may have left
  // some finds.
  absl::StatusOr<bool> CountSteadyGrowth();
  absl::StatusOr<bool> CountMachine(const BoardCells& cells, int64_t generations);
  absl::StatusOr<bool> CountSteadyGrowthInEngine(const Snapshot& pattern, int64_t generations);
  absl::StatusOr<bool> CountByPopulations(std::span<const int64_t> populations,
                                          absl::FunctionRef<absl::StatusOr<Snapshot>()> group);
  // Only a group that is so far from the soup's place is taken to grow.
  absl::StatusOr<bool> CountIrregularGrowth(int64_t least_distance);
  absl::StatusOr<bool> CountCode(const absl::StatusOr<std::string>& irregular_growth);
  absl::StatusOr<bool> CountSettlement(const Snapshot& pattern, const Fate& fate);
  // Counts the small objects that nothing disturbs for so long, and returns the other groups of
  // cells.
  absl::StatusOr<std::vector<BoardCells>> CountQuietAsh(int64_t generations);
  absl::StatusOr<Snapshot> PatternOfGroup(const BoardCells& cells) const;
  absl::StatusOr<Fate> FateOf(const Snapshot& pattern) const;

  bool HasCode() const;
  absl::Status AddPieces(std::span<const Piece> pieces);
  absl::Status AddTags(int64_t lifespan, int64_t population);
  absl::Status AddCode(Category category, const std::string& code, int64_t figure);
  absl::Status AddFind(const ObjectKind& kind,
                       absl::FunctionRef<absl::StatusOr<SoupTally::Entry>()> describe);

  const Operations ops_;
  SoupMaker maker_;
  const Subject subject_;
  std::optional<SmallRun> run_;
  std::optional<Board> envelope_;
  AshSorter sorter_{ops_, AshSorter::Keep::kOneOfEachKind};
  std::shared_ptr<std::deque<SoupCatch>> catches_ = std::make_shared<std::deque<SoupCatch>>();
  HashMap<std::string, SoupCatch*> by_key_;
  // Of groups of cells, since a replicator takes long to run and is always much the same.
  std::map<BoardCells, std::string> growth_codes_;

  // Of the soup in hand.
  std::string number_;
  int tries_of_steady_growth_ = 0;
  std::vector<SoupCatch*> finds_;
};

}  // namespace lifescope
