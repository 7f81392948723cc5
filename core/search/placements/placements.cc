#include "lifescope/placements.h"

#include <algorithm>
#include <mutex>
#include <span>
#include <vector>

#include "analysis/periods/cycle.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/platform.h"
#include "base/status.h"

namespace lifescope {
namespace {

constexpr int kLongestGhostPeriod = 400;

// It is empty unless the ghost comes back soon.
absl::StatusOr<std::optional<Cycle>> CycleOf(const Operations& ops, const Snapshot& ghost) {
  return FindCycle(ops, ghost, kLongestGhostPeriod, ghost.Population() * 8 + 200);
}

absl::StatusOr<Snapshot> InOpenSpace(const Snapshot& ghost) {
  ASSIGN_OR_RETURN(const Rule rule, ghost.rule().WithGrid({}));
  return ghost.WithRule(rule);
}

absl::StatusOr<Snapshot> PutDown(const Operations& ops, const Snapshot& ghost,
                                 const Placement& placement) {
  ASSIGN_OR_RETURN(Snapshot cells, ops.Turn(ghost, placement.symmetry));
  const Point offset = placement.cell - MiddleCell(cells.Bounds().value_or(Rect()));
  if (placement.phase != 0) {
    ASSIGN_OR_RETURN(cells, InOpenSpace(cells));
  }
  if (placement.phase > 0) {
    ASSIGN_OR_RETURN(cells, ops.Advance(cells, placement.phase));
  } else if (placement.phase < 0) {
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, CycleOf(ops, cells));
    if (!cycle)
      return absl::FailedPreconditionError(
          "only an oscillator or a spaceship can be rewound past its start");
    // A generation cannot be negative, but one that is whole periods later has the same phase.
    const BigInt ahead = BigInt(-placement.phase) * cycle->period;
    const Cycle later{cells.WithGeneration(cells.generation() + ahead), cycle->period,
                      cycle->displacement};
    ASSIGN_OR_RETURN(cells, later.At(ops, later.phase.generation() + placement.phase));
  }
  return ops.Shift(cells.WithRule(ghost.rule()), offset);
}

// The ghost in one orientation and phase, at the start's cell.
struct Pose {
  Placement placement;
  Snapshot cells;
};

// No two have the same shape.
absl::StatusOr<std::vector<Pose>> PosesOf(const Operations& ops, const PlacementSearch& search) {
  int64_t phases = 1;
  if (search.phases) {
    ASSIGN_OR_RETURN(const Snapshot open, InOpenSpace(search.ghost));
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, CycleOf(ops, open));
    if (cycle) phases = cycle->period;
  }
  // Under a strobing rule, a ghost of the other parity is not the same object.
  const int stride = search.ghost.rule().Strobes() ? 2 : 1;
  std::vector<Pose> poses;
  std::vector<Snapshot> shapes;
  for (const Symmetry turn : std::span(kSquareSymmetries).first(search.orientations ? 8 : 1)) {
    for (int phase = 0; phase < phases; phase += stride) {
      const Placement placement{Compose(search.start.symmetry, turn), search.start.phase + phase,
                                search.start.cell};
      const absl::StatusOr<Snapshot> cells = PutDown(ops, search.ghost, placement);
      // In a rule that is not symmetric, a turned ghost may have no past.
      if (absl::IsFailedPrecondition(cells.status())) continue;
      RETURN_IF_ERROR(cells.status());
      ASSIGN_OR_RETURN(const Snapshot shape,
                       ops.Shift(*cells, -cells->Bounds().value_or(Rect()).Corner()));
      if (std::ranges::any_of(shapes,
                              [&](const Snapshot& seen) { return seen.HasSameCells(shape); }))
        continue;
      shapes.push_back(shape);
      poses.push_back({placement, cells->WithGeneration(search.pattern.generation())});
    }
  }
  return poses;
}

std::vector<std::pair<int, int>> OffsetsNearestFirst(int radius) {
  std::vector<std::pair<int, int>> offsets;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) offsets.emplace_back(x, y);
  }
  std::ranges::stable_sort(offsets, {}, [](const auto& offset) {
    return offset.first * offset.first + offset.second * offset.second;
  });
  return offsets;
}

