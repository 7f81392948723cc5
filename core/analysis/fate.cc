#include "analysis/fate.h"

#include <algorithm>

#include "analysis/periods/find_period.h"
#include "analysis/periods/population_series.h"
#include "analysis/small/small_fate.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

// Most patterns are decided by the watch within this, and so never pay for leaps.
constexpr Effort kHeadStartOfWatch = Effort::OfSeconds(0.02);

// Watches one generation after another, which can find any fate. After a head start it also leaps,
// which can find only a period, but finds a long one far sooner.
class FateSearch {
 public:
  FateSearch(const Operations& ops, const Snapshot& pattern, const AnalysisOptions& options,
             const FateGoal& goal)
      : ops_(ops),
        pattern_(pattern),
        options_(options),
        goal_(goal),
        classic_(IsClassic(pattern.rule())),
        watch_(ops_, pattern, classic_ ? CycleWatch::LeadIn::kNone : CycleWatch::LeadIn::kAny) {}

  absl::StatusOr<Fate> Run() {
    if (goal_.thorough && !FillsEmptySpace(pattern_.rule())) {
      // One generation of a giant would take longer than that.
      if (WorkOfPass(pattern_) * 16 < kHeadStartOfWatch.work)
        RETURN_IF_ERROR(WatchFor(kHeadStartOfWatch));
      if (!IsOver() && watch_.steps() < limit_) RETURN_IF_ERROR(Leap());
    }
    RETURN_IF_ERROR(WatchFor(goal_.effort));
    const auto* cycle = std::get_if<Cycle>(&fate_.outcome);
    fate_.generations_searched = cycle != nullptr ? cycle->period : watch_.steps();
    fate_.periods_searched = PeriodsSearched();
    if (Answered()) fate_.seen.reset();
    if (!IsOver())
      fate_.limit_met = watch_.steps() < limit_ ? SearchLimit::kWork : SearchLimit::kGenerations;
    return fate_;
  }

 private:
  bool Answered() const { return !std::holds_alternative<std::monostate>(fate_.outcome); }
  // Growth that has been seen far ahead leaves nothing for the watch to find, proved or not.
  bool IsOver() const {
    return Answered() || (fate_.seen && fate_.seen->kind != Sighting::Kind::kSeparateObjects);
  }
  int64_t PeriodsSearched() const { return std::max(watch_.steps(), fate_.periods_searched); }

  absl::Status WatchFor(Effort effort) {
    while (watch_.steps() < limit_ && watch_.work() < effort.work && !IsOver()) {
      if (goal_.most_cells && watch_.population() > *goal_.most_cells) break;
      RETURN_IF_ERROR(Watch());
      if (options_.progress) options_.progress(PeriodsSearched());
    }
    return absl::OkStatus();
  }

  absl::Status Leap() {
    std::vector<int64_t> guesses = options_.suggested_periods;
    std::erase_if(guesses, [&](int64_t period) {
      return period < 1 ||
             period > std::min(options_.max_generations.value_or(INT64_MAX), kLongestGivenPeriod);
    });
    const auto cycle = FindPeriod(ops_, pattern_,
                                  {.longest = limit_,
                                   .leaps = goal_.effort,
                                   .guesses = guesses,
                                   .progress = options_.progress,
                                   .ruled_out = &fate_.periods_searched});
    if (const std::optional<Cycle> found = cycle.value_or(std::nullopt)) fate_.outcome = *found;
    return IfStopped(cycle.status());
  }

  absl::Status Watch() {
    const BigInt before = watch_.population();
    ASSIGN_OR_RETURN(std::optional<Cycle> cycle, watch_.Step());
    RETURN_IF_ERROR(series_.Append(watch_.population() - before));
    if (cycle && cycle->phase.generation() == pattern_.generation()) {
      fate_.outcome = *std::move(cycle);
    } else if (cycle) {
      ASSIGN_OR_RETURN(fate_.outcome, FindLeadIn(ops_, pattern_, *std::move(cycle)));
    } else if (watch_.population() == 0 && !FillsEmptySpace(pattern_.rule())) {
      fate_.outcome = Settlement{pattern_.generation() + watch_.steps(), {}};
    } else if (watch_.steps() == next_look_ || watch_.steps() == limit_) {
      next_look_ += next_look_ / 4;
      if (!MayBeSpreading()) return absl::OkStatus();
      RETURN_IF_ERROR(LookAtPopulations(/*last_chance=*/watch_.steps() == limit_));
      if (!IsOver()) RETURN_IF_ERROR(LookForQuadraticGrowth());
    }
    return absl::OkStatus();
  }

