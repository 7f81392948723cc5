#include "analysis/ports/signals.h"

#include "analysis/periods/describe.h"
#include "analysis/periods/find_period.h"
#include "analysis/work.h"
#include "base/geometry.h"
#include "base/status.h"

namespace lifescope {
namespace {

constexpr int kMostCellsOfShip = 64;
constexpr int kLongestPeriodOfShip = 16;

void NoteShips(const std::vector<Voyage>& voyages, const BigInt& now, Timetable& timetable) {
  for (const Voyage& voyage : voyages) {
    auto known = std::ranges::find_if(timetable.ships, [&](const Voyage& other) {
      return other.SharesLaneWith(voyage) && other.generation == voyage.generation;
    });
    if (known == timetable.ships.end()) known = timetable.ships.insert(known, {voyage, now});
    known->last_seen = now;
  }
}

}  // namespace

BigInt ShipForm::StepsTo(const Point& offset) const {
  const BigInt length = Dot(step(), step());
  return (Dot(offset, step()) * 2 + length) / (length * 2);
}

Voyage Voyage::Moved(const Point& offset, const BigInt& delay) const {
  const BigInt steps = form->StepsTo(corner + offset);
  return {form, corner + offset - Times(form->step(), steps),
          generation + delay - steps * form->period()};
}

std::vector<Cluster> ClustersIn(const Snapshot& cells, int hop) {
  std::vector<Cluster> clusters;
  if (cells.IsEmpty()) return clusters;
  const Point corner = CornerOf(cells);
  for (std::vector<NearCell>& shape : ClustersOf(NearCellsOf(cells), hop)) {
    const NearBounds bounds = NearBoundsOf(shape);
    for (auto& [x, y] : shape) x -= bounds.left, y -= bounds.top;
    clusters.push_back({bounds.From(corner).Corner(), std::move(shape)});
  }
  return clusters;
}

absl::StatusOr<std::optional<Voyage>> ShipSpotter::VoyageOf(const Operations& ops,
                                                            const std::vector<NearCell>& shape,
                                                            const Rule& rule) {
  if (shape.size() > kMostCellsOfShip) return std::nullopt;
  if (const auto known = shapes_.find(shape); known != shapes_.end()) return known->second;
  std::vector<Point> points;
  points.reserve(shape.size());
  for (const auto& [x, y] : shape) points.push_back({x, y});
  ASSIGN_OR_RETURN(const Snapshot cells, ops.Paint(Snapshot().WithRule(rule), points, 1));
  ASSIGN_OR_RETURN(const std::optional<Cycle> cycle,
                   FindPeriod(ops, cells, {kLongestPeriodOfShip, 2 * kMostCellsOfShip}));
  work_ += WorkOfPass(cells) * kLongestPeriodOfShip;
  if (!cycle || cycle->displacement == Point()) return shapes_[shape];
  ASSIGN_OR_RETURN(const Identity identity, NameCycle(ops, *cycle));
  const ShipForm& form = forms_.emplace_back(ShipForm{KindOf(identity), cells});
  RETURN_IF_ERROR(ForEachPhase(ops, *cycle, [&](const Snapshot& phase) {
    shapes_[NearCellsOf(phase)] = Voyage{&form, -CornerOf(phase), -phase.generation()};
    return absl::OkStatus();
  }));
  return shapes_[shape];
}

absl::StatusOr<ShipSpotter::Sky> ShipSpotter::Spot(const Operations& ops, const Snapshot& cells) {
  Sky sky;
  for (const Cluster& cluster : ClustersIn(cells, 2 * cells.rule().range())) {
    ASSIGN_OR_RETURN(const std::optional<Voyage> voyage,
                     VoyageOf(ops, cluster.shape, cells.rule()));
    if (voyage) sky.voyages.push_back(voyage->Moved(cluster.corner, cells.generation()));
    sky.has_others |= !voyage;
  }
  return sky;
}

absl::StatusOr<Timetable> TimetableOf(const Operations& ops, const Snapshot& pattern,
                                      const Rect& region,
                                      const std::vector<std::vector<NearCell>>& shapes,
                                      ShipSpotter& spotter) {
  constexpr Effort kEffortForTimetable = Effort::OfSeconds(0.5);
  constexpr int kMostCellsInRegion = 100'000;
  constexpr size_t kMostSightings = 4096;
  const int stride = shapes.empty() ? 16 : 1;
  Timetable timetable;
  Snapshot now = pattern;
  double work = -spotter.work();
  for (int age = 0;
       age <= kTimetableGenerations && work + spotter.work() < kEffortForTimetable.work;
       age += stride) {
    ASSIGN_OR_RETURN(const Snapshot near, ops.Crop(now, region));
    if (now.Population() > kMostCellsInRegion * 100 || near.Population() > kMostCellsInRegion ||
        timetable.ships.size() + timetable.appearances.size() > kMostSightings)
      break;
    if (shapes.empty()) {
      ASSIGN_OR_RETURN(const ShipSpotter::Sky sky, spotter.Spot(ops, near));
      NoteShips(sky.voyages, now.generation(), timetable);
    } else {
      for (const auto& [corner, shape] : ClustersIn(near, 1)) {
        const size_t place = std::ranges::find(shapes, shape) - shapes.begin();
        if (place < shapes.size())
          timetable.appearances.push_back({place, corner, now.generation()});
      }
    }
    work += WorkOfGeneration(now) * stride + near.Population().ToDouble();
    ASSIGN_OR_RETURN(now, ops.Advance(now, stride));
  }
  return timetable;
}

}  // namespace lifescope
