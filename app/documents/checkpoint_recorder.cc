#include "documents/checkpoint_recorder.h"

#include "base/status.h"

namespace lifescope {

absl::Status CheckpointRecorder::Consider(Simulation& simulation, const std::stop_token& stop) {
  constexpr size_t kMostKept = 64;
  if (abandoned_ || since_last_.Elapsed() < last_cost_ * 10) return absl::OkStatus();
  const Stopwatch cost;
  ASSIGN_OR_RETURN(Snapshot checkpoint, simulation.Capture(stop));
  // The graph will ask for it, so counting is part of the cost.
  checkpoint.PopulationWithoutMarks();
  checkpoints_.push_back(std::move(checkpoint));
  // The one that is dropped moves along the older half, which removes every other checkpoint there.
  // Always dropping the oldest would leave none near the start.
  if (checkpoints_.size() > kMostKept)
    checkpoints_.erase(checkpoints_.begin() + static_cast<ptrdiff_t>(dropped_++ % (kMostKept / 2)));
  last_cost_ = cost.Elapsed();
  since_last_ = {};
  return absl::OkStatus();
}

void CheckpointRecorder::Abandon() {
  checkpoints_.clear();
  abandoned_ = true;
}

}  // namespace lifescope
