#include "lifescope/foresight.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/fate.h"
#include "analysis/reactions/constellations.h"
#include "base/geometry.h"
#include "base/status.h"
#include "lifescope/words.h"

namespace lifescope {
namespace {

std::string ListOf(const std::vector<AshEntry>& ash) {
  constexpr size_t kMostNamed = 4;
  // Objects with no name may have the same noun.
  std::map<std::string, size_t> counts;
  for (const AshEntry& entry : ash) {
    if (!entry.objects.empty()) counts[entry.noun] += entry.objects.size();
  }
  std::vector<std::pair<std::string, size_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<std::string> items;
  size_t unlisted = 0;
  for (const auto& [noun, count] : sorted) {
    if (items.size() < kMostNamed || sorted.size() == kMostNamed + 1) {
      items.push_back(SoMany(count, noun));
    } else {
      unlisted += count;
    }
  }
  if (unlisted > 0) items.push_back(WithCommas(unlisted) + " more");
  return Listed(items);
}

size_t ObjectsIn(const std::vector<AshEntry>& ash) {
  size_t count = 0;
  for (const AshEntry& entry : ash) count += entry.objects.size();
  return count;
}

// One scene, run to its end.
class Trial {
 public:
  Trial(Operations ops, AshLister& lister, Seconds patience)
      : ops_(std::move(ops)), lister_(lister), patience_(patience) {}

  absl::StatusOr<Forecast> Run(const Scene& scene) {
    ASSIGN_OR_RETURN(together_, Subject::Of(ops_, scene.together));
    ASSIGN_OR_RETURN(pattern_, Subject::Of(ops_, scene.pattern));
    ASSIGN_OR_RETURN(ghost_, Subject::Of(ops_, scene.ghost));
    const BigInt& now = scene.together.generation();
    Fate fate{Settlement{now, {}}};
    if (!together_.IsEmpty()) {
      ASSIGN_OR_RETURN(fate, FindFate(ops_.Within(patience_), together_, {}));
    }
    if (const std::optional<Settlement> settlement = fate.AsSettlement()) {
      RETURN_IF_ERROR(DescribeAsh(*settlement));
    } else if (const auto* growth = std::get_if<Growth>(&fate.outcome)) {
      RETURN_IF_ERROR(DescribeGrowth(growth->rate, fate.generations_searched));
    } else {
      outcome_ = {.summary = "Not settled", .generation = now + fate.generations_searched};
      const int64_t age = std::min<int64_t>(fate.generations_searched, kPathGenerations);
      ASSIGN_OR_RETURN(picture_, ops_.Advance(together_.cells(), age));
      RETURN_IF_ERROR(CompareAt(fate.generations_searched, 1));
    }
    ASSIGN_OR_RETURN(picture_, together_.InOwnRule(ops_, picture_));
    return Forecast{outcome_, picture_};
  }

 private:
  // An eater in a stream is whole only now and then, so it is looked at several times.
  static constexpr int kLooks = 12;
  static constexpr int kBetweenLooks = 5;

  absl::StatusOr<bool> Holds(const Snapshot& whole, const Snapshot& part) const {
    ASSIGN_OR_RETURN(const Snapshot missing, ops_.Difference(part, whole));
    return missing.IsEmpty();
  }

