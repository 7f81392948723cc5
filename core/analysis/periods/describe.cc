#include "analysis/periods/describe.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "analysis/periods/find_period.h"
#include "analysis/subject.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/library.h"

namespace lifescope {
namespace {

absl::StatusOr<bool> IsImageOf(const Operations& ops, const Snapshot& image,
                               const Snapshot& original) {
  if (image.Population() != original.Population()) return false;
  const Rect from = original.Bounds().value_or(Rect());
  const Rect to = image.Bounds().value_or(Rect());
  const Lattice lattice = original.rule().lattice();
  for (const Symmetry symmetry : lattice.turns()) {
    const Point size = Apply(symmetry, Point{from.width, from.height});
    if (lattice.is_square() && (size.x.Abs() != to.width || size.y.Abs() != to.height)) continue;
    ASSIGN_OR_RETURN(Snapshot turned, ops.Turn(original, symmetry));
    const Point offset = to.Corner() - turned.Bounds().value_or(Rect()).Corner();
    ASSIGN_OR_RETURN(turned, ops.Shift(turned, lattice.AllowedShift(offset)));
    if (turned.HasSameCells(image)) return true;
  }
  return false;
}

BigInt AreaOf(const Snapshot& pattern) {
  const Rect bounds = pattern.Bounds().value_or(Rect());
  return bounds.width * bounds.height;
}

// A cycle lasts through both phases of its rule, but its cells may go round twice in that time.
absl::StatusOr<Motion> VisibleMotionOf(const Operations& ops, const Cycle& cycle) {
  const Rule& rule = cycle.phase.rule();
  const auto& [x, y] = cycle.displacement;
  const Motion whole{cycle.displacement, cycle.period};
  if (rule.phases() == 1 || rule.Strobes() || cycle.period % 4 != 2 || x.Bit(0) || y.Bit(0))
    return whole;
  const Motion half{{x / 2, y / 2}, cycle.period / 2};
  const auto half_later = [&](const Snapshot& phase) {
    return ops.Shift(phase.WithGeneration(phase.generation() + half.period), half.displacement);
  };
  ASSIGN_OR_RETURN(const Snapshot expected, half_later(cycle.phase));
  ASSIGN_OR_RETURN(const Snapshot actual, ops.Advance(cycle.phase, half.period));
  if (!actual.HasSameCells(expected)) return whole;
  ASSIGN_OR_RETURN(const bool goes_round_twice, CarriesOver(ops, cycle, half_later));
  return goes_round_twice ? half : whole;
}

// The kind, period and displacement.
absl::StatusOr<Identity> MotionOf(const Operations& ops, const Cycle& cycle) {
  ASSIGN_OR_RETURN(const Motion motion, VisibleMotionOf(ops, cycle));
  Identity identity;
  identity.kind = motion.period == 1 ? Identity::Kind::kStillLife : Identity::Kind::kOscillator;
  if (motion.displacement != Point{}) identity.kind = Identity::Kind::kSpaceship;
  identity.generations_searched = cycle.period;
  identity.period = motion.period;
  identity.displacement = motion.displacement;
  identity.lattice = cycle.phase.rule().lattice();
  return identity;
}

// Gathers the figures of a cycle, a phase at a time.
class PhaseTally {
 public:
  PhaseTally(Operations ops, Cycle cycle)
      : ops_(std::move(ops)),
        cycle_(std::move(cycle)),
        moves_(cycle_.displacement != Point{}),
        least_(cycle_.phase.Population()),
        greatest_(least_),
        before_(cycle_.phase) {}

  absl::Status Add(const Snapshot& phase) {
    least_ = std::min(least_, phase.Population());
    greatest_ = std::max(greatest_, phase.Population());
    ASSIGN_OR_RETURN(const Snapshot changed, ChangedCells(ops_, before_, phase));
    before_ = phase;
    changes_ += changed.Population();
    if (!moves_) {
      ASSIGN_OR_RETURN(ever_changed_, ops_.Union(ever_changed_, changed));
    }
    if (const BigInt age = phase.generation() - cycle_.phase.generation();
        !mod_ && age < cycle_.period) {
      ASSIGN_OR_RETURN(const bool image, IsImageOf(ops_, phase, cycle_.phase));
      if (image) mod_ = age;
    }
    return absl::OkStatus();
  }

