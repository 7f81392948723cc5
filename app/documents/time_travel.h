#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "documents/evictor.h"
#include "documents/pattern_state.h"
#include "lifescope/simulation.h"
#include "lifescope/universe.h"

namespace lifescope {

struct Journey {
  // Short of the goal if `status` is an error.
  Snapshot reached;
  // Some generations on the way, in order.
  std::vector<Snapshot> checkpoints;
  absl::Status status;
};

// Computes a generation of `state`'s pattern, before or after its present. Life cannot be run
// backward, so either way this runs forward from the latest generation known that is not past the
// goal. `progress`, if set, is shown the run after each step.
absl::StatusOr<Journey> TravelTo(const BigInt& goal, const PatternState& state, Universe& universe,
                                 Evictor& evictor, const std::stop_token& stop,
                                 const std::function<void(const Simulation&)>& progress);

}  // namespace lifescope
