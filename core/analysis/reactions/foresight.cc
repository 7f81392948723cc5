#include "lifescope/foresight.h"

#include <algorithm>

#include "analysis/fate.h"
#include "analysis/objects/ash_sorter.h"
#include "analysis/reactions/events.h"
#include "analysis/small/small_fate.h"
#include "base/status.h"

namespace lifescope {
namespace {

using Ash = std::vector<Census::Entry>;

// Takes out of `ash` the objects that `is_wanted`, which returns a StatusOr.
template <typename Test>
absl::StatusOr<Ash> TakeObjects(Ash& ash, Test is_wanted) {
  Ash taken;
  for (Census::Entry& entry : ash) {
    taken.push_back({static_cast<const ObjectKind&>(entry)});
    for (Snapshot& object : std::exchange(entry.objects, {})) {
      ASSIGN_OR_RETURN(const bool wanted, is_wanted(object));
      (wanted ? taken.back() : entry).objects.push_back(std::move(object));
    }
  }
  return taken;
}

// A test of whether an object is just one of those in `ash`.
auto IsAmongObjectsOf(const Ash& ash) {
  std::multimap<uint64_t, Snapshot> by_hash;
  for (const Census::Entry& entry : ash) {
    for (const Snapshot& object : entry.objects) by_hash.emplace(object.HashOfCells(), object);
  }
  return [by_hash = std::move(by_hash)](const Snapshot& object) -> absl::StatusOr<bool> {
    const auto [first, last] = by_hash.equal_range(object.HashOfCells());
    return std::any_of(first, last,
                       [&](const auto& other) { return other.second.HasSameCells(object); });
  };
}

}  // namespace

// Runs scenes to their ends, and keeps what it has learnt of their one pattern.
class Forecaster::Trials {
 public:
  Trials(const Operations& ops, Effort effort) : ops_(WithJumpsOf(ops, effort)), effort_(effort) {}

  absl::StatusOr<Forecast> Run(const Scene& scene) {
    ASSIGN_OR_RETURN(together_, Subject::Of(ops_, scene.together));
    ASSIGN_OR_RETURN(pattern_, Subject::Of(ops_, scene.pattern));
    ASSIGN_OR_RETURN(ghost_, Subject::Of(ops_, scene.ghost));
    ASSIGN_OR_RETURN(const Fate fate, FindFate(ops_, together_, {}, {.effort = effort_}));
    const BigInt& now = scene.together.generation();
    outcome_ = {};
    settlement_ = fate.AsSettlement();
    Forecast forecast;
    BigInt age_of_picture = kPathGenerations / 2;
    if (settlement_) {
      age_of_picture = settlement_->generation - now;
      if (age_of_picture > 0) forecast.generation = settlement_->generation;
      RETURN_IF_ERROR(CountAsh(*settlement_));
    } else if (const auto* growth = std::get_if<Growth>(&fate.outcome)) {
      // Nothing new happens after that, and a stream has too many gliders to be taken for debris.
      RETURN_IF_ERROR(CountDebris(growth->rate, growth->skeleton.future.generation() - now));
    } else if (const auto* gunfire = std::get_if<Gunfire>(&fate.outcome)) {
      ASSIGN_OR_RETURN(const BigInt age, AgeOfSteadyFire(*gunfire));
      RETURN_IF_ERROR(CountDebris(gunfire->rate, age));
    } else {
      forecast.generation = now + fate.generations_searched;
      RETURN_IF_ERROR(CompareAt(fate.generations_searched, 1).status());
    }
    ASSIGN_OR_RETURN(const Snapshot picture, IsKnownAt(age_of_picture)
                                                 ? SettledAt(age_of_picture)
                                                 : ops_.Advance(together_.cells(), age_of_picture));
    ASSIGN_OR_RETURN(forecast.picture, together_.InOwnRule(ops_, picture));
    forecast.outcome = std::move(outcome_);
    return forecast;
  }

