#include "lifescope/placements.h"

#include <algorithm>

#include "analysis/subject.h"
#include "base/status.h"
#include "search/driver.h"
#include "search/placements/placing.h"

namespace lifescope {
namespace {

// The ghost in one orientation and phase, at the start's cell.
struct Pose {
  Placement placement;
  Snapshot cells;
};

// No two have the same shape.
absl::StatusOr<std::vector<Pose>> PosesOf(const Operations& ops, const PlacementSearch& search) {
  int64_t phases = 1;
  if (search.phases) {
    ASSIGN_OR_RETURN(const Snapshot open, WithoutGrid(ops, search.ghost));
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, CycleOfGhost(ops, open));
    if (cycle) phases = cycle->period;
  }
  // In the rule's other phase, a ghost is not the same object.
  const int stride = search.ghost.rule().phases();
  std::vector<Pose> poses;
  std::vector<Snapshot> shapes;
  const Lattice lattice = search.ghost.rule().lattice();
  for (const Symmetry turn : search.orientations ? lattice.turns() : lattice.turns().first(1)) {
    for (int phase = 0; phase < phases; phase += stride) {
      const Placement placement{lattice.Compose(search.start.symmetry, turn),
                                search.start.phase + phase, search.start.cell};
      const absl::StatusOr<Snapshot> cells = PutDown(ops, search.ghost, placement);
      // In a rule that is not symmetric, a turned ghost may have no past.
      if (absl::IsFailedPrecondition(cells.status())) continue;
      RETURN_IF_ERROR(cells.status());
      ASSIGN_OR_RETURN(
          const Snapshot shape,
          ops.Shift(*cells, lattice.AllowedShift(-cells->Bounds().value_or(Rect()).Corner())));
      if (std::ranges::any_of(shapes,
                              [&](const Snapshot& seen) { return seen.HasSameCells(shape); }))
        continue;
      shapes.push_back(shape);
      poses.push_back({placement, cells->WithGeneration(search.pattern.generation())});
    }
  }
  return poses;
}

std::vector<std::pair<int, int>> OffsetsNearestFirst(const Lattice& lattice, int radius) {
  std::vector<std::pair<int, int>> offsets;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      if (lattice.AllowsShift({x, y})) offsets.emplace_back(x, y);
    }
  }
  std::ranges::stable_sort(offsets, {}, [](const auto& offset) {
    return offset.first * offset.first + offset.second * offset.second;
  });
  return offsets;
}

// Whether the ghost has no effect on the pattern in the first generation.
absl::StatusOr<bool> StandsClear(const Operations& ops, const Scene& scene) {
  Scene live;
  for (const auto member : {&Scene::pattern, &Scene::ghost, &Scene::together}) {
    ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, scene.*member));
    live.*member = subject.cells();
  }
  if (live.together.Population() != live.pattern.Population() + live.ghost.Population())
    return false;
  for (const auto member : {&Scene::pattern, &Scene::ghost, &Scene::together}) {
    ASSIGN_OR_RETURN(live.*member, ops.Advance(live.*member, 1));
  }
  ASSIGN_OR_RETURN(const Snapshot apart, ops.Union(live.pattern, live.ghost));
  return apart.HasSameCells(live.together);
}

// Nothing, if the ghost cannot be put there.
absl::StatusOr<std::optional<Forecast>> TryGhost(Universe& universe, Forecaster& forecaster,
                                                 Scene scene, PasteMode mode,
                                                 const std::stop_token& stop) {
  const Rect bounds = scene.ghost.Bounds().value_or(Rect());
  if (scene.pattern.rule().grid().Clip(bounds) != bounds) return std::nullopt;
  ASSIGN_OR_RETURN(scene.together, Pasted(universe, scene.pattern, scene.ghost, mode, stop));
  // The other modes are meant for a ghost that lies on the pattern.
  ASSIGN_OR_RETURN(const bool clear,
                   mode == PasteMode::kOr ? StandsClear({universe, stop}, scene) : true);
  if (!clear) return std::nullopt;
  return forecaster.Foresee(scene);
}

void AddToReactions(const Placement& placement, const Forecast& forecast,
                    const PlacementSearch& search,
                    std::vector<PlacementTally::Reaction>& reactions) {
  const PlacementTally::Reaction::Way way{placement, forecast.generation};
  const auto known =
      std::ranges::find(reactions, forecast.outcome, &PlacementTally::Reaction::outcome);
  if (known != reactions.end()) return known->ways.push_back(way);
  reactions.push_back({forecast.outcome, {way}});
  if (search.discovered) search.discovered(placement, forecast);
}

// Task i is pose i % poses at offset i / poses.
absl::Status TallyPlacements(const Universe& lender, const PlacementSearch& search,
                             PlacementTally& tally, const std::stop_token& stop) {
  const Rule& rule = search.pattern.rule();
  if (const std::optional<Rect> bounds = search.pattern.Bounds();
      bounds && rule.grid().Clip(*bounds) != *bounds)
    return absl::FailedPreconditionError("the pattern has cells that are off its grid");
  ASSIGN_OR_RETURN(Universe for_poses, lender.CreateSibling({search.resources.memory_bytes, 1}));
  ASSIGN_OR_RETURN(const std::vector<Pose> poses, PosesOf({for_poses, stop}, search));
  RETURN_IF_ERROR(for_poses.ReleaseMemory(stop));
  const std::vector<std::pair<int, int>> offsets =
      OffsetsNearestFirst(rule.lattice(), search.radius);
  tally.total = poses.size() * offsets.size();

  const auto start_worker =
      [&](Universe& own, const std::stop_token& own_stop) -> absl::StatusOr<SearchPlan::Worker> {
    // This copies the pattern into the universe once and for all.
    ASSIGN_OR_RETURN(const Snapshot pattern, own.Shift(search.pattern, {}, own_stop));
    const auto forecaster = std::make_shared<Forecaster>(own, search.effort, own_stop);
    return [&, pattern, forecaster, own_stop](uint64_t task) -> absl::StatusOr<SearchPlan::Merge> {
      const Pose& pose = poses[task % poses.size()];
      const Point offset{offsets[task / poses.size()].first, offsets[task / poses.size()].second};
      ASSIGN_OR_RETURN(const Snapshot ghost, own.Shift(pose.cells, offset, own_stop));
      ASSIGN_OR_RETURN(const auto forecast,
                       TryGhost(own, *forecaster, {pattern, ghost}, search.mode, own_stop));
      const Placement placement{pose.placement.symmetry, pose.placement.phase,
                                pose.placement.cell + offset};
      return [&, placement, forecast] {
        if (forecast) AddToReactions(placement, *forecast, search, tally.reactions);
        ++tally.done;
        return absl::OkStatus();
      };
    };
  };
  // One trial has little use for another's results, and a small store stays in the cache.
  const size_t enough_bytes =
      (size_t{64} << 20) + 64 * search.pattern.MemoryBytes(lender.memory_budget() / 64);
  return RunSearch(lender,
                   {tally.done, tally.total, /*most_waiting=*/512, search.resources, enough_bytes,
                    start_worker, search.progress},
                   stop);
}

}  // namespace

absl::Status TryPlacements(const Universe& lender, const PlacementSearch& search,
                           PlacementTally& tally, const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return TallyPlacements(lender, search, tally, stop); });
}

}  // namespace lifescope