  // Whether the pattern may be flying apart or growing. If not, the watch alone will find its fate.
  // This spares a circuit, whose population says nothing, from one long jump after another.
  bool MayBeSpreading() {
    if (watch_.steps() < next_jump_) return false;
    if (classic_) return true;
    if (pattern_.rule().grid().IsFinite()) return false;
    const Rect before = std::exchange(bounds_at_last_look_, watch_.Bounds());
    return before != bounds_at_last_look_;
  }

  // Changes in population that repeat suggest that the pattern has settled or is growing steadily.
  // That is then tested by jumping far ahead, and proved there.
  absl::Status LookAtPopulations(bool last_chance) {
    const int64_t shortest = last_chance ? 2 : std::max<int64_t>(watch_.steps() / 8, 32);
    // The longer strides are multiples of the periods that emitted objects tend to have.
    for (const int64_t stride : {1, 2, 4, 12, 120, 480, 840}) {
      ASSIGN_OR_RETURN(const RepeatingTail tail, series_.FindRepeatingTail(stride));
      if (tail.length < shortest || (stride > 1 && (tail.gain <= 0 || tail.length < 8 * stride)))
        continue;
      if (tail.gain < 0) break;
      const absl::Status status = tail.gain == 0 ? TestSettling(tail) : TestGrowth(tail, stride);
      if (!status.ok()) next_jump_ = 16 * watch_.steps();
      return IfStopped(status);
    }
    return absl::OkStatus();
  }

  absl::Status TestSettling(const RepeatingTail& tail) {
    ASSIGN_OR_RETURN(SettlingVerdict verdict,
                     FindSettlement(ops_, pattern_, watch_.steps() - tail.length, watch_.steps()));
    std::optional<Settlement>& settlement = verdict.settlement;
    if (!settlement) {
      if (verdict.apart_at) fate_.seen = {Sighting::Kind::kSeparateObjects, *verdict.apart_at};
      return absl::OkStatus();
    }
    const BigInt wait = settlement->generation - pattern_.generation();
    // One part from the very start is an oscillator or a ship, whose period the watch will find.
    const bool one_cycle = wait == 0 && settlement->parts.size() == 1;
    if (!one_cycle && (!options_.max_generations || wait <= *options_.max_generations)) {
      fate_.outcome = *std::move(settlement);
    }
    return absl::OkStatus();
  }

  absl::Status TestGrowth(const RepeatingTail& tail, int64_t stride) {
    const GrowthRate rate{tail.period, BigInt::FromDouble(tail.gain)};
    if (goal_.proves_growth && !goal_.thorough && stride == 1) {
      ASSIGN_OR_RETURN(
          const std::optional<Growth> growth,
          ProveSteadyGrowth(ops_, pattern_, watch_.steps(), rate.period, Scrutiny::kGlance));
      if (growth && growth->rate.period == rate.period) {
        fate_.outcome = *growth;
        return absl::OkStatus();
      }
    }
    const int64_t last_sample = watch_.steps() / stride * stride;
    ASSIGN_OR_RETURN(const auto seen_at, SeemsToGrowSteadily(ops_, pattern_, last_sample, rate));
    if (!seen_at) return absl::OkStatus();
    if (stride > 1) {
      // Otherwise every generation's change will come to repeat, which is the answer to wait for.
      ASSIGN_OR_RETURN(const bool swings, SwingsEverWider(ops_, pattern_, last_sample, stride));
      if (!swings) return absl::OkStatus();
    }
    fate_.seen = {Sighting::Kind::kSteadyGrowth, *seen_at};
    if (!goal_.proves_growth) return absl::OkStatus();
    const auto growth =
        ProveSteadyGrowth(ops_, pattern_, watch_.steps(), rate.period, Scrutiny::kFar);
    if (growth.ok() && *growth) fate_.outcome = **growth;
    return AfterProof(growth.status());
  }