 private:
  // An eater in a stream is whole only now and then, so it is looked at several times.
  static constexpr int kLooks = 12;
  static constexpr int kBetweenLooks = 5;

  absl::StatusOr<bool> Holds(const Snapshot& whole, const Snapshot& part) const {
    ASSIGN_OR_RETURN(const Snapshot missing, ops_.Difference(part, whole));
    return missing.IsEmpty();
  }

  // Whether the scene at that age is just the parts of its settlement, which leave out any walls.
  bool IsKnownAt(const BigInt& age) const {
    return settlement_ && !together_.has_walls() &&
           together_.cells().generation() + age >= settlement_->generation;
  }
  absl::StatusOr<Snapshot> SettledAt(const BigInt& age) const {
    ASSIGN_OR_RETURN(const Snapshot cells,
                     settlement_->At(ops_, together_.cells().generation() + age));
    return cells.WithRule(together_.cells().rule());
  }

  // The scene `age` generations on, or sooner if one of its parts explodes when it is alone.
  absl::StatusOr<Scene> SceneAt(const BigInt& age) const {
    Scene later{pattern_.cells(), ghost_.cells(), together_.cells()};
    for (Snapshot* cells : {&later.pattern, &later.ghost, &later.together}) {
      // Hashlife remembers the other two from one trial to the next.
      const bool is_fresh = cells == &later.together;
      absl::StatusOr<Snapshot> jumped =
          is_fresh && IsKnownAt(age) ? SettledAt(age)
          : is_fresh && outcome_.kind == Outcome::Kind::kGrows && age <= kUsualGenerations
              ? ops_.Advance(*cells, age)
              : ops_.Jump(*cells, age);
      if (absl::IsAborted(jumped.status())) return SceneAt(age >> (age.BitWidth() / 4 + 1));
      ASSIGN_OR_RETURN(*cells, std::move(jumped));
    }
    return later;
  }

  // An age by which the scene, and each of its parts alone, has nothing new to show.
  absl::StatusOr<BigInt> AgeOfSteadyFire(const Gunfire& gunfire) {
    constexpr int kRoundAge = 256;
    if (!steady_age_of_pattern_) {
      ASSIGN_OR_RETURN(steady_age_of_pattern_, SteadyAgeOf(pattern_));
    }
    ASSIGN_OR_RETURN(const BigInt of_ghost, SteadyAgeOf(ghost_));
    return (std::max<BigInt>({gunfire.age, *steady_age_of_pattern_, of_ghost}) + kRoundAge - 1) /
           kRoundAge * kRoundAge;
  }
  absl::StatusOr<BigInt> SteadyAgeOf(const Subject& part) const {
    if (part.IsEmpty()) return 0;
    ASSIGN_OR_RETURN(const std::optional<Fate> fate,
                     FindFateOnBoard(ops_, part, {}, {.effort = effort_}));
    return fate ? fate->generations_searched : FarFuture(together_.cells(), kPathGenerations);
  }

  // Compares the scene with what its two parts would have become alone, and returns all three.
  absl::StatusOr<Scene> CompareAt(const BigInt& age, int looks) {
    ASSIGN_OR_RETURN(const Scene first, SceneAt(age));
    for (Scene later = first;;) {
      ASSIGN_OR_RETURN(const bool has_ghost, Holds(later.together, later.ghost));
      ASSIGN_OR_RETURN(const bool has_pattern, Holds(later.together, later.pattern));
      outcome_.ghost_survives |= has_ghost && !later.ghost.IsEmpty();
      outcome_.pattern_survives |= has_pattern && !later.pattern.IsEmpty();
      outcome_.reacts |=
          !has_ghost || !has_pattern ||
          later.together.Population() != later.pattern.Population() + later.ghost.Population();
      if (--looks == 0 || !outcome_.reacts || later.together.IsEmpty()) return first;
      for (Snapshot* cells : {&later.pattern, &later.ghost, &later.together}) {
        ASSIGN_OR_RETURN(*cells, ops_.Advance(*cells, kBetweenLooks));
      }
    }
  }

