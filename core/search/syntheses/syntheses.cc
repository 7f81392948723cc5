#include <algorithm>
#include <set>

#include "analysis/periods/find_period.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "search/questions/cell_lists.h"
#include "search/questions/inquiry.h"
#include "search/questions/local_law.h"
#include "search/syntheses/collisions.h"

namespace lifescope {
namespace {

constexpr int kWidestSubject = 64;
constexpr int kLongestPeriodOfSeed = 120;
constexpr int kLongestWaitForGlider = 256;
// Two gliders may meet beside the object, and not on it.
constexpr int kReachOfFirstGlider = 6;
// How long before the first arrival a solution starts.
constexpr int kRunUp = 12;

absl::StatusOr<std::optional<Mover>> MoverOf(const Operations& ops, Snapshot cells,
                                             const Point& origin) {
  ASSIGN_OR_RETURN(const std::optional<Cycle> cycle,
                   CycleOfObject(ops, cells, kLongestPeriodOfSeed));
  if (!cycle) return std::nullopt;
  Mover mover{{}, {Narrow(cycle->displacement.x), Narrow(cycle->displacement.y)}};
  while (std::ssize(mover.phases) < cycle->period) {
    mover.phases.push_back(PlacesOf(cells, origin));
    ASSIGN_OR_RETURN(cells, ops.Advance(cells, 1));
  }
  return mover;
}

absl::StatusOr<std::array<Mover, 4>> GlidersOf(const Operations& ops, const Rule& rule) {
  const BoardCells southeast = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  std::array<Mover, 4> gliders;
  for (size_t heading = 0; heading < gliders.size(); ++heading) {
    ASSIGN_OR_RETURN(const Snapshot glider,
                     PatternAt(ops, TurnedPlaces(southeast, kSquareSymmetries[heading]), {},
                               Snapshot().WithRule(rule)));
    ASSIGN_OR_RETURN(const std::optional<Mover> mover, MoverOf(ops, glider, {}));
    if (!mover || mover->phases.size() != 4 || mover->displacement == BoardCell())
      return absl::InvalidArgumentError("this search needs the glider, which the rule lacks");
    gliders[heading] = *mover;
  }
  return gliders;
}

absl::Status AddGoals(const Operations& ops, Snapshot target, CollisionPlan& plan) {
  for (int generation = 0; generation < Board::kLongestStep; ++generation) {
    const BoardCells places = PlacesOf(target, target.Bounds().value_or(Rect()).Corner());
    for (const Symmetry turn : kSquareSymmetries)
      plan.goals.emplace(FromCorner(TurnedPlaces(places, turn)), turn);
    plan.is_population_of_goal.resize(
        std::max(plan.is_population_of_goal.size(), places.size() + 1));
    plan.is_population_of_goal[places.size()] = true;
    ASSIGN_OR_RETURN(target, ops.Advance(target, 1));
  }
  return absl::OkStatus();
}

// The turns that give `cells` the shape of `target`.
absl::StatusOr<std::vector<Symmetry>> TurnsOnto(const Snapshot& cells, const Snapshot& target) {
  std::vector<Symmetry> turns;
  if (cells.Population() != target.Population()) return turns;
  const BoardCells places = PlacesOf(cells, cells.Bounds().value_or(Rect()).Corner());
  const BoardCells wanted = PlacesOf(target, target.Bounds().value_or(Rect()).Corner());
  std::ranges::copy_if(kSquareSymmetries, std::back_inserter(turns), [&](Symmetry turn) {
    return FromCorner(TurnedPlaces(places, turn)) == wanted;
  });
  return turns;
}

auto KeyOf(const Point& heading) { return std::tie(heading.y, heading.x); }

// A task is one first scene, with one wait for the glider after it. Those with fewer gliders come
// first, and then those with shorter waits.
class SynthesisTasks {
 public:
  SynthesisTasks(Inquiry& inquiry, const SynthesisSearch& search, const CollisionPlan& plan)
      : inquiry_(inquiry),
        search_(search),
        plan_(plan),
        origin_(search.from.Bounds().value_or(Rect()).Corner()),
        firsts_(Collider(plan).FirstScenes()),
        // The first glider may have some way yet to go.
        waits_(*search.wait + 4 * (plan.reach - 2) + 1),
        seed_gliders_(int{search.from.IsEmpty()}) {}

