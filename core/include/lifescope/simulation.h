#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "absl/status/statusor.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"

namespace lifescope {

class AdaptiveStepper;

enum class StepperKind { kHashlife, kTiles, kStreams };

// A change in how a run is computed, which never changes its cells.
struct StepperSwitch {
  enum class Reason {
    kForced,
    kRuleFillsSpace,
    kFreshSoup,
    kHashlifeIsSlower,
    kSpellIsOver,
    kOpposingStreams,
    kStreamsDoNotPay,
    kOutOfRoom,
  };

  BigInt generation;
  StepperKind to;
  Reason reason;
};

// A run in progress, for a program that wants to watch it or to go on in many small steps. That is
// much faster than calling Universe::Advance again and again, because a Simulation remembers what
// it has learnt about the pattern, and builds a Snapshot only when it is asked for one.
//
// It works in a Universe, which must outlive it, under that Universe's rules for threads and
// failures. After a failure it holds a whole generation: normally the last that it completed, but
// last_captured() if the system refused memory.
class Simulation {
 public:
  using Seconds = std::chrono::duration<double>;

  static absl::StatusOr<Simulation> Start(Universe& universe, const Snapshot& from);

  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  // Advances by at least 1 and at most `most` generations, aiming to return within `pace`. A `most`
  // below 1 is InvalidArgument.
  absl::Status Step(const BigInt& most, Seconds pace, const std::stop_token& stop = {});
  // Steps until generation() is at least `target`. It calls `after_step` after each step, and ends
  // with any error that this returns. Steps lengthen as the run goes on, to about `longest_pace`.
  absl::Status RunTo(const BigInt& target, const std::stop_token& stop = {},
                     const std::function<absl::Status()>& after_step = {},
                     Seconds longest_pace = Seconds::max());

  // Has `observer` told of each switch, during the step that makes it. A run starts with Hashlife.
  void Trace(std::function<void(const StepperSwitch&)> observer);
  // Keeps to one stepper wherever it can take the pattern, for measuring the usual choice.
  void Force(StepperKind kind);

  const BigInt& generation() const;
  // These are cheaper than asking a Snapshot from Capture.
  absl::StatusOr<BigInt> Population();
  absl::StatusOr<std::optional<Rect>> Bounds();

  // The present generation. If that does not fit the budget as a Snapshot, it fails with
  // ResourceExhausted, but first runs last_captured() on to about the latest generation that does
  // fit. If the last step ran out of memory as well, the Simulation goes back to that generation.
  absl::StatusOr<Snapshot> Capture(const std::stop_token& stop = {});
  // The latest generation that exists as a Snapshot, for when Capture fails. The reference is good
  // until the next call.
  const Snapshot& last_captured() const;

 private:
  explicit Simulation(std::unique_ptr<AdaptiveStepper> stepper);

  std::unique_ptr<AdaptiveStepper> stepper_;
};

}  // namespace lifescope
