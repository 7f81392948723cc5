#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "engine/choice/adaptive_stepper.h"
#include "engine/operations.h"

namespace lifescope {

// A pattern that comes back, perhaps shifted.
struct Cycle {
  // The pattern at any generation, even one before `phase`'s.
  absl::StatusOr<Snapshot> At(const Operations& ops, const BigInt& generation) const;

  Snapshot phase;
  int64_t period;
  Point displacement;
};

// Whether the rule and its grid treat a pattern alike if it is so much later, and moved so.
bool CanReturn(const Rule& rule, int64_t period, const Point& offset);

// The cells whose states differ, all in state 1.
absl::StatusOr<Snapshot> ChangedCells(const Operations& ops, const Snapshot& a, const Snapshot& b);

// The cycle, if `later` is just `start` come back. This is the one proof of a period, and every way
// of finding one only suggests what to give it.
absl::StatusOr<std::optional<Cycle>> CycleBetween(const Operations& ops, const Snapshot& start,
                                                  const Snapshot& later);

// Steps a pattern one generation at a time, watching for its return.
class CycleWatch {
 public:
  // Whether to look also for a cycle that begins later than the start.
  enum class LeadIn { kNone, kAny };

  CycleWatch(const Operations& ops, const Snapshot& start, LeadIn lead_in = LeadIn::kNone);

  // Advances one generation, and gives the cycle if that completes it. On a grid, a pattern
  // can have moved only along an infinite side.
  absl::StatusOr<std::optional<Cycle>> Step();

  int64_t steps() const { return steps_; }
  // As an Effort counts it.
  double work() const { return work_; }
  const BigInt& population() const { return population_; }
  Rect Bounds() { return stepper_.Bounds().value_or(Rect()); }

 private:
  // An earlier generation, with which the present one is compared.
  struct Landmark {
    Snapshot cells;
    int64_t step;
    BigInt population;
  };

  absl::StatusOr<std::optional<Cycle>> ReturnTo(const Landmark& landmark);

  const Operations ops_;
  LeadIn lead_in_;
  Landmark start_;
  std::optional<Landmark> later_;
  AdaptiveStepper stepper_;
  int64_t steps_ = 0;
  BigInt population_;
  double work_ = 0;
  double work_of_step_ = 0;
  int64_t next_reckoning_ = 0;
};

// The least divisor of `period` that `repeats`, if the period itself does.
absl::StatusOr<int64_t> LeastPeriod(int64_t period,
                                    absl::FunctionRef<absl::StatusOr<bool>(int64_t)> repeats);

// The primes that divide a number, least first.
std::vector<int64_t> PrimeFactorsOf(int64_t number);

// Visits the phases that follow the cycle's own, the last of which is that one again.
absl::Status ForEachPhase(const Operations& ops, const Cycle& cycle,
                          absl::FunctionRef<absl::Status(const Snapshot&)> visit);

// Makes another pattern of a phase, such as its mirror image, or the same cells in another rule.
using PhaseMap = absl::FunctionRef<absl::StatusOr<Snapshot>(const Snapshot&)>;
// Whether the image of each phase evolves into the image of the next.
absl::StatusOr<bool> CarriesOver(const Operations& ops, const Cycle& cycle, PhaseMap image_of);

}  // namespace lifescope
