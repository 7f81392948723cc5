#include "analysis/objects/ash_sorter.h"

#include <algorithm>
#include <tuple>

#include "analysis/objects/objects.h"
#include "analysis/periods/describe.h"
#include "analysis/periods/find_period.h"
#include "base/status.h"

namespace lifescope {
namespace {

// An entry of a result, its example, and its place in the sorter.
constexpr size_t kBytesOfKind = 1800;
constexpr size_t kMostUnplottedCells = 1 << 17;

}  // namespace

// Remembers the kind of each shape that has been met, since most objects are like an earlier one.
class AshSorter::KnownShapes {
 public:
  // The place for the kind of `cells`, which is null if they are new. Valid until the next call.
  SortedKind*& operator[](CellSequence cells) {
    shape_.clear();
    NearCell first;
    cells([&](const NearCell& cell) {
      if (shape_.empty()) first = cell;
      if (shape_.size() == kLargestShape) return;
      shape_.emplace_back(cell.first - first.first, cell.second - first.second);
    });
    if (shape_.size() == kLargestShape) return unremembered_ = nullptr;
    if (const auto found = kinds_.find(shape_); found != kinds_.end()) return found->second;
    if (bytes_ > kMostBytes) {
      kinds_.clear();
      bytes_ = 0;
    }
    bytes_ += shape_.size() * sizeof(NearCell) + kBytesOfMapEntry;
    return kinds_[shape_];
  }

 private:
  static constexpr size_t kLargestShape = 20'000;
  static constexpr size_t kMostBytes = size_t{4} << 20;
  static constexpr size_t kBytesOfMapEntry = 96;