  absl::Status Run() {
    const auto start_worker = [this](const std::stop_token& stop) -> SearchPlan::Worker {
      return [this, stop, collider = std::make_shared<Collider>(plan_)](
                 uint64_t task) -> absl::StatusOr<SearchPlan::Merge> {
        ASSIGN_OR_RETURN(std::vector<Collider::Hit> hits, HitsOf(task, *collider, stop));
        return [this, hits = std::move(hits)] {
          for (const Collider::Hit& hit : hits) RETURN_IF_ERROR(Merge(hit));
          return absl::OkStatus();
        };
      };
    };
    return inquiry_.RunTasks(TasksToAdd(search_.gliders - seed_gliders_), start_worker);
  }

 private:
  // Up to so many gliders.
  uint64_t TasksToAdd(int gliders) const {
    return gliders == 0 ? 0 : firsts_.size() * (1 + (gliders - 1) * waits_);
  }

  absl::StatusOr<std::vector<Collider::Hit>> HitsOf(uint64_t task, Collider& collider,
                                                    const Interrupt& interrupt) const {
    const Collider::Scene& first = firsts_[task % firsts_.size()];
    const int wait = static_cast<int>((task / firsts_.size() + waits_ - 1) % waits_);
    std::vector<Collider::Hit> hits;
    if (task < TasksToAdd(1)) {
      collider.Try(first, hits);
    } else if (task < TasksToAdd(2)) {
      collider.TryLastGliders(first, wait, wait, hits);
    } else {
      for (const Collider::Scene& second : collider.NextScenes(first, wait)) {
        RETURN_IF_ERROR(interrupt.Check());
        collider.TryLastGliders(second, 0, *search_.wait, hits);
      }
    }
    return hits;
  }

  absl::Status Merge(const Collider::Hit& hit) {
    // Most hits are slower ways to do what has been done.
    std::pair<Symmetry, std::multiset<int>> way = {hit.turn, {}};
    for (const Glider& glider : hit.gliders) way.second.insert(glider.heading);
    if (soonest_.contains(way) && soonest_[way] + Board::kLongestStep < hit.generation)
      return absl::OkStatus();
    const int64_t period = std::ssize(plan_.seed.phases);
    const int64_t run_up = (kRunUp + period - 1) / period * period;
    BoardCells places;
    plan_.seed.AppendCellsAt(-run_up, {}, places);
    const BoardCell drift = places.front() - plan_.seed.phases[0].front();
    for (const Glider& glider : hit.gliders)
      plan_.gliders[glider.heading].AppendCellsAt(-run_up - glider.delay, glider.offset, places);
    Solution draft{.parts = static_cast<int>(hit.gliders.size()) + seed_gliders_};
    ASSIGN_OR_RETURN(
        draft.pattern,
        PatternAt(inquiry_.ops(), places, origin_ - Point{drift.x(), drift.y()}, search_.target));
    ASSIGN_OR_RETURN(const bool works, OfferEachTurn(draft, hit.generation + run_up));
    if (!works) return absl::OkStatus();
    int64_t& soonest = soonest_.try_emplace(way, INT64_MAX).first->second;
    soonest = std::min(soonest, hit.generation);
    // There are too many ways to add three for the rest to be worth the wait.
    const int added = static_cast<int>(hit.gliders.size());
    uint64_t& needed = inquiry_.answer().needed;
    needed = std::min(needed, added == 3 ? 0 : TasksToAdd(added));
    return absl::OkStatus();
  }

