#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/objects/near_cells.h"
#include "analysis/periods/cycle.h"
#include "analysis/subject.h"
#include "lifescope/analysis.h"
#include "store/working_memory.h"

namespace lifescope {

// What has been found of one kind of object.
struct ObjectKind {
  std::string key;  // Tells it from every other kind. It is the apgcode, if that has its cells.
  std::string apgcode;
  std::string name;
  std::string description;
  std::string noun;
  uint64_t count = 0;
  std::vector<Snapshot> objects;
  Matches matches;
  std::vector<NearCell> unplotted;  // Cells that have yet to be added to the matches.
};

// Splits ash into objects, and counts them by kind. It remembers the shapes that it has met, so all
// the subjects must have one rule and the same walls.
class AshSorter {
 public:
  enum class Keep { kOneOfEachKind, kOneAndMatches, kEveryObject };

  AshSorter(const Operations& ops, Keep keep);
  ~AshSorter();

  // Adds every object in the phase of `part`, and shows `seen` the kind of each.
  absl::Status AddPart(
      const Subject& subject, const Cycle& part,
      absl::FunctionRef<void(const ObjectKind&)> seen = [](const ObjectKind&) {});
  // Adds what is known to be one object. Its kind is null if it is only a wall.
  absl::StatusOr<const ObjectKind*> AddObject(const Subject& subject, const Cycle& object);

  // The kinds that have a count. They last as long as the sorter does.
  std::vector<ObjectKind*> CommonestFirst();
  size_t kinds_met() const { return kinds_.size(); }

 private:
  class KnownShapes;

  ObjectKind*& KnownKind(CellSequence cells, const Point& corner, const Snapshot& phase);
  absl::StatusOr<const ObjectKind*> Count(CellSequence cells, const Point& corner,
                                          const Cycle& part);
  absl::StatusOr<ObjectKind*> KindOf(const Snapshot& object, int64_t longest_period);
  absl::Status Locate(ObjectKind& kind, CellSequence cells, const Point& corner);
  absl::Status PlotMatches(const Point& corner);

  const Operations ops_;
  Keep keep_;
  WorkingMemory memory_;
  Subject subject_;
  std::map<std::string, ObjectKind> kinds_;
  std::unique_ptr<KnownShapes> known_shapes_;
  ObjectKind* unremembered_ = nullptr;
  std::vector<ObjectKind*> with_unplotted_;
  size_t unplotted_cells_ = 0;
};

// Puts rectangles in the order of their top-left corners, row by row.
void SortIntoReadingOrder(std::vector<Rect>& places);

}  // namespace lifescope