  std::map<std::vector<NearCell>, SortedKind*> kinds_;
  size_t bytes_ = 0;
  std::vector<NearCell> shape_;
  SortedKind* unremembered_ = nullptr;
};

AshSorter::AshSorter(const Operations& ops, Keep keep, bool locates)
    : ops_(ops),
      keep_(keep),
      locates_(locates),
      memory_(ops.engine().store().get(), size_t{16} << 20),
      known_shapes_(std::make_unique<KnownShapes>()) {}
AshSorter::~AshSorter() = default;

absl::Status AshSorter::AddPart(const Subject& subject, const Cycle& part, Seen seen) {
  subject_ = subject;
  const Point corner = part.phase.Bounds().value_or(Rect()).Corner();
  RETURN_IF_ERROR(Separate(ops_, part, [&](CellSequence cells) {
    ASSIGN_OR_RETURN(const SortedKind* kind, Count(cells, corner, part));
    if (kind != nullptr) seen(*kind);
    return absl::OkStatus();
  }));
  return PlotMatches(corner);
}

absl::Status AshSorter::AddSettlement(const Subject& subject, const Settlement& settlement,
                                      Seen seen) {
  for (Cycle part : settlement.parts) {
    ASSIGN_OR_RETURN(part.phase, part.At(ops_, settlement.generation));
    RETURN_IF_ERROR(AddPart(subject, part, seen));
  }
  return absl::OkStatus();
}

absl::StatusOr<const SortedKind*> AshSorter::AddObject(const Subject& subject,
                                                       const Cycle& object) {
  subject_ = subject;
  const Point corner = object.phase.Bounds().value_or(Rect()).Corner();
  const auto cells = [&](CellVisitor visit) { ForEachNearCell(object.phase, visit); };
  ASSIGN_OR_RETURN(const SortedKind* kind, Count(cells, corner, object));
  RETURN_IF_ERROR(PlotMatches(corner));
  return kind;
}

// The place for the kind of `cells`, as KnownShapes gives it.
SortedKind*& AshSorter::KnownKind(CellSequence cells, const Point& corner, const Snapshot& phase) {
  const Rule& rule = phase.rule();
  // Under these, what an object does depends on where it is.
  if (rule.grid().IsBounded() || rule.lattice().parities() > 1) return unremembered_ = nullptr;
  if (rule.states() == 2) return (*known_shapes_)[cells];
  // Each cell is followed by a made-up one that stands for its state.
  const auto with_states = [&](CellVisitor visit) {
    cells([&](const NearCell& cell) {
      visit(cell);
      visit({cell.first + phase.StateAt(corner + Point{cell.first, cell.second}), cell.second});
    });
  };
  return (*known_shapes_)[with_states];
}

absl::StatusOr<const SortedKind*> AshSorter::Count(CellSequence cells, const Point& corner,
                                                   const Cycle& part) {
  SortedKind*& kind = KnownKind(cells, corner, part.phase);
  if (kind == nullptr || kind->objects.empty() || keep_ == Keep::kEveryObject) {
    ASSIGN_OR_RETURN(Snapshot object, PatternOf(ops_, cells, corner, part.phase));
    ASSIGN_OR_RETURN(const Snapshot live, subject_.WithoutWalls(ops_, object));
    if (live.IsEmpty()) return nullptr;
    if (kind == nullptr) {
      ASSIGN_OR_RETURN(kind, KindOf(object, part.period));
    }
    if (kind->objects.empty() || keep_ == Keep::kEveryObject) {
      ASSIGN_OR_RETURN(object, subject_.InOwnRule(ops_, object));
      kind->objects.push_back(std::move(object));
    }
  }
  ++kind->count;
  if (locates_) RETURN_IF_ERROR(Locate(*kind, cells, corner));
  return kind;
}

absl::Status AshSorter::Locate(SortedKind& kind, CellSequence cells, const Point& corner) {
  if (kind.unplotted.empty()) with_unplotted_.push_back(&kind);
  NearBounds bounds;
  cells([&](const NearCell& cell) {
    bounds.Add(cell);
    kind.unplotted.push_back(cell);
    ++unplotted_cells_;
  });
  kind.matches.count = kind.count;
  if (kind.matches.places.size() < Matches::kMostPlaces) {
    RETURN_IF_ERROR(memory_.Grow(2 * sizeof(Rect), ops_.interrupt()));
    kind.matches.places.push_back(bounds.From(corner));
  }
  return unplotted_cells_ > kMostUnplottedCells ? PlotMatches(corner) : absl::OkStatus();
}

absl::Status AshSorter::PlotMatches(const Point& corner) {
  unplotted_cells_ = 0;
  for (SortedKind* kind : std::exchange(with_unplotted_, {})) {
    ASSIGN_OR_RETURN(const Snapshot more,
                     PatternOf(ops_, std::exchange(kind->unplotted, {}), corner, {}));
    ASSIGN_OR_RETURN(kind->matches.cells, ops_.Union(kind->matches.cells, more));
  }
  return absl::OkStatus();
}

absl::StatusOr<SortedKind*> AshSorter::KindOf(const Snapshot& object, int64_t longest_period) {
  ASSIGN_OR_RETURN(const ObjectKind kind, KindOfObject(ops_, subject_, object, longest_period));
  if (!kinds_.contains(kind.key)) {
    RETURN_IF_ERROR(memory_.Grow(kBytesOfKind + 3 * kind.key.size(), ops_.interrupt()));
  }
  return &kinds_.try_emplace(kind.key, SortedKind{{kind}}).first->second;
}

absl::StatusOr<ObjectKind> KindOfObject(const Operations& ops, const Subject& subject,
                                        const Snapshot& object, int64_t longest_period) {
  ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, FindPeriod(ops, object, {longest_period}));
  if (!cycle) return absl::InternalError("an object of the census is not periodic");
  ASSIGN_OR_RETURN(Description found, DescribeCycle(ops, *cycle, subject));
  // A glider that goes round a torus counts as a glider.
  if (found.in_the_open && !subject.IsInTheOpen()) {
    ASSIGN_OR_RETURN(found.identity, DescribeCycle(ops, *found.in_the_open));
  }
  ObjectKind kind = KindOf(found.identity);
  if (kind.apgcode.empty()) kind.key = "p" + kind.motion.period.ToString();
  // The code of a large object gives only its kind and period.
  if (kind.apgcode.empty() || kind.apgcode.starts_with("ov_")) {
    ASSIGN_OR_RETURN(const std::string shape, ShapeKeyOf(ops, found.in_the_open.value_or(*cycle)));
    kind.key += shape;
  }
  return kind;
}

std::vector<Census::Entry> AshSorter::TakeEntries() {
  std::vector<Census::Entry> entries;
  for (auto& [key, kind] : kinds_) {
    if (kind.count == 0) continue;
    SortIntoReadingOrder(kind.matches.places);
    entries.push_back({kind, std::exchange(kind.count, 0), std::exchange(kind.objects, {}),
                       std::exchange(kind.matches, {})});
  }
  std::ranges::stable_sort(entries, std::greater(), &Census::Entry::count);
  return entries;
}

void SortIntoReadingOrder(std::vector<Rect>& places) {
  std::ranges::sort(places, {}, [](const Rect& place) { return std::tie(place.y, place.x); });
}

}  // namespace lifescope
