#include "analysis/periods/cycle.h"

#include "analysis/subject.h"
#include "analysis/work.h"
#include "base/brent.h"
#include "base/numbers.h"
#include "base/status.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

// How far `start` has moved, if it can have come back within `now` after `period` generations.
std::optional<Point> DisplacementTo(const Snapshot& start, const Rect& now, int64_t period) {
  const Rect then = start.Bounds().value_or(Rect());
  if (now.width != then.width || now.height != then.height) return std::nullopt;
  Point displacement = now.Corner() - then.Corner();
  if (!CanReturn(start.rule(), period, displacement)) return std::nullopt;
  return displacement;
}

}  // namespace

bool CanReturn(const Rule& rule, int64_t period, const Point& offset) {
  if (period % rule.phases() != 0) return false;
  return (rule.grid().width == 0 || offset.x == 0) && (rule.grid().height == 0 || offset.y == 0) &&
         rule.lattice().AllowsShift(offset);
}

absl::StatusOr<Snapshot> ChangedCells(const Operations& ops, const Snapshot& a, const Snapshot& b) {
  TreeBuilder builder(ops.engine().store(), ops.interrupt());
  const PlaneTrees before = AdoptedPlanes(builder, a);
  const PlaneTrees after = AdoptedPlanes(builder, b);
  PlaneTrees changed{};
  for (size_t i = 0; i < before.size(); ++i) {
    if (before[i].empty() && after[i].empty()) continue;
    const Tree in_plane =
        Combined(builder, before[i], after[i], SetOperation::kSymmetricDifference);
    changed[0] = Combined(builder, changed[0], in_plane, SetOperation::kUnion);
  }
  return builder.Finish(changed, a.rule(), a.generation());
}

absl::StatusOr<std::optional<Cycle>> CycleBetween(const Operations& ops, const Snapshot& start,
                                                  const Snapshot& later) {
  const int64_t period = Narrow(later.generation() - start.generation());
  const std::optional<Point> displacement =
      DisplacementTo(start, later.Bounds().value_or(Rect()), period);
  if (!displacement) return std::nullopt;
  ASSIGN_OR_RETURN(const Snapshot expected, ops.Shift(start, *displacement));
  if (!later.HasSameCells(expected)) return std::nullopt;
  return Cycle{start, period, *displacement};
}

absl::StatusOr<Snapshot> Cycle::At(const Operations& ops, const BigInt& generation) const {
  const BigInt distance = generation - phase.generation();
  const BigInt periods = distance / period;
  ASSIGN_OR_RETURN(const Snapshot in_phase, ops.Advance(phase, distance % period));
  return ops.Shift(in_phase.WithGeneration(generation),
                   {displacement.x * periods, displacement.y * periods});
}

CycleWatch::CycleWatch(const Operations& ops, const Snapshot& start, LeadIn lead_in)
    : ops_(ops),
      lead_in_(lead_in),
      start_{start, 0, start.Population()},
      stepper_(ops.engine(), start),
      population_(start_.population) {}

absl::StatusOr<std::optional<Cycle>> CycleWatch::Step() {
  // Reckoning needs a tree, which costs more than a step of tiles does.
  if (steps_ == next_reckoning_) {
    ASSIGN_OR_RETURN(const Snapshot present, stepper_.Capture(ops_.interrupt()));
    work_of_step_ = WorkOfGeneration(present);
    next_reckoning_ += std::max<int64_t>(steps_ / 2, 64);
  }
  RETURN_IF_ERROR(stepper_.Step(1, Seconds(1), ops_.interrupt()));
  work_ += work_of_step_;
  ++steps_;
  population_ = stepper_.Population();
  ASSIGN_OR_RETURN(std::optional<Cycle> cycle, ReturnTo(start_));
  if (cycle || lead_in_ == LeadIn::kNone) return cycle;
  if (later_) {
    ASSIGN_OR_RETURN(cycle, ReturnTo(*later_));
  }
  if (MovesLandmark(steps_)) {
    ASSIGN_OR_RETURN(Snapshot present, stepper_.Capture(ops_.interrupt()));
    later_ = {std::move(present), steps_, population_};
  }
  return cycle;
}

absl::StatusOr<std::optional<Cycle>> CycleWatch::ReturnTo(const Landmark& landmark) {
  if (population_ != landmark.population ||
      !DisplacementTo(landmark.cells, Bounds(), steps_ - landmark.step))
    return std::nullopt;
  ASSIGN_OR_RETURN(const Snapshot present, stepper_.Capture(ops_.interrupt()));
  return CycleBetween(ops_, landmark.cells, present);
}

std::vector<int64_t> PrimeFactorsOf(int64_t number) {
  std::vector<int64_t> primes;
  for (int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) primes.push_back(factor);
    while (number % factor == 0) number /= factor;
  }
  if (number > 1) primes.push_back(number);
  return primes;
}

absl::StatusOr<int64_t> LeastPeriod(int64_t period,
                                    absl::FunctionRef<absl::StatusOr<bool>(int64_t)> repeats) {
  for (const int64_t prime : PrimeFactorsOf(period)) {
    while (period % prime == 0) {
      ASSIGN_OR_RETURN(const bool is_needless, repeats(period / prime));
      if (!is_needless) break;
      period /= prime;
    }
  }
  return period;
}

absl::Status ForEachPhase(const Operations& ops, const Cycle& cycle,
                          absl::FunctionRef<absl::Status(const Snapshot&)> visit) {
  AdaptiveStepper stepper(ops.engine(), cycle.phase);
  for (int64_t step = 0; step < cycle.period; ++step) {
    RETURN_IF_ERROR(stepper.Step(1, Seconds(1), ops.interrupt()));
    ASSIGN_OR_RETURN(const Snapshot phase, stepper.Capture(ops.interrupt()));
    RETURN_IF_ERROR(visit(phase));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> CarriesOver(const Operations& ops, const Cycle& cycle, PhaseMap image_of) {
  Snapshot phase = cycle.phase;
  ASSIGN_OR_RETURN(Snapshot image, image_of(phase));
  for (int64_t step = 0; step < cycle.period; ++step) {
    ASSIGN_OR_RETURN(const Snapshot evolved, ops.Advance(image, 1));
    ASSIGN_OR_RETURN(phase, ops.Advance(phase, 1));
    ASSIGN_OR_RETURN(image, image_of(phase));
    if (!evolved.HasSameCells(image)) return false;
  }
  return true;
}

}  // namespace lifescope