  absl::Status AddFiguresTo(Identity& identity) const {
    identity.mod = std::min(mod_.value_or(cycle_.period), identity.period.value_or(cycle_.period));
    identity.least_population = least_;
    identity.greatest_population = greatest_;
    identity.heat = changes_.ToDouble() / static_cast<double>(cycle_.period);
    if (identity.kind == Identity::Kind::kOscillator) {
      ASSIGN_OR_RETURN(const Snapshot ever_alive, ops_.Union(cycle_.phase, ever_changed_));
      identity.volatility = Ratio(ever_changed_.Population(), ever_alive.Population());
    }
    return absl::OkStatus();
  }

 private:
  const Operations ops_;
  const Cycle cycle_;
  bool moves_;
  BigInt least_;
  BigInt greatest_;
  BigInt changes_;
  Snapshot before_;
  Snapshot ever_changed_;
  std::optional<BigInt> mod_;
};

// An object of another rule has its name from Life only if it does just what it does in Life.
absl::StatusOr<std::string_view> NameInLibrary(const Operations& ops, const Cycle& cycle,
                                               const std::string& apgcode) {
  const Rule& rule = cycle.phase.rule();
  const std::string_view own_name = LibraryNameOf(apgcode, rule.ToString());
  if (!own_name.empty() || rule == Rule())
    return own_name.empty() ? LibraryNameOf(apgcode) : own_name;
  const std::string_view life_name = LibraryNameOf(apgcode);
  if (life_name.empty()) return life_name;
  const auto in_life = [](const Snapshot& phase) { return phase.WithRule({}); };
  ASSIGN_OR_RETURN(const bool alike, CarriesOver(ops, cycle, in_life));
  return alike ? life_name : "";
}

absl::Status AddCodeAndName(const Operations& ops, const Cycle& cycle, Identity& identity) {
  // A code holds neither states nor parity.
  if (cycle.phase.rule().states() > 2 || cycle.phase.rule().lattice().parities() > 1)
    return absl::OkStatus();
  std::string prefix = "s" + cycle.phase.Population().ToString();
  if (identity.kind != Identity::Kind::kStillLife) {
    prefix = absl::StrCat(identity.kind == Identity::Kind::kSpaceship ? "q" : "p",
                          identity.period.value_or(1).ToString());
  }
  ASSIGN_OR_RETURN(const std::string body, ApgcodeBodyOf(ops, cycle));
  // Catagolue's "ov_" form stands in for the code of a large object.
  identity.apgcode = body.empty() ? "ov_" + prefix : "x" + prefix + "_" + body;
  ASSIGN_OR_RETURN(identity.name, NameInLibrary(ops, cycle, identity.apgcode));
  return absl::OkStatus();
}

// Whether the cycle is, in every generation, just `ship` of the unbounded plane on its way round.
// Across a join that turns or reflects, only the number of its cells is compared.
absl::StatusOr<bool> GoesRound(const Operations& ops, const Cycle& cycle, const Subject& subject,
                               Snapshot ship) {
  const Grid& grid = cycle.phase.rule().grid();
  bool alike = grid.kind > Grid::Kind::kPlane;
  RETURN_IF_ERROR(ForEachPhase(ops, cycle, [&](const Snapshot& phase) -> absl::Status {
    if (!alike) return absl::OkStatus();
    ASSIGN_OR_RETURN(ship, ops.Advance(ship, 1));
    ASSIGN_OR_RETURN(const Snapshot cells, subject.WithoutWalls(ops, phase));
    const Rect bounds = Grown(cells.Bounds().value_or(Rect()), 1);
    if (cells.Population() != ship.Population()) {
      alike = false;
    } else if (grid.Clip(bounds) == bounds) {
      ASSIGN_OR_RETURN(alike, IsImageOf(ops, cells, ship));
    } else if (grid.kind == Grid::Kind::kTorus) {
      ASSIGN_OR_RETURN(const Snapshot wrapped, WrappedRound(ops, ship, grid));
      alike = wrapped.HasSameCells(cells);
    }
    return absl::OkStatus();
  }));
  return alike;
}

// Finds whether the described object needs its grid and walls. `cycle` is in a phase that lies
// across no edge, if it has one.
absl::Status CompareWithTheOpen(const Operations& ops, const Cycle& cycle, const Subject& subject,
                                Description& description) {
  Identity& identity = description.identity;
  const auto opened = [&](const Snapshot& phase) { return subject.InTheOpen(ops, phase); };
  ASSIGN_OR_RETURN(const Snapshot start, opened(cycle.phase));
  ASSIGN_OR_RETURN(const std::optional<Cycle> open,
                   FindPeriod(ops, start, {cycle.period, identity.greatest_population}));
  if (!open) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Identity free, DescribeCycle(ops, *open));
  if (open->period == cycle.period && open->displacement == cycle.displacement) {
    ASSIGN_OR_RETURN(const bool alike, CarriesOver(ops, cycle, opened));
    if (alike) description = {free, open};
    return absl::OkStatus();
  }
  if (free.kind != Identity::Kind::kSpaceship || cycle.period % open->period != 0)
    return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool goes_round, GoesRound(ops, cycle, subject, start));
  if (goes_round) {
    identity.going_round = KindOf(free);
    description.in_the_open = open;
  }
  return absl::OkStatus();
}

}  // namespace

