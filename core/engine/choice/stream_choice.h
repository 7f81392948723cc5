#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/choice/tuning.h"
#include "engine/streams/stream_stepper.h"

namespace lifescope {

// Decides between Hashlife and the stream stepper.
//
// Their times are hard to compare, since each is slow until it has built up its own memos. So this
// goes by what the work consists of, and by counts of nodes. A busy machine changes neither.
class StreamChoice {
 public:
  void Record(Seconds time, double generations, uint64_t nodes);
  bool IsPatient() const { return total_nodes_ + nodes_ < tuning::kNodesOfPatience; }

  // While Hashlife runs. `opposing_share` is as ShareOfOpposingStreams.
  bool ShouldStartStreams(double generations_asked, absl::FunctionRef<double()> population,
                          absl::FunctionRef<double()> opposing_share);
  // Once they are to start, for when the last look came before any step had ended.
  void SetHashlifeCost(double nodes_for_generation) {
    nodes_for_generation_ = nodes_for_generation;
  }
  // While streams run.
  bool ShouldEndStreams(const StreamStepper::Tally& tally);
  void StreamsEnded();

 private:
  bool LastStepWasTypical() const;
  bool IsEnough(double share, bool must_be_clear);
  void StartWindow(Seconds length);

  // Up to this window.
  Seconds total_time_{};
  uint64_t total_nodes_ = 0;

  Seconds window_ = tuning::kFirstLook;
  // At the last look at Hashlife.
  double nodes_for_generation_ = 0;
  std::optional<double> last_share_;
  // Since the last look.
  Seconds time_{};
  double generations_ = 0;
  uint64_t nodes_ = 0;
  uint64_t steps_ = 0;  // That computed any nodes.
  uint64_t nodes_of_last_step_ = 0;
  StreamStepper::Tally last_tally_;

  size_t looks_at_streams_ = 0;  // Since they started.
  // What a generation of streams cost, in nodes of Hashlife, when they last proved slower.
  double cost_when_slower_ = 0;
  Seconds time_when_slower_{};
};

}  // namespace lifescope