  absl::StatusOr<Ash> AshOf(const Subject& subject, const Settlement& settlement,
                            const BigInt& generation) {
    RETURN_IF_ERROR(sorter_.AddSettlement(subject, {generation, settlement.parts}));
    return sorter_.TakeEntries();
  }

  absl::Status CountAsh(const Settlement& settlement) {
    outcome_.kind = Outcome::Kind::kSettles;
    if (!fate_of_pattern_) {
      ASSIGN_OR_RETURN(fate_of_pattern_,
                       FindFate(ops_, pattern_, {}, {.effort = effort_, .proves_growth = false}));
    }
    const std::optional<Settlement> alone = fate_of_pattern_->AsSettlement();
    int64_t period = 1;
    for (const Cycle& part : settlement.parts) period = std::max(period, part.period);
    // A reaction is over by the time that the scene settles, or else comes in every period. With a
    // power of two, one trial after another finds the pattern's own future in the memos.
    const BigInt& now = together_.cells().generation();
    const BigInt last = std::max(settlement.generation + period, alone ? alone->generation : now);
    const BigInt age = BigInt(1) << (last - now + 254).BitWidth();
    ASSIGN_OR_RETURN(const Scene later, CompareAt(age, period > 4 ? kLooks : 1));
    if (FillsEmptySpace(later.together.rule())) {
      outcome_.period = period;
      return absl::OkStatus();
    }

    ASSIGN_OR_RETURN(Ash made, AshOf(together_, settlement, now + age));
    Ash destroyed;
    Ash survived;
    if (alone) {
      if (!ash_of_pattern_.contains(age)) {
        ASSIGN_OR_RETURN(ash_of_pattern_[age], AshOf(pattern_, *alone, now + age));
      }
      destroyed = ash_of_pattern_[age];
      ASSIGN_OR_RETURN(survived, TakeObjects(destroyed, IsAmongObjectsOf(made)));
      RETURN_IF_ERROR(TakeObjects(made, IsAmongObjectsOf(survived)).status());
    } else if (later.pattern.generation() == now + age) {
      ASSIGN_OR_RETURN(survived, TakeObjects(made, [&](const Snapshot& object) {
                         return Holds(later.pattern, object);
                       }));
    }
    outcome_.made = CountWithConstellations(made);
    outcome_.destroyed = CountWithConstellations(destroyed);
    outcome_.survived = CountWithConstellations(survived);
    return alone && outcome_.reacts ? TellEvents(destroyed, made, now + age, later.together)
                                    : absl::OkStatus();
  }

  // Whether a still life or an oscillator, perhaps in another phase, is there in the scene's own
  // generation.
  absl::StatusOr<bool> IsThereNow(const Snapshot& object) const {
    ASSIGN_OR_RETURN(const Snapshot present, ops_.Intersection(object, together_.cells()));
    return present.Population() * 3 >= object.Population();
  }