ObjectKind KindOf(const Identity& object) {
  return {object.apgcode, object.apgcode,
          object.name,    {object.displacement.value_or(Point()), object.period.value_or(1)},
          object.lattice, object.least_population.value_or(0)};
}

absl::StatusOr<Identity> NameCycle(const Operations& ops, const Cycle& cycle) {
  ASSIGN_OR_RETURN(Identity identity, MotionOf(ops, cycle));
  RETURN_IF_ERROR(AddCodeAndName(ops, cycle, identity));
  return identity;
}

absl::Status MeasureCycle(const Operations& ops, const Cycle& cycle, Identity& identity,
                          const std::function<void(int64_t)>& progress) {
  PhaseTally tally(ops, cycle);
  int64_t phases = 0;
  RETURN_IF_ERROR(ForEachPhase(ops, cycle, [&](const Snapshot& phase) {
    if (progress) progress(++phases);
    return tally.Add(phase);
  }));
  return tally.AddFiguresTo(identity);
}

absl::StatusOr<Identity> DescribeCycle(const Operations& ops, const Cycle& cycle) {
  ASSIGN_OR_RETURN(Identity identity, NameCycle(ops, cycle));
  RETURN_IF_ERROR(MeasureCycle(ops, cycle, identity));
  return identity;
}

absl::StatusOr<Description> DescribeCycle(const Operations& ops, const Cycle& cycle,
                                          const Subject& subject) {
  if (subject.IsInTheOpen()) {
    ASSIGN_OR_RETURN(Identity identity, DescribeCycle(ops, cycle));
    return Description{std::move(identity), cycle};
  }
  Cycle live = cycle;
  ASSIGN_OR_RETURN(live.phase, subject.WithoutWalls(ops, cycle.phase));
  PhaseTally tally(ops, live);
  Cycle compact = cycle;
  BigInt least_area = AreaOf(live.phase);
  RETURN_IF_ERROR(ForEachPhase(ops, cycle, [&](const Snapshot& phase) -> absl::Status {
    ASSIGN_OR_RETURN(const Snapshot cells, subject.WithoutWalls(ops, phase));
    if (BigInt area = AreaOf(cells); area < least_area) {
      least_area = std::move(area);
      compact.phase = phase;
    }
    return tally.Add(cells);
  }));
  Description description;
  ASSIGN_OR_RETURN(description.identity, MotionOf(ops, live));
  RETURN_IF_ERROR(tally.AddFiguresTo(description.identity));
  if (FillsEmptySpace(cycle.phase.rule())) return description;
  ASSIGN_OR_RETURN(compact.phase, CentredOnTorus(ops, compact.phase));
  RETURN_IF_ERROR(CompareWithTheOpen(ops, compact, subject, description));
  return description;
}

}  // namespace lifescope
