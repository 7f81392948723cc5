#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/choice/tuning.h"
#include "engine/streams/stream_stepper.h"

namespace lifescope {

// Decides between Hashlife and the stream stepper.
//
// Their times cannot be compared: each is slow until it has built up its own memos, and by then the
// pattern may have changed. So this goes by what the work consists of, which a busy machine does
// not change either.
class StreamChoice {
 public:
  void Record(Seconds time, double generations, uint64_t nodes);
  bool IsPatient() const { return total_nodes_ + nodes_ < tuning::kNodesOfPatience; }

  // While Hashlife runs. `shares` is as SharesOfLastStep.
  bool ShouldStartStreams(double generations_asked, absl::FunctionRef<double()> population,
                          absl::FunctionRef<GliderShares()> shares);
  // While streams run.
  bool ShouldEndStreams(const StreamStepper::Tally& tally);
  void StreamsEnded();

 private:
  bool LastStepWasTypical() const;
  bool AreEnough(const GliderShares& shares, bool in_long_step);
  void StartWindow(Seconds length);

  // Up to this window.
  Seconds total_time_{};
  uint64_t total_nodes_ = 0;

  Seconds window_ = tuning::kFirstLook;
  std::optional<GliderShares> last_shares_;
  uint64_t nodes_of_unfinished_step_ = 0;
  uint64_t nodes_before_look_ = 0;  // The first at streams.
  // Since the last look.
  Seconds time_{};
  double generations_ = 0;
  uint64_t nodes_ = 0;
  uint64_t steps_ = 0;  // That computed any nodes.
  uint64_t nodes_of_last_step_ = 0;
  StreamStepper::Tally last_tally_;
};

}  // namespace lifescope
