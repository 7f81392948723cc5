#include "documents/time_travel.h"

#include "base/numbers.h"
#include "base/status.h"
#include "documents/checkpoint_recorder.h"

namespace lifescope {
namespace {

const Snapshot& StartingPoint(const BigInt& goal, const PatternState& state) {
  const Snapshot& known = state.timeline.Nearest(goal);
  const BigInt& present = state.present.generation();
  return known.generation() < present && present < goal ? state.present : known;
}

}  // namespace

absl::StatusOr<Journey> TravelTo(const BigInt& goal, const PatternState& state, Universe& universe,
                                 Evictor& evictor, const std::stop_token& stop,
                                 const std::function<void(const Simulation&)>& progress) {
  if (const BigInt& first = state.timeline.start().generation(); goal < first)
    return absl::OutOfRangeError("this pattern begins at generation " + ShortForm(first));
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