// Whether the ghost lies on the grid, and has no effect on the pattern in the first generation.
absl::StatusOr<bool> StandsClear(const Operations& ops, const Scene& scene) {
  const Rect bounds = scene.ghost.Bounds().value_or(Rect());
  if (scene.pattern.rule().grid().Clip(bounds) != bounds) return false;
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

// The list of trials that the threads share. Trial i is pose i % poses at offset i / poses.
class Trials {
 public:
  Trials(const PlacementSearch& search, const PlacementObserver& observer, std::vector<Pose> poses)
      : search_(search),
        observer_(observer),
        poses_(std::move(poses)),
        offsets_(OffsetsNearestFirst(search.radius)) {}

  // Runs trials until there are none left, or one has failed on any thread.
  void Work(Universe& universe, const std::stop_token& stop) {
    const absl::Status status = CatchingBadAlloc([&] {
      // This copies the pattern into the universe once and for all.
      ASSIGN_OR_RETURN(const Snapshot pattern, universe.Shift(search_.pattern, {}, stop));
      Forecaster forecaster(universe, stop);
      while (const std::optional<Turn> turn = Next())
        RETURN_IF_ERROR(Try({universe, stop}, forecaster, pattern, *turn));
      return absl::OkStatus();
    });
    const std::lock_guard lock(mutex_);
    status_.Update(status);
  }

  const absl::Status& status() const { return status_; }

 private:
  // Most placements are over in a few milliseconds, and should not wait for those that are not.
  static constexpr Seconds kFirstPatience{0.02};

  struct Turn {
    size_t trial;
    bool is_last;
  };

  size_t total() const { return poses_.size() * offsets_.size(); }

  std::optional<Turn> Next() {
    const std::lock_guard lock(mutex_);
    if (!status_.ok()) return std::nullopt;
    if (begun_ < total()) return Turn{begun_++, search_.patience <= kFirstPatience};
    if (begun_again_ < put_off_.size()) return Turn{put_off_[begun_again_++], true};
    return std::nullopt;
  }

  absl::Status Try(const Operations& ops, Forecaster& forecaster, const Snapshot& pattern,
                   Turn turn) {
    const Pose& pose = poses_[turn.trial % poses_.size()];
    const auto [x, y] = offsets_[turn.trial / poses_.size()];
    Scene scene{.pattern = pattern};
    ASSIGN_OR_RETURN(scene.ghost, ops.Shift(pose.cells, {x, y}));
    ASSIGN_OR_RETURN(scene.together, ops.Union(pattern, scene.ghost));
    ASSIGN_OR_RETURN(const bool clear, StandsClear(ops, scene));
    std::optional<Forecast> forecast;
    if (clear) {
      ASSIGN_OR_RETURN(forecast,
                       forecaster.Foresee(scene, turn.is_last ? search_.patience : kFirstPatience));
    }
    const std::lock_guard lock(mutex_);
    if (forecast && forecast->outcome.kind == Outcome::Kind::kUnknown && !turn.is_last) {
      put_off_.push_back(turn.trial);
      return absl::OkStatus();
    }
    Placement placement = pose.placement;
    placement.cell = placement.cell + Point{x, y};
    if (forecast) observer_.found(placement, *forecast);
    if (observer_.progress) observer_.progress(++done_, total());
    return absl::OkStatus();
  }

  const PlacementSearch& search_;
  const PlacementObserver& observer_;
  const std::vector<Pose> poses_;
  const std::vector<std::pair<int, int>> offsets_;

  std::mutex mutex_;
  absl::Status status_;
  size_t begun_ = 0;
  std::vector<size_t> put_off_;
  size_t begun_again_ = 0;
  size_t done_ = 0;
};

}  // namespace

absl::StatusOr<Snapshot> InRuleAnywhere(Universe& universe, const Snapshot& cells, const Rule& rule,
                                        const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot fitted,
                   universe.ChangeRule(cells, rule.WithGrid({}).value_or(rule), stop));
  return fitted.WithRule(rule);
}

absl::StatusOr<Snapshot> LiveCellsOf(Universe& universe, const Snapshot& cells,
                                     const std::stop_token& stop) {
  if (!cells.rule().HasMarks()) return cells;
  ASSIGN_OR_RETURN(const Snapshot live,
                   InRuleAnywhere(universe, cells, cells.rule().WithoutMarks(), stop));
  return universe.Intersection(cells, live, stop);
}

absl::StatusOr<Snapshot> Placed(Universe& universe, const Snapshot& ghost,
                                const Placement& placement, const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return PutDown({universe, stop}, ghost, placement); });
}

absl::Status TryPlacements(const Universe& lender, const PlacementSearch& search,
                           const PlacementObserver& observer, const std::stop_token& stop) {
  return CatchingBadAlloc([&] {
    if (const std::optional<Rect> bounds = search.pattern.Bounds();
        bounds && search.pattern.rule().grid().Clip(*bounds) != *bounds)
      return absl::FailedPreconditionError("the pattern has cells that are off its grid");
    constexpr size_t kLeastBytesOfThread = size_t{8} << 20;
    const size_t bytes =
        search.resources.memory_bytes != 0 ? search.resources.memory_bytes : lender.memory_budget();
    const size_t wanted = search.resources.threads > 0 ? search.resources.threads
                                                       : Universe::DefaultOptions().threads;
    const size_t threads = std::clamp<size_t>(bytes / kLeastBytesOfThread, 1, wanted);
    // One trial has little use for another's results, and a small store stays in the cache.
    const size_t enough = kLeastBytesOfThread * 8 + 64 * search.pattern.MemoryBytes(bytes / 64);
    const UniverseOptions each{std::min(bytes / threads, enough), 1};
    ASSIGN_OR_RETURN(Universe first, lender.CreateSibling(each));
    ASSIGN_OR_RETURN(std::vector<Pose> poses, PosesOf({first, stop}, search));
    Trials trials(search, observer, std::move(poses));
    std::vector<platform::Thread> helpers;
    helpers.reserve(threads);
    for (size_t i = 1; i < threads; ++i) {
      // The search goes on with the threads and the memory that can be had.
      absl::StatusOr<platform::Thread> helper = platform::Thread::Start([&] {
        if (absl::StatusOr<Universe> own = lender.CreateSibling(each); own.ok())
          trials.Work(*own, stop);
      });
      if (helper.ok()) helpers.push_back(*std::move(helper));
    }
    trials.Work(first, stop);
    helpers.clear();
    return trials.status();
  });
}

}  // namespace lifescope
