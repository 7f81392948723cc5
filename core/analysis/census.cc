#include "analysis/census.h"

#include <algorithm>
#include <map>

#include "analysis/describe.h"
#include "analysis/fate.h"
#include "analysis/separation.h"
#include "analysis/shapes.h"
#include "analysis/wording.h"
#include "base/status.h"
#include "lifescope/analysis.h"
#include "store/working_memory.h"

namespace lifescope {
namespace {

// What has been found of one kind of object.
struct Kind {
  std::string apgcode;
  std::string name;
  std::string description;
  std::string noun;
  uint64_t count = 0;
  std::vector<Snapshot> objects;
};

// Remembers the kind of each shape that has been met, since most objects are like an earlier one.
class KnownShapes {
 public:
  // The place for the kind of `cells`, which is null if they are new. Valid until the next call.
  Kind*& operator[](CellSequence cells) {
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

  std::map<std::vector<NearCell>, Kind*> kinds_;
  size_t bytes_ = 0;
  std::vector<NearCell> shape_;
  Kind* unremembered_ = nullptr;
};

}  // namespace

class CensusTaker {
 public:
  enum class Keep { kEveryObject, kOneOfEachKind };

  CensusTaker(const Operations& ops, Keep keep)
      : ops_(ops), keep_(keep), memory_(ops.engine().store().get(), size_t{16} << 20) {}

  // `Result` is Census or Tally, and `to_entry` turns a Kind into one of its entries.
  template <typename Result, typename ToEntry>
  absl::StatusOr<Result> Take(const Snapshot& pattern, const AnalysisOptions& options,
                              ToEntry to_entry) {
    RETURN_IF_ERROR(CheckSeparable(pattern.rule()));
    ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops_, pattern));
    if (subject.IsEmpty()) return Result{.settles_at = pattern.generation()};
    ASSIGN_OR_RETURN(Fate fate, FindFate(ops_, subject, options));
    if (const auto* cycle = std::get_if<Cycle>(&fate.outcome)) {
      fate.outcome = Settlement{pattern.generation(), {*cycle}};
    }
    Result result{.generations_searched = fate.generations_searched,
                  .grows = std::holds_alternative<Growth>(fate.outcome)};
    auto* settlement = std::get_if<Settlement>(&fate.outcome);
    if (settlement == nullptr) return result;
    result.settles_at = settlement->generation;
    ASSIGN_OR_RETURN(result.entries, List<typename Result::Entry>(subject, *settlement, to_entry));
    return result;
  }

  template <typename Entry, typename ToEntry>
  absl::StatusOr<std::vector<Entry>> List(const Subject& subject, Settlement& settlement,
                                          ToEntry to_entry) {
    subject_ = subject;
    for (Cycle& part : settlement.parts) {
      ASSIGN_OR_RETURN(part.phase, part.At(ops_, settlement.generation));
      const Point corner = part.phase.Bounds().value_or(Rect()).Corner();
      RETURN_IF_ERROR(
          Separate(ops_, part, [&](CellSequence cells) { return Count(cells, corner, part); }));
    }
    std::vector<Entry> entries;
    entries.reserve(kinds_.size());
    for (Kind* kind : CommonestFirst()) entries.push_back(to_entry(*kind));
    return entries;
  }

 private:
  // An entry of the result, its example, and its place in `kinds_`.
  static constexpr size_t kBytesOfKind = 960;

  // The place for the kind of `cells`, as KnownShapes gives it.
  Kind*& KnownKind(CellSequence cells, const Point& corner, const Snapshot& phase) {
    const Rule& rule = phase.rule();
    // Under these, what an object does depends on where it is.
    if (rule.grid().IsBounded() || IsTriangular(rule)) return unremembered_ = nullptr;
    if (rule.states() == 2) return known_shapes_[cells];
    // Each cell is followed by a made-up one that stands for its state.
    const auto with_states = [&](CellVisitor visit) {
      cells([&](const NearCell& cell) {
        visit(cell);
        visit({cell.first + phase.StateAt(corner + Point{cell.first, cell.second}), cell.second});
      });
    };
    return known_shapes_[with_states];
  }

