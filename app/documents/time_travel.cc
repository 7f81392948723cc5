#include "documents/time_travel.h"

#include <stop_token>
#include <vector>

#include "base/clock.h"
#include "base/numbers.h"
#include "base/status.h"
#include "lifescope/simulation.h"

namespace lifescope {
namespace {

// Keeps some of the generations that a long jump passes. They fill in the population graph, and
// make it quick to go back from where the jump ends.
class CheckpointRecorder {
 public:
  // To be called after each step. It takes a checkpoint only so often that doing so costs about a
  // tenth of the time.
  absl::Status Consider(Simulation& simulation, const std::stop_token& stop) {
    constexpr size_t kMostKept = 64;
    if (abandoned_ || since_last_.Elapsed() < last_cost_ * 10) return absl::OkStatus();
    const Stopwatch cost;
    ASSIGN_OR_RETURN(Snapshot checkpoint, simulation.Capture(stop));
    // The graph will ask for it, so counting is part of the cost.
    checkpoint.PopulationWithoutMarks();
    checkpoints_.push_back(std::move(checkpoint));
    // The one that is dropped moves along the older half, which removes every other checkpoint
    // there. Always dropping the oldest would leave none near the start.
    if (checkpoints_.size() > kMostKept)
      checkpoints_.erase(checkpoints_.begin() +
                         static_cast<ptrdiff_t>(dropped_++ % (kMostKept / 2)));
    last_cost_ = cost.Elapsed();
    since_last_ = {};
    return absl::OkStatus();
  }

  // Drops the checkpoints and takes no more, because the jump needs their memory.
  void Abandon() {
    checkpoints_.clear();
    abandoned_ = true;
  }

  // In order of generation.
  const std::vector<Snapshot>& checkpoints() const { return checkpoints_; }

 private:
  std::vector<Snapshot> checkpoints_;
  size_t dropped_ = 0;
  bool abandoned_ = false;
  Stopwatch since_last_;
  Seconds last_cost_{};
};

const Snapshot& StartingPoint(const BigInt& goal, const PatternState& state) {
  const Snapshot& known = state.timeline.Nearest(goal);
  const BigInt& present = state.present.generation();
  return known.generation() < present && present < goal ? state.present : known;
}

}  // namespace

absl::StatusOr<Journey> TravelTo(const BigInt& goal, const PatternState& state, Universe& universe,
                                 Evictor& evictor, const std::stop_token& stop,
                                 const std::function<void(const Simulation&)>& progress) {
  if (const Snapshot& start = state.timeline.start(); goal < start.generation()) {
    if (!start.rule().IsReversible())
      return absl::OutOfRangeError("this pattern begins at generation " +
                                   ShortForm(start.generation()));
    Journey back;
    RETURN_IF_ERROR(evictor.WithRoom([&] {
      ASSIGN_OR_RETURN(back.reached, universe.Advance(start, goal - start.generation(), stop));
      return absl::OkStatus();
    }));
    return back;
  }
  ASSIGN_OR_RETURN(Simulation simulation, Simulation::Start(universe, StartingPoint(goal, state)));
  CheckpointRecorder recorder;
  const auto run = [&] {
    RETURN_IF_ERROR(simulation.RunTo(goal, stop, [&] {
      RETURN_IF_ERROR(recorder.Consider(simulation, stop));
      if (progress) progress(simulation);
      return absl::OkStatus();
    }));
    return simulation.Capture(stop).status();
  };
  absl::Status status = CatchingBadAlloc(run);
  if (absl::IsResourceExhausted(status)) {
    recorder.Abandon();
    status = evictor.WithRoom(run);
  }
  if (!status.ok()) simulation.Capture(stop).IgnoreError();
  return Journey{simulation.last_captured(), recorder.checkpoints(), status};
}

}  // namespace lifescope
