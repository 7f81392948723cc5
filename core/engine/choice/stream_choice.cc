#include "engine/choice/stream_choice.h"

#include <algorithm>
#include <utility>

namespace lifescope {

void StreamChoice::Record(Seconds time, double generations, uint64_t nodes) {
  time_ += time;
  generations_ += generations;
  nodes_ += nodes;
  steps_ += uint64_t{nodes > 0};
  nodes_of_last_step_ = nodes;
  nodes_of_unfinished_step_ = generations > 0 ? 0 : nodes_of_unfinished_step_ + nodes;
}

void StreamChoice::StartWindow(Seconds length) {
  total_time_ += std::exchange(time_, {});
  total_nodes_ += std::exchange(nodes_, 0);
  generations_ = 0;
  steps_ = 0;
  window_ = length;
}

// The sample is of the last step alone, and a small step after a large one has other work to do.
bool StreamChoice::LastStepWasTypical() const { return 2 * nodes_of_last_step_ * steps_ >= nodes_; }

bool StreamChoice::AreEnough(const GliderShares& shares, bool in_long_step) {
  // The sample is small, so among many looks one would seem enough by chance.
  const GliderShares last = std::exchange(last_shares_, shares).value_or(shares);
  const auto mean = [&](double GliderShares::*share) { return (shares.*share + last.*share) / 2; };
  const double opposing = mean(&GliderShares::opposing);
  if (opposing >= tuning::kClearShare) return true;
  if (!in_long_step) return false;
  return (opposing >= tuning::kShareAmongGliders &&
          mean(&GliderShares::gliders) >= tuning::kNearlyAll) ||
         (!IsPatient() && mean(&GliderShares::long_streams) >= tuning::kShareOfLongStreams);
}

bool StreamChoice::ShouldStartStreams(double generations_asked,
                                      absl::FunctionRef<double()> population,
                                      absl::FunctionRef<GliderShares()> shares) {
  if (time_ < window_ || generations_asked < tuning::kLeastStep || !LastStepWasTypical())
    return false;
  const Seconds so_far = total_time_ + time_;
  // A step that has not ended counts as one generation.
  const double windows_ahead = generations_asked / std::max(generations_, 1.0);
  const bool worth_starting =
      so_far >= tuning::kLongRun || time_ * windows_ahead >= tuning::kLeastTimeAhead * so_far;
  const bool is_long = generations_asked >= tuning::kLongStep;
  const double nodes_in_step = static_cast<double>(nodes_) * windows_ahead;
  const bool start = worth_starting &&
                     (is_long || nodes_in_step * tuning::kMostCellsForNode >= population()) &&
                     AreEnough(shares(), is_long);
  StartWindow(start ? std::max(so_far / 8, tuning::kFirstLook)
                    : std::min(so_far / 4, tuning::kLongestWindow));
  last_tally_ = {};
  // The streams that were seen may lie anywhere in a step that was given up.
  nodes_before_look_ = nodes_of_unfinished_step_;
  return start;
}

bool StreamChoice::ShouldEndStreams(const StreamStepper::Tally& tally) {
  const auto nodes = static_cast<double>(tally.nodes - last_tally_.nodes);
  if (time_ < window_ || nodes < tuning::kLeastNodesToJudge || tally.nodes < nodes_before_look_)
    return false;
  const StreamStepper::Tally before = std::exchange(last_tally_, tally);
  const auto steps = static_cast<double>(tally.steps - before.steps);
  const auto passes = static_cast<double>(tally.long_passes - before.long_passes);
  const bool end =
      generations_ < tuning::kLeastMeanStep * steps || passes < tuning::kLeastPassedShare * nodes;
  StartWindow((total_time_ + time_) / 8);
  return end;
}

// Each change of stepper loses memos, so they must grow rarer.
void StreamChoice::StreamsEnded() { StartWindow(2 * (total_time_ + time_)); }

}  // namespace lifescope
