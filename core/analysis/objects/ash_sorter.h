#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/objects/near_cells.h"
#include "analysis/periods/cycle.h"
#include "analysis/settling.h"
#include "analysis/subject.h"
#include "lifescope/analysis.h"
#include "lifescope/foresight.h"
#include "store/working_memory.h"

namespace lifescope {

// What has been found of one kind of object.
struct SortedKind : Census::Entry {
  std::vector<NearCell> unplotted;  // Cells that have yet to be added to the matches.
};

// Splits ash into objects, and counts them by kind. It remembers the shapes that it has met, so all
// the subjects must have one rule and the same walls.
class AshSorter {
 public:
  enum class Keep { kOneOfEachKind, kEveryObject };

  using Seen = absl::FunctionRef<void(const SortedKind&)>;

  // If it `locates`, it fills in the matches.
  AshSorter(const Operations& ops, Keep keep, bool locates = false);
  ~AshSorter();

  // Adds every object in the phase of `part`, and shows `seen` the kind of each.
  absl::Status AddPart(const Subject& subject, const Cycle& part, Seen seen);
  // The same for each part, as it is at the generation of the settlement.
  absl::Status AddSettlement(
      const Subject& subject, const Settlement& settlement, Seen seen = [](const SortedKind&) {});
  // Adds what is known to be one object. Its kind is null if it is only a wall.
  absl::StatusOr<const SortedKind*> AddObject(const Subject& subject, const Cycle& object);

  // The kinds that have a count, commonest first. Counting then starts again.
  std::vector<Census::Entry> TakeEntries();
  size_t kinds_met() const { return kinds_.size(); }

 private:
  class KnownShapes;

  SortedKind*& KnownKind(CellSequence cells, const Point& corner, const Snapshot& phase);
  absl::StatusOr<const SortedKind*> Count(CellSequence cells, const Point& corner,
                                          const Cycle& part);
  absl::StatusOr<SortedKind*> KindOf(const Snapshot& object, int64_t longest_period);
  absl::Status Locate(SortedKind& kind, CellSequence cells, const Point& corner);
  absl::Status PlotMatches(const Point& corner);

  const Operations ops_;
  Keep keep_;
  bool locates_;
  WorkingMemory memory_;
  Subject subject_;
  std::map<std::string, SortedKind> kinds_;
  std::unique_ptr<KnownShapes> known_shapes_;
  SortedKind* unremembered_ = nullptr;
  std::vector<SortedKind*> with_unplotted_;
  size_t unplotted_cells_ = 0;
};

// `object` is one object of the subject's ash.
absl::StatusOr<ObjectKind> KindOfObject(const Operations& ops, const Subject& subject,
                                        const Snapshot& object, int64_t longest_period);

// Puts rectangles in the order of their top-left corners, row by row.
void SortIntoReadingOrder(std::vector<Rect>& places);

// Counts the entries' objects. A group that has a name of its own in Life is one object, as four
// blinkers may be a traffic light.
Outcome::Counts CountWithConstellations(const std::vector<Census::Entry>& ash);

}  // namespace lifescope