  absl::Status Count(CellSequence cells, const Point& corner, const Cycle& part) {
    Kind*& kind = KnownKind(cells, corner, part.phase);
    if (kind == nullptr || keep_ == Keep::kEveryObject) {
      ASSIGN_OR_RETURN(Snapshot object, PatternOf(ops_, cells, corner, part.phase));
      ASSIGN_OR_RETURN(const Snapshot live, subject_.WithoutWalls(ops_, object));
      if (live.IsEmpty()) return absl::OkStatus();
      if (kind == nullptr) {
        ASSIGN_OR_RETURN(kind, KindOf(object, part.period));
      }
      if (kind->objects.empty() || keep_ == Keep::kEveryObject) {
        ASSIGN_OR_RETURN(object, subject_.InOwnRule(ops_, object));
        kind->objects.push_back(std::move(object));
      }
    }
    ++kind->count;
    return absl::OkStatus();
  }

  absl::StatusOr<Kind*> KindOf(const Snapshot& object, int64_t longest_period) {
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, FindCycle(ops_, object, longest_period));
    if (!cycle) return absl::InternalError("an object of the census is not periodic");
    ASSIGN_OR_RETURN(Description found, DescribeCycle(ops_, *cycle, subject_));
    // A glider that goes round a torus counts as a glider.
    if (found.in_the_open && !subject_.IsInTheOpen()) {
      ASSIGN_OR_RETURN(found.identity, DescribeCycle(ops_, *found.in_the_open));
    }
    Kind kind{.apgcode = found.identity.apgcode,
              .name = found.identity.name,
              .noun = NounFor(found.identity)};
    std::string key = kind.apgcode;
    if (key.empty()) {
      kind.description = ObjectText(found.identity);
      ASSIGN_OR_RETURN(key, ShapeKeyOf(ops_, found.in_the_open.value_or(*cycle)));
      key = kind.description + key;
    }
    if (!kinds_.contains(key)) {
      RETURN_IF_ERROR(memory_.Grow(kBytesOfKind + 2 * key.size(), ops_.interrupt()));
    }
    return &kinds_.try_emplace(std::move(key), std::move(kind)).first->second;
  }

  std::vector<Kind*> CommonestFirst() {
    std::vector<Kind*> sorted;
    sorted.reserve(kinds_.size());
    for (auto& [key, kind] : kinds_) {
      if (kind.count > 0) sorted.push_back(&kind);
    }
    std::ranges::stable_sort(sorted, std::greater(), &Kind::count);
    return sorted;
  }

  const Operations ops_;
  Keep keep_;
  WorkingMemory memory_;
  Subject subject_;
  std::map<std::string, Kind> kinds_;
  KnownShapes known_shapes_;
  Kind* unremembered_ = nullptr;
};

AshLister::AshLister(const Operations& ops)
    : taker_(std::make_unique<CensusTaker>(ops, CensusTaker::Keep::kEveryObject)) {}
AshLister::~AshLister() = default;

absl::StatusOr<std::vector<AshEntry>> AshLister::List(const Subject& subject,
                                                      Settlement settlement) {
  RETURN_IF_ERROR(CheckSeparable(subject.cells().rule()));
  return taker_->List<AshEntry>(subject, settlement, [](Kind& kind) {
    kind.count = 0;
    return AshEntry{kind.noun, std::exchange(kind.objects, {})};
  });
}

absl::StatusOr<Census> TakeCensus(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options) {
  return CatchingBadAlloc([&] {
    return CensusTaker({universe, options.stop}, CensusTaker::Keep::kEveryObject)
        .Take<Census>(pattern, options, [](Kind& kind) {
          return Census::Entry{std::move(kind.apgcode), std::move(kind.name),
                               std::move(kind.objects)};
        });
  });
}

absl::StatusOr<Tally> CountObjects(Universe& universe, const Snapshot& pattern,
                                   const AnalysisOptions& options) {
  return CatchingBadAlloc([&] {
    return CensusTaker({universe, options.stop}, CensusTaker::Keep::kOneOfEachKind)
        .Take<Tally>(pattern, options, [](Kind& kind) {
          return Tally::Entry{std::move(kind.apgcode), std::move(kind.name), kind.count,
                              std::move(kind.objects.front()), std::move(kind.description)};
        });
  });
}

}  // namespace lifescope