  // Compares the scene, `age` generations on, with what its two parts would have become alone.
  absl::Status CompareAt(const BigInt& age, int looks) {
    Scene later{pattern_.cells(), ghost_.cells(), together_.cells()};
    for (int look = 0; look < looks; ++look) {
      for (Snapshot* cells : {&later.pattern, &later.ghost, &later.together}) {
        ASSIGN_OR_RETURN(*cells, ops_.Advance(*cells, look == 0 ? age : kBetweenLooks));
      }
      ASSIGN_OR_RETURN(const bool has_ghost, Holds(later.together, later.ghost));
      ASSIGN_OR_RETURN(const bool has_pattern, Holds(later.together, later.pattern));
      outcome_.ghost_survives |= has_ghost && !later.ghost.IsEmpty();
      outcome_.pattern_survives |= has_pattern && !later.pattern.IsEmpty();
      if (look == 0) {
        outcome_.reacts =
            !has_ghost || !has_pattern ||
            later.together.Population() != later.pattern.Population() + later.ghost.Population();
      }
      if (!outcome_.reacts || later.together.IsEmpty()) break;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<AshEntry>> NamedAsh(const Subject& subject,
                                                 const Settlement& settlement) const {
    ASSIGN_OR_RETURN(std::vector<AshEntry> ash, lister_.List(subject, settlement));
    RETURN_IF_ERROR(JoinConstellations(ops_, ash));
    return ash;
  }

  absl::Status DescribeAsh(const Settlement& settlement) {
    constexpr size_t kMostBystanders = 4;
    const BigInt age = settlement.generation - together_.cells().generation();
    int64_t period = 1;
    for (const Cycle& part : settlement.parts) period = std::max(period, part.period);
    outcome_.kind = Outcome::Kind::kSettles;
    if (age > 0) outcome_.generation = settlement.generation;
    // With a power of two, one trial after another finds the pattern's own future in the memos.
    RETURN_IF_ERROR(CompareAt(BigInt(1) << (age + 255).BitWidth(), period > 4 ? kLooks : 1));
    ASSIGN_OR_RETURN(picture_, ops_.Advance(together_.cells(), age));
    if (FillsEmptySpace(picture_.rule())) {
      outcome_.summary = Capitalised(RepeatsText(period));
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const std::vector<AshEntry> ash, NamedAsh(together_, settlement));
    std::vector<AshEntry> made = ash;
    if (ObjectsIn(ash) > kMostBystanders) RETURN_IF_ERROR(DropBystanders(made, age));
    if (ObjectsIn(ash) - ObjectsIn(made) > kMostBystanders) {
      outcome_.leaves_nothing = ObjectsIn(made) == 0;
      outcome_.summary = outcome_.leaves_nothing ? "Nothing new is left" : "Adds " + ListOf(made);
    } else if (ObjectsIn(ash) == 1 && ash[0].noun.starts_with("period-")) {
      outcome_.summary = "Oscillator, period " + ShortForm(period);
      outcome_.generation.reset();
    } else {
      outcome_.leaves_nothing = ash.empty();
      outcome_.summary = ash.empty() ? "Nothing is left" : Capitalised(ListOf(ash));
    }
    return absl::OkStatus();
  }

  // Those are the objects that the pattern would have had there anyway.
  absl::Status DropBystanders(std::vector<AshEntry>& ash, const BigInt& age) const {
    ASSIGN_OR_RETURN(const Snapshot alone, ops_.Advance(pattern_.cells(), age));
    for (AshEntry& entry : ash) {
      for (Snapshot& object : std::exchange(entry.objects, {})) {
        ASSIGN_OR_RETURN(const bool was_there, Holds(alone, object));
        if (!was_there) entry.objects.push_back(std::move(object));
      }
    }
    return absl::OkStatus();
  }

  absl::Status DescribeGrowth(const GrowthRate& growth, int64_t searched) {
    outcome_.kind = Outcome::Kind::kGrows;
    outcome_.summary = Headline(Identity{
        .kind = Identity::Kind::kGrowing, .period = growth.period, .growth = growth.cells});
    // By then a stream has too many gliders to be taken for debris.
    const BigInt age = BigInt(1) << BigInt(searched + 16'000).BitWidth();
    RETURN_IF_ERROR(CompareAt(age, kLooks));
    ASSIGN_OR_RETURN(picture_, ops_.Advance(together_.cells(), kPathGenerations / 2));
    return outcome_.reacts ? AddDebris(age) : absl::OkStatus();
  }

  // Names what a growing scene has that its pattern would not have had, if that is a few objects.
  absl::Status AddDebris(const BigInt& age) {
    constexpr int kMostCells = 100;
    ASSIGN_OR_RETURN(const Snapshot alone, ops_.Advance(pattern_.cells(), age));
    ASSIGN_OR_RETURN(Snapshot extra, ops_.Advance(together_.cells(), age));
    ASSIGN_OR_RETURN(extra, ops_.Difference(extra, alone));
    if (extra.IsEmpty() || extra.Population() > kMostCells || together_.has_walls())
      return absl::OkStatus();
    ASSIGN_OR_RETURN(const Subject debris, Subject::Of(ops_, extra));
    ASSIGN_OR_RETURN(const Fate fate,
                     FindFate(ops_.Within(patience_), debris, {.max_generations = 128}));
    const std::optional<Settlement> settlement = fate.AsSettlement();
    if (!settlement || settlement->generation != extra.generation()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::vector<AshEntry> ash, NamedAsh(debris, *settlement));
    outcome_.summary += ", and leaves " + ListOf(ash);
    return absl::OkStatus();
  }

  const Operations ops_;
  AshLister& lister_;
  const Seconds patience_;
  Subject together_;
  Subject pattern_;
  Subject ghost_;
  Outcome outcome_;
  Snapshot picture_;
};

absl::StatusOr<Snapshot> TracePath(const Operations& ops, const Snapshot& pattern,
                                   const Rect& around, PatternEdit edit, Seconds patience) {
  // Nothing further than light can travel bears on what is near, so a huge pattern costs little.
  const int reach = kPathGenerations * pattern.rule().range();
  const Rect near = Grown(around, reach);
  Snapshot start = pattern;
  if (!pattern.rule().grid().IsBounded()) {
    ASSIGN_OR_RETURN(start, ops.Crop(pattern, Grown(near, reach)));
  }
  // An edit may treat an empty pattern in its own way, such as by changing its rule.
  const bool is_far_from_all = start.IsEmpty() && !pattern.IsEmpty();
  ASSIGN_OR_RETURN(start, edit(is_far_from_all ? pattern : start));
  if (is_far_from_all) {
    ASSIGN_OR_RETURN(start, ops.Crop(start, Grown(near, reach)));
  }
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, start));
  AdaptiveStepper stepper(ops.engine(), subject.cells());
  Snapshot path = subject.cells();
  const Stopwatch stopwatch;
  for (int age = 0; age < kPathGenerations && stopwatch.Elapsed() < patience; ++age) {
    RETURN_IF_ERROR(stepper.Step(1, patience, ops.interrupt()));
    ASSIGN_OR_RETURN(const Snapshot phase, stepper.Capture(ops.interrupt()));
    ASSIGN_OR_RETURN(path, ops.Union(path, phase));
  }
  ASSIGN_OR_RETURN(path, ops.Crop(path, near));
  // A cell that is dying now was alive before, so every state counts.
  return ops.ChangeRule(path.WithRule(Rule()), Rule());
}

}  // namespace

bool Outcome::IsLike(const Outcome& other) const {
  const auto key = [](const Outcome& one) {
    return std::tie(one.summary, one.reacts, one.ghost_survives, one.pattern_survives);
  };
  return key(*this) == key(other);
}

std::string Outcome::Headline() const {
  if (!generation) return summary;
  return summary + (kind == Kind::kUnknown ? " by" : ", at") + " generation " +
         ShortForm(*generation);
}

std::string Outcome::Survivors() const {
  if (!reacts) return kind == Kind::kUnknown ? "no reaction so far" : "no reaction";
  if (ghost_survives) return pattern_survives ? "both survive" : "the ghost survives";
  return pattern_survives ? "the pattern survives" : "";
}

Forecaster::Forecaster(Universe& universe, std::stop_token stop)
    : universe_(universe), stop_(std::move(stop)) {}
Forecaster::~Forecaster() = default;

absl::StatusOr<Forecast> Forecaster::Foresee(const Scene& scene, Seconds patience) {
  absl::StatusOr<Forecast> forecast = CatchingBadAlloc([&] {
    const Operations ops(universe_, stop_);
    if (!lister_) lister_ = std::make_unique<AshLister>(ops);
    return Trial(ops, *lister_, patience).Run(scene);
  });
  // It may have been left in the middle of a list.
  if (!forecast.ok()) lister_.reset();
  return forecast;
}

absl::StatusOr<Snapshot> PathAhead(Universe& universe, const Snapshot& pattern, const Rect& around,
                                   PatternEdit edit, Seconds patience,
                                   const std::stop_token& stop) {
  return CatchingBadAlloc([&] {
    return TracePath({universe, stop}, pattern, around, edit, patience);
  });
}

}  // namespace lifescope
