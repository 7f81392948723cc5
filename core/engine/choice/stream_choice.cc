#include "engine/choice/stream_choice.h"

#include <algorithm>
#include <array>
#include <utility>

namespace lifescope {
namespace {

// The share counts only the largest of the squares that streams would save, so it reads low. Even
// so the stream stepper takes over twice as long on the rest, so a middling share must wait.
constexpr double kClearShare = 0.6;
constexpr double kMiddlingShare = 0.25;
// Its start is costly, so the run must have this many times as long still to go. A run that is
// asked for in pieces gives no sign of that, until it has become long.
constexpr double kLeastTimeAhead = 3;
constexpr Seconds kLongRun{2};
// Each of its steps is a pass over the streams. So short ones pay only if the share is clear, and
// if a step takes Hashlife a node for every two gliders or so.
constexpr double kLeastStep = 256;
constexpr double kLongStep = 1 << StreamStepper::kLog2FirstStep;
constexpr double kMostCellsForNode = 10;
// With shorter steps, or with fewer of its nodes passed, it saves nothing.
constexpr double kLeastMeanStep = kLeastStep / 2;
constexpr double kLeastPassedShare = 0.003;
constexpr Seconds kLeastSpell{1};
// A node of streams takes about this many times as long as one of Hashlife.
constexpr double kCostOfNode = 2;
// How many times Hashlife's cost streams may take at the first look, which pays for their start,
// and at the second. After that, Hashlife's figure is too old to go by.
constexpr std::array kMostCostAtLook = {2.0, 1.3};
// Streams that proved slower are tried again once Hashlife costs as much as they did. A clear share
// will do instead, when the run is this many times as old.
constexpr double kAgeForRetry = 16;

}  // namespace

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
  return must_be_clear ? of_two_looks >= kClearShare : share >= kMiddlingShare;
}

bool StreamChoice::ShouldStartStreams(double generations_asked,
                                      absl::FunctionRef<double()> population,
                                      absl::FunctionRef<double()> opposing_share) {
  if (time_ < window_ || generations_asked < kLeastStep || !LastStepWasTypical()) return false;
  const Seconds so_far = total_time_ + time_;
  // A step that has not ended counts as one generation.
  const double generations = std::max(generations_, 1.0);
  nodes_for_generation_ = static_cast<double>(nodes_) / generations;
  const bool worth_starting =
      so_far >= kLongRun || time_ / generations * generations_asked >= kLeastTimeAhead * so_far;
  const bool is_long = generations_asked >= kLongStep;
  const double nodes_in_step = nodes_for_generation_ * generations_asked;
  const bool proved_slower = nodes_for_generation_ < cost_when_slower_;
  const bool must_be_clear = !is_long || IsPatient() || proved_slower;
  const bool start = worth_starting &&
                     (!proved_slower || so_far >= kAgeForRetry * time_when_slower_) &&
                     (is_long || nodes_in_step * kMostCellsForNode >= population()) &&
                     IsEnough(opposing_share(), must_be_clear);
  StartWindow(start ? std::max(kLeastSpell, so_far) : std::min(so_far / 4, kLeastSpell));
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
  const double cost = kCostOfNode * nodes / std::max(generations_, 1.0);
  const bool slower =
      look < kMostCostAtLook.size() && cost > kMostCostAtLook[look] * nodes_for_generation_;
  if (slower) {
    // A slow start must not rule streams out for good.
    cost_when_slower_ = std::min(cost, 4 * nodes_for_generation_);
    time_when_slower_ = total_time_ + time_;
  }
  const bool end =
      slower || generations_ < kLeastMeanStep * steps || passes < kLeastPassedShare * nodes;
  StartWindow(std::max(kLeastSpell, total_time_ / 8));
  return end;
}

// Each change of stepper loses memos, so they must grow rarer.
void StreamChoice::StreamsEnded() { StartWindow(std::max(kLeastSpell, total_time_ + time_)); }

}  // namespace lifescope
