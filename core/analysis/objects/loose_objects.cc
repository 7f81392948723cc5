#include <algorithm>
#include <map>
#include <vector>

#include "analysis/objects/near_cells.h"
#include "analysis/objects/objects.h"
#include "analysis/periods/find_period.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/status.h"

namespace lifescope {
namespace {

// In some rules any length of a wick is stable, and FindObject gives as much as it has looked at.
bool IsCutFromAWick(const Snapshot& object) {
  const Rect bounds = object.Bounds().value_or(Rect());
  return std::max(bounds.width, bounds.height) >= kWidestLooseObject;
}

class LooseObjectFinder {
 public:
  LooseObjectFinder(const Operations& ops, const Snapshot& pattern, const Snapshot& part,
                    absl::FunctionRef<absl::Status(const Cycle&)> visit)
      : ops_(ops), pattern_(pattern), part_(part), visit_(visit) {}

  absl::StatusOr<bool> Run() {
    for (const std::vector<NearCell>& cluster : ClustersOf(NearCellsOf(part_), hop_))
      RETURN_IF_ERROR(Split(cluster));
    return is_complete_;
  }

 private:
  // The objects of a cluster that was met before, and where its corner was.
  struct Precedent {
    Point corner;
    std::vector<Cycle> objects;
  };

  absl::Status Split(std::vector<NearCell> cluster) {
    const NearBounds near = NearBoundsOf(cluster);
    const Rect bounds = near.From(corner_);
    for (NearCell& cell : cluster) cell = {cell.first - near.left, cell.second - near.top};
    ASSIGN_OR_RETURN(const bool typical, IsTypical(bounds));
    if (const auto known = precedents_.find(cluster); typical && known != precedents_.end())
      return Repeat(known->second, bounds.Corner());
    Precedent found{bounds.Corner()};
    BigInt cells_found;
    for (const auto& [x, y] : cluster) {
      const Point cell = bounds.Corner() + Point{x, y};
      if (taken_.IsAlive(cell)) continue;
      if (++work_ > kMostWork) return TooMuchWork();
      ASSIGN_OR_RETURN(const Snapshot object, FindObject(ops_, pattern_, cell, 0));
      ASSIGN_OR_RETURN(const auto cycle, FindPeriod(ops_, object, {kLongestLoosePeriod}));
      // A failure is slow, and the rest of a wick would fail too.
      if (!cycle || IsCutFromAWick(object)) {
        is_complete_ = false;
        work_ += kWorkOfFailure;
        return absl::OkStatus();
      }
      RETURN_IF_ERROR(Take(*cycle));
      found.objects.push_back(*cycle);
      cells_found += object.Population();
    }
    if (typical && cells_found == cluster.size() && precedents_.size() < kMostPrecedents)
      precedents_.emplace(std::move(cluster), std::move(found));
    return absl::OkStatus();
  }

  // Whether the shape of a cluster says all about it: no cell near it is outside the part, or
  // belongs to an object that has been found.
  absl::StatusOr<bool> IsTypical(const Rect& bounds) const {
    if (pattern_.rule().states() > 2 || pattern_.rule().lattice().parities() > 1) return false;
    ASSIGN_OR_RETURN(const Snapshot all, ops_.Crop(pattern_, Grown(bounds, hop_)));
    ASSIGN_OR_RETURN(const Snapshot within, ops_.Crop(part_, Grown(bounds, hop_)));
    ASSIGN_OR_RETURN(const Snapshot taken, ops_.Crop(taken_, bounds));
    return all.HasSameCells(within) && taken.IsEmpty();
  }

  absl::Status Repeat(const Precedent& precedent, const Point& corner) {
    for (Cycle object : precedent.objects) {
      ASSIGN_OR_RETURN(object.phase, ops_.Shift(object.phase, corner - precedent.corner));
      RETURN_IF_ERROR(Take(object));
    }
    return absl::OkStatus();
  }

  absl::Status Take(const Cycle& object) {
    ASSIGN_OR_RETURN(taken_, ops_.Union(taken_, object.phase));
    return visit_(object);
  }

  static constexpr size_t kMostPrecedents = 4096;
  // In objects that are found.
  static constexpr int kMostWork = 20'000;
  static constexpr int kWorkOfFailure = 20;

  const Operations& ops_;
  const Snapshot& pattern_;
  const Snapshot& part_;
  const absl::FunctionRef<absl::Status(const Cycle&)> visit_;
  const int hop_ = 2 * pattern_.rule().range();
  const Point corner_ = part_.Bounds().value_or(Rect()).Corner();
  std::map<std::vector<NearCell>, Precedent> precedents_;
  Snapshot taken_;
  bool is_complete_ = true;
  int work_ = 0;
};

}  // namespace

absl::StatusOr<bool> ForEachLooseObject(const Operations& ops, const Snapshot& pattern,
                                        const Snapshot& part,
                                        absl::FunctionRef<absl::Status(const Cycle&)> visit) {
  if (part.Population() > kMostLooseCells) return absl::OutOfRangeError("too many cells to sort");
  return LooseObjectFinder(ops, pattern, part, visit).Run();
}

}  // namespace lifescope
