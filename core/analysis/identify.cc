#include <algorithm>

#include "analysis/fate.h"
#include "analysis/growth/machines.h"
#include "analysis/periods/describe.h"
#include "analysis/torus.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/words.h"

namespace lifescope {
namespace {

constexpr int64_t kLongestShipOnTorus = 1000;
// Going through every phase is given up if, after the first of these, it seems set to take the
// second.
constexpr Seconds kTrialOfFigures{3};
constexpr Seconds kMostTimeForFigures{600};

// What a spaceship of the unbounded plane amounts to on a finite torus, if it is small there. It is
// back in place after the fewest periods that take it a whole number of times round each way.
std::optional<Identity> AsOscillatorOn(const Grid& torus, const Cycle& cycle,
                                       const Identity& ship) {
  const BigInt across = torus.width / BigInt::Gcd(torus.width, cycle.displacement.x);
  const BigInt down = torus.height / BigInt::Gcd(torus.height, cycle.displacement.y);
  const BigInt periods = across * down / BigInt::Gcd(across, down);
  if (periods == 1) return std::nullopt;
  return Identity{.kind = Identity::Kind::kOscillator,
                  .generations_searched = cycle.period,
                  .period = periods * cycle.period,
                  .displacement = Point{},
                  .mod = ship.mod,
                  .least_population = ship.least_population,
                  .greatest_population = ship.greatest_population,
                  .heat = ship.heat,
                  .volatility = 1,
                  .remark = GoingRoundText(ship)};
}

// A lone ship can take far longer to come round a torus than any search could run.
absl::StatusOr<std::optional<Identity>> IdentifyShipOnTorus(const Operations& ops,
                                                            const Subject& subject, int64_t limit) {
  const Rule& rule = subject.cells().rule();
  const Grid& grid = rule.grid();
  if (!CanRoll(rule) || !grid.IsFinite() || subject.has_walls() || FillsEmptySpace(rule) ||
      rule.lattice().is_triangular()) {
    return std::nullopt;
  }
  ASSIGN_OR_RETURN(Snapshot open, CentredOnTorus(ops, subject.cells()));
  ASSIGN_OR_RETURN(open, subject.InTheOpen(ops, open));
  const BigInt most_cells = open.Population() * 4 + 100;
  CycleWatch watch(ops, open);
  while (watch.steps() < limit && watch.population() != 0 && watch.population() <= most_cells) {
    // So small a pattern cannot feel itself round the torus, or match itself part of the way round.
    const Rect bounds = watch.Bounds();
    const int margin = 2 * rule.range();
    if ((bounds.width + margin) * 4 > grid.width || (bounds.height + margin) * 4 > grid.height)
      break;
    ASSIGN_OR_RETURN(const std::optional<Cycle> cycle, watch.Step());
    if (!cycle) continue;
    if (cycle->displacement == Point{}) break;
    ASSIGN_OR_RETURN(const Identity ship, DescribeCycle(ops, *cycle));
    return AsOscillatorOn(grid, *cycle, ship);
  }
  return std::nullopt;
}

absl::StatusOr<Identity> IdentityOfCycle(const Operations& ops, const Cycle& cycle,
                                         const Subject& subject, const AnalysisOptions& options) {
  if (!subject.IsInTheOpen()) {
    ASSIGN_OR_RETURN(Description description, DescribeCycle(ops, cycle, subject));
    return std::move(description.identity);
  }
  ASSIGN_OR_RETURN(Identity identity, NameCycle(ops, cycle));
  identity.generations_searched = cycle.period;
  if (options.brief) return identity;
  if (options.verdict) options.verdict(identity);
  const Stopwatch stopwatch;
  const absl::Status status = MeasureCycle(ops, cycle, identity, [&](int64_t phases) {
    if (options.progress) options.progress(phases);
    const Seconds spent = stopwatch.Elapsed();
    const bool is_hopeless =
        spent > kTrialOfFigures && spent * Ratio(cycle.period, phases) > kMostTimeForFigures;
    if (is_hopeless && !options.max_generations) identity.limit_met = SearchLimit::kTime;
    return identity.limit_met == SearchLimit::kNone ? absl::OkStatus() : absl::AbortedError("");
  });
  if (identity.limit_met == SearchLimit::kNone) RETURN_IF_ERROR(status);
  return identity;
}

absl::StatusOr<Identity> IdentityOf(const Operations& ops, const Snapshot& pattern,
                                    const AnalysisOptions& options) {
  ASSIGN_OR_RETURN(const Snapshot on_grid, ops.MoveOntoGrid(pattern, pattern.rule()));
  ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops, on_grid));
  if (subject.IsEmpty()) {
    const bool has_code = pattern.rule().WithoutMarks().states() == 2;
    return Identity{.kind = Identity::Kind::kEmpty, .apgcode = has_code ? "xs0_0" : ""};
  }
  const int64_t limit = std::min(options.max_generations.value_or(INT64_MAX), kLongestShipOnTorus);
  ASSIGN_OR_RETURN(std::optional<Identity> ship, IdentifyShipOnTorus(ops, subject, limit));
  if (ship) return *std::move(ship);

  ASSIGN_OR_RETURN(const Fate fate, FindFate(ops, subject, options, {.thorough = true}));
  Identity identity;
  if (const auto* cycle = std::get_if<Cycle>(&fate.outcome)) {
    ASSIGN_OR_RETURN(identity, IdentityOfCycle(ops, *cycle, subject, options));
  } else if (const auto* settlement = std::get_if<Settlement>(&fate.outcome)) {
    identity = {.kind = Identity::Kind::kSettles,
                .settles_at = settlement->generation,
                .already_settled = IsAlreadySettled(pattern, settlement->generation)};
    if (pattern.rule().grid().IsFinite() && !settlement->parts.empty()) {
      identity.remark = "then " + RepeatsText(settlement->parts.front().period);
    }
  } else if (const auto* growth = std::get_if<Growth>(&fate.outcome)) {
    identity = {.kind = Identity::Kind::kGrowing,
                .period = growth->rate.period,
                .growth = growth->rate.cells};
    ASSIGN_OR_RETURN(const std::vector<Machine> machines,
                     FindMachines(ops, subject, growth->skeleton));
    for (const Machine& machine : machines) identity.sources.push_back(machine.source);
  } else {
    identity.grows_quadratically = std::holds_alternative<QuadraticGrowth>(fate.outcome);
    identity.limit_met = fate.limit_met;
    identity.periods_searched = fate.periods_searched;
    identity.seen = fate.seen;
  }
  identity.generations_searched = fate.generations_searched;
  return identity;
}

}  // namespace

absl::StatusOr<Identity> Identify(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options) {
  return CatchingBadAlloc([&] { return IdentityOf({universe, options.stop}, pattern, options); });
}

}  // namespace lifescope