  // The ghost's own objects are lost too, unless they are there at the end.
  absl::Status TellEvents(Ash lost, Ash gained, const BigInt& generation, const Snapshot& end) {
    constexpr int kLongestPeriodOfGhost = 128;
    ASSIGN_OR_RETURN(const Fate fate,
                     FindFate(ops_, ghost_, {.max_generations = kLongestPeriodOfGhost},
                              {.effort = effort_, .proves_growth = false}));
    const std::optional<Settlement> alone = fate.AsSettlement();
    if (alone && alone->generation == ghost_.cells().generation()) {
      ASSIGN_OR_RETURN(Ash brought, AshOf(ghost_, *alone, generation));
      ASSIGN_OR_RETURN(const Ash kept, TakeObjects(brought, IsAmongObjectsOf(gained)));
      RETURN_IF_ERROR(TakeObjects(gained, IsAmongObjectsOf(kept)).status());
      lost.insert(lost.end(), brought.begin(), brought.end());
    }
    // Nobody would call it a loss that ash which is yet to form does not.
    Ash unformed = lost;
    std::erase_if(unformed,
                  [](const Census::Entry& entry) { return entry.motion.displacement != Point(); });
    RETURN_IF_ERROR(
        TakeObjects(unformed, [&](const Snapshot& object) { return IsThereNow(object); }).status());
    if (!CountWithConstellations(unformed).empty()) return absl::OkStatus();
    // One that has become part of a larger object, as in a loop, is neither lost nor kept.
    ASSIGN_OR_RETURN(const Ash absorbed,
                     TakeObjects(lost, [&](const Snapshot& object) { return Holds(end, object); }));
    if (!CountWithConstellations(absorbed).empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(outcome_.events, EventsBetween(ops_, lost, gained));
    return absl::OkStatus();
  }

  absl::Status CountDebris(const GrowthRate& rate, const BigInt& age) {
    outcome_.kind = Outcome::Kind::kGrows;
    outcome_.growth = rate.cells;
    outcome_.period = rate.period;
    ASSIGN_OR_RETURN(const Scene later, CompareAt(age, kLooks));
    if (!outcome_.reacts || together_.has_walls() || pattern_.has_walls()) return absl::OkStatus();
    ASSIGN_OR_RETURN(outcome_.made, FewObjectsOnlyIn(later.together, later.pattern));
    ASSIGN_OR_RETURN(outcome_.destroyed, FewObjectsOnlyIn(later.pattern, later.together));
    return absl::OkStatus();
  }

  // There are none if the difference is anything else.
  absl::StatusOr<Outcome::Counts> FewObjectsOnlyIn(const Snapshot& cells, const Snapshot& others) {
    constexpr int kMostCells = 100;
    if (cells.Population() > others.Population() + kMostCells) return Outcome::Counts();
    ASSIGN_OR_RETURN(const Snapshot extra, ops_.Difference(cells, others));
    if (extra.Population() > kMostCells) return Outcome::Counts();
    ASSIGN_OR_RETURN(const Subject debris, Subject::Of(ops_, extra));
    ASSIGN_OR_RETURN(const Fate fate, FindFate(ops_, debris, {.max_generations = 128},
                                               {.effort = effort_, .proves_growth = false}));
    const std::optional<Settlement> settlement = fate.AsSettlement();
    if (!settlement || settlement->generation != extra.generation()) return Outcome::Counts();
    ASSIGN_OR_RETURN(const Ash ash, AshOf(debris, *settlement, extra.generation()));
    return CountWithConstellations(ash);
  }

  const Operations ops_;
  const Effort effort_;
  AshSorter sorter_{ops_, AshSorter::Keep::kEveryObject};
  std::optional<Fate> fate_of_pattern_;
  std::optional<BigInt> steady_age_of_pattern_;
  std::map<BigInt, Ash> ash_of_pattern_;  // By its age.
  // Of the scene in hand.
  Subject together_;
  Subject pattern_;
  Subject ghost_;
  std::optional<Settlement> settlement_;
  Outcome outcome_;
};

bool Outcome::HasManySurvivors() const {
  uint64_t count = 0;
  for (const auto& [object, copies] : survived) count += copies;
  return count > 4;
}

Forecaster::Forecaster(Universe& universe, Effort effort, std::stop_token stop)
    : universe_(universe), effort_(effort), stop_(std::move(stop)) {}

Forecaster::~Forecaster() = default;

absl::StatusOr<Forecast> Forecaster::Foresee(const Scene& scene) {
  absl::StatusOr<Forecast> forecast = CatchingBadAlloc([&] {
    if (!trials_) trials_ = std::make_unique<Trials>(Operations(universe_, stop_), effort_);
    return trials_->Run(scene);
  });
  // It may have been left in the middle of a count.
  if (!forecast.ok()) trials_.reset();
  return forecast;
}

}  // namespace lifescope
