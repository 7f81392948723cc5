#pragma once

#include <stop_token>
#include <vector>

#include "base/clock.h"
#include "lifescope/simulation.h"

namespace lifescope {

// Keeps some of the generations that a long jump passes. They fill in the population graph, and
// make it quick to go back from where the jump ends.
class CheckpointRecorder {
 public:
  // To be called after each step. It takes a checkpoint only so often that doing so costs about a
  // tenth of the time.
  absl::Status Consider(Simulation& simulation, const std::stop_token& stop);
  // Drops the checkpoints and takes no more, because the jump needs their memory.
  void Abandon();

  // In order of generation.
  const std::vector<Snapshot>& checkpoints() const { return checkpoints_; }

 private:
  std::vector<Snapshot> checkpoints_;
  size_t dropped_ = 0;
  bool abandoned_ = false;
  Stopwatch since_last_;
  Seconds last_cost_{};
};

}  // namespace lifescope