  // The draft makes the target within a step of that generation, somewhere and somehow turned.
  absl::StatusOr<bool> OfferEachTurn(Solution draft, int64_t generation) {
    const Operations& ops = inquiry_.ops();
    const Snapshot unturned = draft.pattern;
    for (draft.generation = std::max<int64_t>(generation - 2 * Board::kLongestStep, 1);
         draft.generation <= generation; ++draft.generation) {
      ASSIGN_OR_RETURN(const Snapshot made, ops.Advance(unturned, draft.generation));
      ASSIGN_OR_RETURN(const std::vector<Symmetry> turns, TurnsOnto(made, search_.target));
      if (turns.empty()) continue;
      std::optional<Solution> best;
      for (const Symmetry turn : std::span(turns).first(seed_gliders_ == 0 ? 1 : turns.size())) {
        if (seed_gliders_ != 0) {
          ASSIGN_OR_RETURN(const Snapshot product, ops.Turn(made, turn));
          ASSIGN_OR_RETURN(draft.pattern, ops.Turn(unturned, turn));
          ASSIGN_OR_RETURN(draft.pattern,
                           ops.Shift(draft.pattern, search_.target.Bounds()->Corner() -
                                                        product.Bounds()->Corner()));
        }
        ASSIGN_OR_RETURN(const std::optional<Solution> solution,
                         Verified(inquiry_, search_, draft));
        if (!solution) return false;
        // The images of a symmetric target's synthesis are no news.
        if (!best || std::ranges::lexicographical_compare(solution->effect.headings,
                                                          best->effect.headings, {}, KeyOf, KeyOf))
          best = solution;
      }
      Offer(*best, inquiry_.answer());
      return true;
    }
    return false;
  }

  Inquiry& inquiry_;
  const SynthesisSearch& search_;
  const CollisionPlan& plan_;
  const Point origin_;
  const std::vector<Collider::Scene> firsts_;
  const int waits_;
  const int seed_gliders_;
  // By the turn of the target, and the gliders' headings.
  std::map<std::pair<Symmetry, std::multiset<int>>, int64_t> soonest_;
};

// Nothing, unless they are all lone gliders.
absl::StatusOr<std::vector<Cycle>> CyclesOfGliders(Inquiry& inquiry, const Snapshot& gliders) {
  ASSIGN_OR_RETURN(const std::vector<Snapshot> objects,
                   SplitIntoObjects(inquiry.universe(), gliders, inquiry.options().stop));
  std::vector<Cycle> cycles;
  for (const Snapshot& object : objects) {
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle,
                     CycleOfObject(inquiry.ops(), object, kLongestPeriodOfSeed));
    if (!cycle || cycle->period != 4 || cycle->displacement == Point()) return std::vector<Cycle>();
    cycles.push_back(*cycle);
  }
  return cycles;
}

// Whether the movers, taken back until all their paths have parted, come to be `pattern`.
absl::StatusOr<bool> ComeFromAfar(const Operations& ops, const std::vector<Cycle>& movers,
                                  const Snapshot& pattern) {
  const Rect bounds = *pattern.Bounds();
  const BigInt generations = (bounds.width + bounds.height) * 4 * movers.back().period;
  Snapshot earlier = Snapshot().WithRule(pattern.rule());
  for (const auto& [phase, period, displacement] : movers) {
    const BigInt laps = generations / period;
    ASSIGN_OR_RETURN(const Snapshot moved,
                     ops.Shift(phase, {-displacement.x * laps, -displacement.y * laps}));
    ASSIGN_OR_RETURN(earlier, ops.Union(earlier, moved));
  }
  ASSIGN_OR_RETURN(const Snapshot arrived, ops.Advance(earlier, generations));
  return arrived.HasSameCells(pattern);
}

}  // namespace

