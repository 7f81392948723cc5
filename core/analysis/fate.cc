#include "analysis/fate.h"

#include <algorithm>

#include "analysis/periods/long_periods.h"
#include "analysis/periods/population_series.h"
#include "base/numbers.h"
#include "base/status.h"

namespace lifescope {
namespace {

constexpr int64_t kDefaultGenerations = 200'000;
constexpr Seconds kDefaultTime{20};
// Most patterns are decided by the watch in this time, and so never pay for leaps.
constexpr Seconds kHeadStartOfWatch{0.02};
// A giant would take the watch far longer, so there it is the leaps that start first.
constexpr size_t kBytesOfGiant = 256 << 10;
constexpr Seconds kHeadStartOfLeaps{1.5};
// The time that leaps get, for as long as they may succeed, over the time that the watch gets.
constexpr double kShareOfLeaps = 15;
// A wrong suggestion must not hold up the finding of a short period.
constexpr int64_t kSearchedBeforeSuggestions = 2048;

// Running out of time or memory fails one way of looking, and the search goes on.
absl::Status UnlessCancelled(const absl::Status& status) {
  return absl::IsCancelled(status) ? status : absl::OkStatus();
}

// Watches one generation after another, which can find any fate. In turn with that, it leaps, which
// can find only a period but finds a long one far sooner.
class FateSearch {
 public:
  FateSearch(const Operations& ops, const Snapshot& pattern, const AnalysisOptions& options,
             const FateEffort& effort)
      : given_ops_(ops),
        ops_(ops.Within(options.max_generations ? Seconds::max() : kDefaultTime)),
        leaping_ops_(ops.Within(options.max_generations ? Seconds::max() : kDefaultTime / 2)),
        pattern_(pattern),
        options_(options),
        effort_(effort),
        classic_(IsClassic(pattern.rule())),
        watch_(ops_, pattern, classic_ ? CycleWatch::LeadIn::kNone : CycleWatch::LeadIn::kAny) {
    if (effort.thorough && !FillsEmptySpace(pattern.rule()))
      leaps_.emplace(leaping_ops_, pattern, limit_);
  }

  absl::StatusOr<Fate> Run() {
    const absl::Status status = Search();
    if (!absl::IsDeadlineExceeded(status)) RETURN_IF_ERROR(status);
    const auto* cycle = std::get_if<Cycle>(&fate_.outcome);
    fate_.generations_searched = cycle != nullptr ? cycle->period : watch_.steps();
    fate_.periods_searched = PeriodsSearched();
    if (Answered()) fate_.seen.reset();
    if (!IsOver()) fate_.limit_met = status.ok() ? SearchLimit::kGenerations : SearchLimit::kTime;
    return fate_;
  }

 private:
  bool Answered() const { return !std::holds_alternative<std::monostate>(fate_.outcome); }
  // Growth that has been seen far ahead leaves nothing for the watch to find, proved or not.
  bool IsOver() const {
    return Answered() || (fate_.seen && fate_.seen->kind != Sighting::Kind::kSeparateObjects);
  }
  int64_t PeriodsSearched() const { return std::max(watch_.steps(), fate_.periods_searched); }
  Seconds WatchTime() const { return stopwatch_.Elapsed() - leaping_time_; }

  absl::Status Search() {
    while (watch_.steps() < limit_ && !IsOver()) {
      if (effort_.most_cells && watch_.population() > *effort_.most_cells) break;
      const bool leaps_next = leaps_ && leaping_time_ < (WatchTime() - head_start_) * kShareOfLeaps;
      RETURN_IF_ERROR(leaps_next ? Leap(*leaps_) : Watch());
      if (options_.progress) options_.progress(PeriodsSearched());
    }
    return absl::OkStatus();
  }

  absl::Status Leap(LeapingSearch& leaps) {
    const Stopwatch stopwatch;
    absl::StatusOr<std::optional<Cycle>> cycle =
        leaps.searched() >= kSearchedBeforeSuggestions &&
                suggestions_tried_ < options_.suggested_periods.size()
            ? TrySuggestion(options_.suggested_periods[suggestions_tried_++])
            : leaps.Step(options_.progress);
    leaping_time_ += stopwatch.Elapsed();
    fate_.periods_searched = leaps.searched();
    if (const std::optional<Cycle> found = cycle.value_or(std::nullopt)) fate_.outcome = *found;
    if (!cycle.ok() || leaps.has_given_up()) leaps_.reset();
    return UnlessCancelled(cycle.status());
  }

  absl::StatusOr<std::optional<Cycle>> TrySuggestion(int64_t period) const {
    if (period < 1 || period > kLongestGivenPeriod || (options_.max_generations && period > limit_))
      return std::nullopt;
    return TryPeriod(leaping_ops_, pattern_, period, options_.progress);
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
    if (classic_) return true;
    if (pattern_.rule().grid().IsFinite()) return false;
    const Rect before = std::exchange(bounds_at_last_look_, watch_.Bounds());
    return before != bounds_at_last_look_ && watch_.steps() >= next_jump_;
  }

