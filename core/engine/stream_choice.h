#pragma once

#include "absl/functional/function_ref.h"
#include "base/clock.h"
#include "engine/streams/stream_stepper.h"

namespace lifescope {

// Decides between Hashlife and the stream stepper.
//
// Their times are hard to compare, since each is slow until it has built up its own memos. So this
// goes mainly by what the work consists of, which a busy machine does not change either.
class StreamChoice {
 public:
  static constexpr Seconds kFirstLook{0.02};
  // How long Hashlife gets to find whatever recurs, unless streams are clearly better.
  static constexpr Seconds kPatience{0.5};

  void Record(Seconds time, double generations) {
    time_ += time;
    generations_ += generations;
  }

  // While Hashlife runs. `opposing_share` is as ShareOfOpposingStreams.
  bool ShouldStartStreams(double generations_asked, absl::FunctionRef<double()> opposing_share);
  // While streams run.
  bool ShouldEndStreams(const StreamStepper::Tally& tally);
  void StreamsEnded();

 private:
  void StartWindow(Seconds length);

  Seconds total_time_{};  // Up to this window.
  Seconds window_ = kFirstLook;
  Seconds hashlife_cost_{};  // For a generation, when it was last looked at.
  // Since the last look.
  Seconds time_{};
  double generations_ = 0;
  StreamStepper::Tally last_tally_;
};

}  // namespace lifescope