absl::StatusOr<std::optional<Solution>> Verified(Inquiry& inquiry, const SynthesisSearch& search,
                                                 Solution draft) {
  const Operations& ops = inquiry.ops();
  ASSIGN_OR_RETURN(const Snapshot made, ops.Advance(draft.pattern, draft.generation));
  ASSIGN_OR_RETURN(const Snapshot untouched, ops.Advance(search.from, draft.generation));
  ASSIGN_OR_RETURN(const std::vector<Symmetry> turns, TurnsOnto(made, search.target));
  if (search.from.IsEmpty() ? !made.HasSameCells(search.target)
                            : turns.empty() || made.HasSameCells(untouched))
    return std::nullopt;
  ASSIGN_OR_RETURN(const Snapshot gliders, ops.Difference(draft.pattern, search.from));
  ASSIGN_OR_RETURN(std::vector<Cycle> movers, CyclesOfGliders(inquiry, gliders));
  if (std::ssize(movers) != draft.parts) return std::nullopt;
  draft.effect = {Effect::Kind::kSynthesises};
  for (const Cycle& glider : movers) draft.effect.headings.push_back(glider.displacement);
  std::ranges::sort(draft.effect.headings, {}, KeyOf);
  if (!search.from.IsEmpty()) {
    ASSIGN_OR_RETURN(const std::optional<Cycle> seed,
                     CycleOfObject(ops, search.from, kLongestPeriodOfSeed));
    if (seed) movers.push_back(*seed);
  }
  ASSIGN_OR_RETURN(const bool from_afar, ComeFromAfar(ops, movers, draft.pattern));
  return from_afar ? std::optional(draft) : std::nullopt;
}

absl::Status Seek(Inquiry& inquiry, SynthesisSearch search) {
  const Operations& ops = inquiry.ops();
  ASSIGN_OR_RETURN(search.target, PlainCellsOf(ops, search.target.WithGeneration(0)));
  ASSIGN_OR_RETURN(search.from, PlainCellsOf(ops, search.from.WithGeneration(0)));
  // A pattern that names no rule is in Life.
  const Rule rule = search.target.rule() == Rule() ? search.from.rule() : search.target.rule();
  if (search.from.rule() != rule && search.from.rule() != Rule())
    return absl::InvalidArgumentError(
        "the target and the pattern to start from have different rules");
  search.target = search.target.WithRule(rule);
  search.from = search.from.WithRule(rule);
  ASSIGN_OR_RETURN(const LocalLaw law, LocalLaw::OfUniform(ops, rule));
  if (law.Turns().size() < kSquareSymmetries.size())
    return absl::InvalidArgumentError(
        "this search needs a rule that is the same in all directions");
  const bool has_seed = !search.from.IsEmpty();
  if (!has_seed && search.target.IsEmpty())
    return absl::InvalidArgumentError("there is nothing to make, and nothing to start from");
  RETURN_IF_ERROR(CheckAcross("the target", search.target, kWidestSubject));
  RETURN_IF_ERROR(CheckAcross("the pattern to start from", search.from, kWidestSubject));
  RETURN_IF_ERROR(CheckWithin("the gliders", search.gliders, 1, SynthesisSearch::kMostGliders));
  if (!search.wait) search.wait = has_seed && search.gliders == 3 ? 8 : 64;
  RETURN_IF_ERROR(CheckWithin("the wait", *search.wait, 0, kLongestWaitForGlider));

  const Kernel& kernel = ops.engine().kernel();
  CollisionPlan plan{
      kernel, BoardLawOf(rule, kernel), {}, {}, has_seed ? kReachOfFirstGlider : 2, {}, {}};
  ASSIGN_OR_RETURN(plan.gliders, GlidersOf(ops, rule));
  plan.seed = plan.gliders[0];
  if (has_seed) {
    ASSIGN_OR_RETURN(const std::optional<Mover> seed,
                     MoverOf(ops, search.from, search.from.Bounds()->Corner()));
    if (!seed) {
      return absl::InvalidArgumentError(
          "the pattern to start from must be a still life, or have a period of up to " +
          WithCommas(kLongestPeriodOfSeed));
    }
    plan.seed = *seed;
  }
  RETURN_IF_ERROR(AddGoals(ops, search.target, plan));
  RETURN_IF_ERROR(inquiry.Accept(search));
  return SynthesisTasks(inquiry, search, plan).Run();
}

}  // namespace lifescope