  // Changes in population that repeat suggest that the pattern has settled or is growing steadily.
  // That is then tested by jumping far ahead, and proved there.
  absl::Status LookAtPopulations(bool last_chance) {
    // The pattern may yet explode, and the jump would then never end, so it has a time limit. A
    // giant ship's population can be steady for long, and its jump must not hold up the leaps.
    const bool is_brief = leaps_ && leaping_time_ > Seconds(0) && !last_chance;
    const Operations bounded = ops_.Within(is_brief ? WatchTime() : kDefaultTime);
    const int64_t shortest = last_chance ? 2 : std::max<int64_t>(watch_.steps() / 8, 32);
    // The longer strides are multiples of the periods that emitted objects tend to have.
    for (const int64_t stride : {1, 2, 4, 12, 120, 480, 840}) {
      ASSIGN_OR_RETURN(const RepeatingTail tail, series_.FindRepeatingTail(stride));
      if (tail.length < shortest || (stride > 1 && (tail.gain <= 0 || tail.length < 8 * stride)))
        continue;
      if (tail.gain < 0) break;
      const absl::Status status =
          tail.gain == 0 ? TestSettling(bounded, tail) : TestGrowth(bounded, tail, stride);
      if (!status.ok() && !is_brief) next_jump_ = 16 * watch_.steps();
      return UnlessCancelled(status);
    }
    return absl::OkStatus();
  }

  absl::Status TestSettling(const Operations& ops, const RepeatingTail& tail) {
    ASSIGN_OR_RETURN(SettlingVerdict verdict,
                     FindSettlement(ops, pattern_, watch_.steps() - tail.length, watch_.steps()));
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

  absl::Status TestGrowth(const Operations& ops, const RepeatingTail& tail, int64_t stride) {
    const GrowthRate rate{tail.period, BigInt::FromDouble(tail.gain)};
    if (effort_.proves_growth && !effort_.thorough && stride == 1) {
      ASSIGN_OR_RETURN(
          const std::optional<Growth> growth,
          ProveSteadyGrowth(ops, pattern_, watch_.steps(), rate.period, Look::kGlance));
      if (growth && growth->rate.period == rate.period) {
        fate_.outcome = *growth;
        return absl::OkStatus();
      }
    }
    const int64_t last_sample = watch_.steps() / stride * stride;
    ASSIGN_OR_RETURN(const auto seen_at, SeemsToGrowSteadily(ops, pattern_, last_sample, rate));
    if (!seen_at) return absl::OkStatus();
    if (stride > 1) {
      // Otherwise every generation's change will come to repeat, which is the answer to wait for.
      ASSIGN_OR_RETURN(const bool swings, SwingsEverWider(ops, pattern_, last_sample, stride));
      if (!swings) return absl::OkStatus();
    }
    fate_.seen = {Sighting::Kind::kSteadyGrowth, *seen_at};
    if (!effort_.proves_growth) return absl::OkStatus();
    const auto growth =
        ProveSteadyGrowth(ProvingOps(), pattern_, watch_.steps(), rate.period, Look::kFar);
    if (growth.ok() && *growth) fate_.outcome = **growth;
    return AfterProof(growth.status());
  }

  // A proof is tried only once, so it has its own allowance of time.
  Operations ProvingOps() const {
    return given_ops_.Within(options_.max_generations ? Seconds::max() : kDefaultTime);
  }

  absl::Status AfterProof(const absl::Status& status) {
    if (absl::IsDeadlineExceeded(status)) fate_.limit_met = SearchLimit::kTime;
    return UnlessCancelled(status);
  }

  // Each try may take as long as the watch has, so they are ever further apart.
  absl::Status LookForQuadraticGrowth() {
    if (!effort_.thorough || watch_.steps() < next_quadratic_look_) return absl::OkStatus();
    next_quadratic_look_ = 4 * watch_.steps();
    if (watch_.population() * 4 < pattern_.Population() * 5) return absl::OkStatus();
    const Seconds patience = std::clamp(WatchTime(), Seconds(0.1), kDefaultTime / 4);
    const auto seen_at = SeemsToGrowQuadratically(ops_.Within(patience), pattern_, watch_.steps());
    if (!seen_at.ok() || !*seen_at) return UnlessCancelled(seen_at.status());
    fate_.seen = {Sighting::Kind::kQuadraticGrowth, **seen_at};
    const absl::StatusOr<bool> grows = ProveQuadraticGrowth(ProvingOps(), pattern_, watch_.steps());
    if (grows.value_or(false)) fate_.outcome = QuadraticGrowth();
    return AfterProof(grows.status());
  }

  const Operations& given_ops_;
  const Operations ops_;
  const Operations leaping_ops_;
  const Snapshot& pattern_;
  const AnalysisOptions& options_;
  const FateEffort& effort_;
  const bool classic_;
  const int64_t limit_ = options_.max_generations.value_or(kDefaultGenerations);
  const Seconds head_start_ =
      effort_.thorough && pattern_.MemoryBytes(kBytesOfGiant) >= kBytesOfGiant
          ? -kHeadStartOfLeaps / kShareOfLeaps
          : kHeadStartOfWatch;
  const Stopwatch stopwatch_;

  CycleWatch watch_;
  PopulationSeries series_{ops_};
  Rect bounds_at_last_look_ = pattern_.Bounds().value_or(Rect());
  int64_t next_look_ = 64;
  int64_t next_jump_ = 0;
  int64_t next_quadratic_look_ = 2048;

  std::optional<LeapingSearch> leaps_;
  size_t suggestions_tried_ = 0;
  Seconds leaping_time_{0};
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
                              const AnalysisOptions& options, const FateEffort& effort) {
  const Snapshot& pattern = subject.cells();
  if (const std::optional<int64_t>& period = options.period) {
    if (*period < 1 || *period > kLongestGivenPeriod)
      return absl::InvalidArgumentError("a period is from 1 to " + WithCommas(kLongestGivenPeriod));
    ASSIGN_OR_RETURN(const auto cycle, TryPeriod(ops, pattern, *period, options.progress));
    if (cycle) return Fate{*cycle, cycle->period};
  }
  absl::StatusOr<Fate> fate = FateSearch(ops, pattern, options, effort).Run();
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
