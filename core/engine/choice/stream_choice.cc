#include "engine/choice/stream_choice.h"

#include <algorithm>
#include <array>
#include <utility>

namespace lifescope {

void StreamChoice::Record(Seconds time, double generations, uint64_t nodes) {
  time_ += time;
  generations_ += generations;
  nodes_ += nodes;
  steps_ += uint64_t{nodes > 0};
  nodes_of_last_step_ = nodes;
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

bool StreamChoice::IsEnough(double share, bool must_be_clear) {
  // The sample is small, so among many looks at a middling share one would seem clear by chance.
  const double of_two_looks = (share + std::exchange(last_share_, share).value_or(share)) / 2;
  return must_be_clear ? of_two_looks >= tuning::kClearShare : share >= tuning::kMiddlingShare;
}

bool StreamChoice::ShouldStartStreams(double generations_asked,
                                      absl::FunctionRef<double()> population,
                                      absl::FunctionRef<double()> opposing_share) {
  if (time_ < window_ || generations_asked < tuning::kLeastStep || !LastStepWasTypical())
    return false;
  const Seconds so_far = total_time_ + time_;
  // A step that has not ended counts as one generation.
  const double generations = std::max(generations_, 1.0);
  nodes_for_generation_ = static_cast<double>(nodes_) / generations;
  const bool worth_starting =
      so_far >= tuning::kLongRun ||
      time_ / generations * generations_asked >= tuning::kLeastTimeAhead * so_far;
  const bool is_long = generations_asked >= tuning::kLongStep;
  const double nodes_in_step = nodes_for_generation_ * generations_asked;
  const bool proved_slower = nodes_for_generation_ < cost_when_slower_;
  const bool must_be_clear = !is_long || IsPatient() || proved_slower;
  const bool start = worth_starting &&
                     (!proved_slower || so_far >= tuning::kAgeForRetry * time_when_slower_) &&
                     (is_long || nodes_in_step * tuning::kMostCellsForNode >= population()) &&
                     IsEnough(opposing_share(), must_be_clear);
  StartWindow(start ? std::max(tuning::kLeastSpell, so_far)
                    : std::min(so_far / 4, tuning::kLeastSpell));
  last_tally_ = {};
  looks_at_streams_ = 0;
  return start;
}

bool StreamChoice::ShouldEndStreams(const StreamStepper::Tally& tally) {
  if (time_ < window_) return false;
  const StreamStepper::Tally before = std::exchange(last_tally_, tally);
  const auto steps = static_cast<double>(tally.steps - before.steps);
  const auto nodes = static_cast<double>(tally.nodes - before.nodes);
  const auto passes = static_cast<double>(tally.passes - before.passes);
  const size_t look = looks_at_streams_++;
  const double cost = tuning::kCostOfNode * nodes / std::max(generations_, 1.0);
  const bool slower = look < tuning::kMostCostAtLook.size() &&
                      cost > tuning::kMostCostAtLook[look] * nodes_for_generation_;
  if (slower) {
    // A slow start must not rule streams out for good.
    cost_when_slower_ = std::min(cost, 4 * nodes_for_generation_);
    time_when_slower_ = total_time_ + time_;
  }
  const bool end = slower || generations_ < tuning::kLeastMeanStep * steps ||
                   passes < tuning::kLeastPassedShare * nodes;
  StartWindow(std::max(tuning::kLeastSpell, total_time_ / 8));
  return end;
}

// Each change of stepper loses memos, so they must grow rarer.
void StreamChoice::StreamsEnded() {
  StartWindow(std::max(tuning::kLeastSpell, total_time_ + time_));
}

}  // namespace lifescope
