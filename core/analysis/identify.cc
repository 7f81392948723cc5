#include <algorithm>

#include "analysis/periods/describe.h"
#include "analysis/subject.h"
#include "analysis/verdict.h"

namespace lifescope {
namespace {

constexpr int64_t kLongestShipOnTorus = 1000;

// What a spaceship of the unbounded plane amounts to on a finite torus, if it is small there. It is
// back in place after the fewest periods that take it a whole number of times round each way.
std::optional<Identity> AsOscillatorOn(const Grid& torus, const Cycle& cycle,
                                       const Identity& ship) {
  const BigInt across = torus.width / BigInt::Gcd(torus.width, cycle.displacement.x);
  const BigInt down = torus.height / BigInt::Gcd(torus.height, cycle.displacement.y);
  const BigInt periods = across * down / BigInt::Gcd(across, down);
  if (periods == 1) return std::nullopt;
  Identity oscillator = ship;
  oscillator.kind = Identity::Kind::kOscillator;
  oscillator.period = periods * cycle.period;
  oscillator.displacement = Point{};
  oscillator.volatility = 1;
  oscillator.apgcode = oscillator.name = "";
  oscillator.going_round = KindOf(ship);
  return oscillator;
}

// A lone ship can take far longer to come round a torus than any search could run.
absl::StatusOr<std::optional<Identity>> IdentifyShipOnTorus(const Operations& ops,
                                                            const Subject& subject, int64_t limit) {
  const Rule& rule = subject.cells().rule();
  const Grid& grid = rule.grid();
  if (!CanRoll(rule) || !grid.IsFinite() || subject.has_walls() || FillsEmptySpace(rule) ||
      rule.lattice().parities() > 1) {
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
  if (options.brief) return identity;
  if (options.verdict) options.verdict(identity);
  constexpr double kPassesForPhase = 2;
  const double work = WorkOfPass(cycle.phase) * kPassesForPhase * static_cast<double>(cycle.period);
  if (work > options.effort_for_figures.work && !options.max_generations) {
    identity.limit_met = SearchLimit::kWork;
    return identity;
  }
  RETURN_IF_ERROR(MeasureCycle(ops, cycle, identity, options.progress));
  ASSIGN_OR_RETURN(identity.rules, RangeOfCycle(ops, cycle, identity));
  return identity;
}

absl::StatusOr<Identity> IdentityOf(const Operations& ops, const Subject& subject,
                                    const AnalysisOptions& options) {
  const Rule& rule = subject.cells().rule();
  if (subject.IsEmpty()) {
    Identity nothing{{.kind = Identity::Kind::kEmpty}};
    if (rule.states() == 2 || subject.has_walls()) nothing.apgcode = "xs0_0";
    return nothing;
  }
  const int64_t limit = std::min(options.max_generations.value_or(INT64_MAX), kLongestShipOnTorus);
  ASSIGN_OR_RETURN(std::optional<Identity> ship, IdentifyShipOnTorus(ops, subject, limit));
  if (ship) return *std::move(ship);
  ASSIGN_OR_RETURN(const Examination found, Examine(ops, subject, options));
  const auto& outcome = found.fate.outcome;
  if (const auto* cycle = std::get_if<Cycle>(&outcome)) {
    ASSIGN_OR_RETURN(Identity identity, IdentityOfCycle(ops, *cycle, subject, options));
    identity.generations_searched = cycle->period;
    return identity;
  }
  Identity identity{found.verdict};
  if (const auto* settlement = std::get_if<Settlement>(&outcome)) {
    if (rule.grid().IsFinite() && !settlement->parts.empty())
      identity.final_period = settlement->parts.front().period;
  } else if (const auto* growth = std::get_if<Growth>(&outcome)) {
    identity.period = growth->rate.period;
    identity.growth = growth->rate.cells;
  } else {
    identity.periods_searched = found.fate.periods_searched;
  }
  return identity;
}

}  // namespace

absl::StatusOr<Identity> Identify(Universe& universe, const Snapshot& pattern,
                                  const AnalysisOptions& options) {
  return Analysed<Identity>(universe, pattern, options,
                            [&](const Operations& ops, const Subject& subject) {
                              return IdentityOf(ops, subject, options);
                            });
}

}  // namespace lifescope