  absl::Status AfterProof(const absl::Status& status) {
    if (absl::IsAborted(status)) fate_.limit_met = SearchLimit::kWork;
    return IfStopped(status);
  }

  // Each try may take as much work as the watch has, so they are ever further apart.
  absl::Status LookForQuadraticGrowth() {
    if (!goal_.thorough || watch_.steps() < next_quadratic_look_) return absl::OkStatus();
    next_quadratic_look_ = 4 * watch_.steps();
    if (watch_.population() * 4 < pattern_.Population() * 5) return absl::OkStatus();
    const Effort effort{
        std::clamp(watch_.work(), options_.effort.work / 100, options_.effort.work / 4)};
    const auto seen_at =
        SeemsToGrowQuadratically(WithJumpsOf(ops_, effort), pattern_, watch_.steps());
    if (!seen_at.ok() || !*seen_at) return IfStopped(seen_at.status());
    fate_.seen = {Sighting::Kind::kQuadraticGrowth, **seen_at};
    const absl::StatusOr<bool> grows = ProveQuadraticGrowth(ops_, pattern_, watch_.steps());
    if (grows.value_or(false)) fate_.outcome = QuadraticGrowth();
    return AfterProof(grows.status());
  }

  const Operations& ops_;
  const Snapshot& pattern_;
  const AnalysisOptions& options_;
  const FateGoal& goal_;
  const bool classic_;
  const int64_t limit_ = options_.max_generations.value_or(kUsualGenerations);
  CycleWatch watch_;
  PopulationSeries series_{ops_};
  Rect bounds_at_last_look_ = pattern_.Bounds().value_or(Rect());
  int64_t next_look_ = 64;
  int64_t next_jump_ = 0;
  int64_t next_quadratic_look_ = 2048;

  Fate fate_;
};

}  // namespace

std::optional<Settlement> Fate::AsSettlement() const {
  if (const auto* cycle = std::get_if<Cycle>(&outcome))
    return Settlement{cycle->phase.generation(), {*cycle}};
  if (const auto* settlement = std::get_if<Settlement>(&outcome)) return *settlement;
  return std::nullopt;
}

absl::StatusOr<Fate> FindFate(const Operations& ops, const Subject& subject,
                              const AnalysisOptions& options, const FateGoal& goal) {
  const Snapshot& pattern = subject.cells();
  if (subject.IsEmpty()) return Fate{Settlement{pattern.generation(), {}}};
  if (const std::optional<int64_t>& period = options.period) {
    if (*period < 1 || *period > kLongestGivenPeriod)
      return absl::InvalidArgumentError("a period is from 1 to " + WithCommas(kLongestGivenPeriod));
    ASSIGN_OR_RETURN(const auto cycle, TryPeriod(ops, pattern, *period, options.progress));
    if (cycle) return Fate{*cycle, cycle->period};
  }
  if (goal.tries_board) {
    ASSIGN_OR_RETURN(std::optional<Fate> small, FindFateOnBoard(ops, subject, options, goal));
    if (small) return *std::move(small);
  }
  absl::StatusOr<Fate> fate = FateSearch(ops, pattern, options, goal).Run();
  auto* settlement = fate.ok() ? std::get_if<Settlement>(&fate->outcome) : nullptr;
  if (settlement == nullptr || !subject.has_walls()) return fate;
  // Walls are only scenery, so a ship that flies away from them is still just a ship.
  std::vector<Cycle> parts;
  for (Cycle& part : settlement->parts) {
    ASSIGN_OR_RETURN(const Snapshot live, subject.WithoutWalls(ops, part.phase));
    if (!live.IsEmpty()) parts.push_back(std::move(part));
  }
  if (parts.size() == 1 && settlement->generation == pattern.generation()) {
    ASSIGN_OR_RETURN(parts[0].phase, parts[0].At(ops, pattern.generation()));
    fate->outcome = std::move(parts[0]);
  } else {
    settlement->parts = std::move(parts);
  }
  return fate;
}

}  // namespace lifescope
