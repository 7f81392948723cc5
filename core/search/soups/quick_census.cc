#include "search/soups/quick_census.h"

#include <algorithm>
#include <limits>

#include "base/status.h"

namespace lifescope {
namespace {

// Cells that are further apart than this have no neighbour in common.
constexpr int kInfluence = 2;
// The pieces of one oscillator, such as a pentadecathlon, can be this far apart.
constexpr int kWidestGap = 10;
constexpr size_t kMostShapes = 1 << 14;
constexpr double kNever = std::numeric_limits<double>::infinity();

int64_t GapBetween(const NearBounds& a, const NearBounds& b) {
  return std::max({a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom});
}

// The first time from now on at which the two may be within each other's influence.
double TimeOfMeeting(const SmallCycle& a, const SmallCycle& b) {
  constexpr double kReach = kInfluence + 1e-6;  // Rounding must never hide a meeting.
  double from = 0;
  double until = kNever;
  for (const auto axis : {&SmallCycle::across, &SmallCycle::down}) {
    // They are near while `a` has gained between this much and that much on `b`.
    const double least = (b.*axis).least - (a.*axis).most - kReach;
    const double most = (b.*axis).most - (a.*axis).least + kReach;
    const double gain = (a.*axis).speed - (b.*axis).speed;
    if (gain == 0) {
      if (least > 0 || most < 0) return kNever;
      continue;
    }
    from = std::max(from, (gain > 0 ? least : most) / gain);
    until = std::min(until, (gain > 0 ? most : least) / gain);
  }
  return from <= until ? from : kNever;
}

bool MoveAlike(const SmallCycle& a, const SmallCycle& b) {
  return a.across.speed == b.across.speed && a.down.speed == b.down.speed;
}

bool IsStill(const SmallCycle& cycle) {
  return cycle.period == 1 && cycle.displacement == NearCell();
}

}  // namespace

QuickCensus::Cluster QuickCensus::ClusterOf(std::vector<NearCell> cells) {
  const NearBounds bounds = NearBoundsOf(cells);
  key_.clear();
  for (auto& [x, y] : cells) {
    x -= bounds.left;
    y -= bounds.top;
    key_.push_back(static_cast<char>(x));
    key_.push_back(static_cast<char>(y));
  }
  Shape* shape = &too_large_;
  if (std::max(bounds.width(), bounds.height()) < kSquareSide) {
    const std::unique_ptr<Shape>* known = shapes_.Find(key_);
    if (known == nullptr) {
      const bool strobes = subject_.cells().rule().Strobes();
      known = &shapes_
                   .Insert(key_, std::make_unique<Shape>(Shape{FindSmallCycle(
                                     ops_.engine().kernel(), circuits_, strobes, cells)}))
                   .first;
    }
    shape = known->get();
  }
  SmallCycle cycle = shape->cycle.value_or(SmallCycle{});
  for (double* side : {&cycle.across.least, &cycle.across.most})
    *side += static_cast<double>(bounds.left);
  for (double* side : {&cycle.down.least, &cycle.down.most})
    *side += static_cast<double>(bounds.top);
  return {std::move(cells), bounds, shape, cycle};
}

void QuickCensus::Join(size_t first, size_t second) {
  std::vector<NearCell> cells;
  for (const size_t index : {first, second}) {
    const Cluster& cluster = clusters_[index];
    for (const auto& [x, y] : cluster.cells)
      cells.emplace_back(x + cluster.bounds.left, y + cluster.bounds.top);
  }
  std::ranges::sort(cells, IsBeforeInReadingOrder);
  clusters_[std::min(first, second)] = ClusterOf(std::move(cells));
  std::swap(clusters_[std::max(first, second)], clusters_.back());
  clusters_.pop_back();
}

bool QuickCensus::JoinUntilIndependent() {
  // All the clusters before `next` have cycles, and those that move alike are clear of each other.
  for (size_t next = 0; next < clusters_.size();) {
    const Cluster& cluster = clusters_[next];
    std::optional<size_t> partner;
    if (cluster.cycle.period == 0) {
      int64_t least_gap = kWidestGap + 1;
      for (size_t other = 0; other < clusters_.size() && cluster.shape != &too_large_; ++other) {
        const int64_t gap = GapBetween(cluster.bounds, clusters_[other].bounds);
        if (other == next || gap >= least_gap) continue;
        least_gap = gap;
        partner = other;
      }
      if (!partner) return false;
    }
    for (size_t other = 0; other < next && !partner; ++other) {
      const SmallCycle& earlier = clusters_[other].cycle;
      // Still lifes are known to be clear, since their cells are in different clusters.
      if (!(IsStill(earlier) && IsStill(cluster.cycle)) && MoveAlike(earlier, cluster.cycle) &&
          TimeOfMeeting(earlier, cluster.cycle) != kNever)
        partner = other;
    }
    if (partner) Join(next, *partner);
    next = partner ? std::min(next, *partner) : next + 1;
  }
  return true;
}

absl::Status QuickCensus::Name(const Cluster& cluster) {
  const Snapshot blank = Snapshot().WithRule(subject_.cells().rule());
  ASSIGN_OR_RETURN(const Snapshot cells, PatternOf(ops_, cluster.cells, {}, blank));
  const auto [dx, dy] = cluster.cycle.displacement;
  std::vector<const SortedKind*> objects;
  RETURN_IF_ERROR(sorter_.AddPart(subject_, {cells, cluster.cycle.period, {dx, dy}},
                                  [&](const SortedKind& kind) { objects.push_back(&kind); }));
  cluster.shape->objects = std::move(objects);
  return absl::OkStatus();
}

absl::StatusOr<QuickCensus::Finding> QuickCensus::Take(std::span<const NearCell> cells,
                                                       std::vector<const SortedKind*>& objects) {
  if (shapes_.size() > kMostShapes) shapes_.Clear();
  clusters_.clear();
  for (std::vector<NearCell>& cluster : ClustersOf(cells, kInfluence))
    clusters_.push_back(ClusterOf(std::move(cluster)));
  if (!JoinUntilIndependent()) return Finding{Finding::Kind::kUnclear};
  double meeting = kNever;
  for (const Cluster& ship : clusters_) {
    if (ship.cycle.displacement == NearCell()) continue;
    for (const Cluster& other : clusters_) {
      if (!MoveAlike(ship.cycle, other.cycle))
        meeting = std::min(meeting, TimeOfMeeting(ship.cycle, other.cycle));
    }
  }
  if (meeting != kNever) return Finding{Finding::Kind::kWillMeet, meeting};
  for (const Cluster& cluster : clusters_) {
    if (cluster.shape->objects.empty()) RETURN_IF_ERROR(Name(cluster));
    objects.insert(objects.end(), cluster.shape->objects.begin(), cluster.shape->objects.end());
  }
  return Finding{Finding::Kind::kSettled};
}

}  // namespace lifescope
