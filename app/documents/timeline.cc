#include "documents/timeline.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.h"

namespace lifescope {
namespace {

constexpr size_t kMostCheckpoints = 40;
constexpr size_t kMostSamples = 2048;
constexpr size_t kMostAbridgedSamples = 256;

const BigInt& GenerationOfSample(const std::shared_ptr<const PopulationSample>& sample) {
  return sample->generation;
}

auto SampleOf(const Snapshot& snapshot) {
  return std::make_shared<PopulationSample>(
      PopulationSample{snapshot.generation(), snapshot.PopulationWithoutMarks()});
}

// Drops every other sample, and keeps the first and the last.
void Halve(PopulationLog& log) {
  size_t kept = 1;
  for (size_t i = 2; i < log.size(); ++i) {
    if (i % 2 == 0 || i + 1 == log.size()) log[kept++] = log[i];
  }
  log.resize(kept);
}

}  // namespace

void Timeline::ForgetFrom(const BigInt& generation) {
  std::erase_if(edits_, [&](const auto& edit) { return edit->generation() >= generation; });
  std::erase_if(checkpoints_,
                [&](const Snapshot& known) { return known.generation() >= generation; });
  std::erase_if(log_, [&](const auto& sample) { return sample->generation >= generation; });
}

void Timeline::RecordEdit(const Snapshot& snapshot) {
  // The population just before the edit stays in the log, at the same generation as the one just
  // after it, so that the graph shows a step and not a slope.
  const auto before = std::ranges::lower_bound(log_, snapshot.generation(), {}, GenerationOfSample);
  const auto kept = before == log_.begin() || before == log_.end() ? nullptr : *before;
  ForgetFrom(snapshot.generation());
  edits_.push_back(std::make_shared<Snapshot>(snapshot));
  if (kept && kept->generation == snapshot.generation()) log_.push_back(kept);
  log_.push_back(SampleOf(snapshot));
}

void Timeline::RecordArrival(const Snapshot& snapshot) {
  const BigInt& present = snapshot.generation();
  const auto next_edit = std::ranges::upper_bound(edits_, present, {}, &Snapshot::generation);
  if (next_edit != edits_.end()) ForgetFrom(BigInt((*next_edit)->generation()));
  Log(snapshot);
  if (Nearest(present).generation() == present) return;
  checkpoints_.insert(std::ranges::upper_bound(checkpoints_, present, {}, &Snapshot::generation),
                      snapshot);
  if (checkpoints_.size() > kMostCheckpoints) ThinCheckpoints(present);
}

// Going back a little must be quick, and going back far may take longer. So this drops the
// checkpoint whose neighbours are closest together, compared with its distance from the present.
void Timeline::ThinCheckpoints(const BigInt& present) {
  size_t least_missed = 1;
  double least_loss = HUGE_VAL;
  for (size_t i = 1; i + 1 < checkpoints_.size(); ++i) {
    const BigInt gap = checkpoints_[i + 1].generation() - checkpoints_[i - 1].generation();
    const BigInt distance = (checkpoints_[i].generation() - present).Abs();
    const double loss = distance == 0 ? HUGE_VAL : Ratio(gap, distance);
    if (loss < least_loss) {
      least_loss = loss;
      least_missed = i;
    }
  }
  checkpoints_.erase(checkpoints_.begin() + static_cast<ptrdiff_t>(least_missed));
}

void Timeline::Log(const Snapshot& snapshot) {
  const auto place = std::ranges::lower_bound(log_, snapshot.generation(), {}, GenerationOfSample);
  if (place != log_.end() && (*place)->generation == snapshot.generation()) return;
  log_.insert(place, SampleOf(snapshot));
  if (log_.size() > kMostSamples) Halve(log_);
}

const Snapshot& Timeline::Nearest(const BigInt& generation) const {
  const auto edit = std::ranges::upper_bound(edits_, generation, {}, &Snapshot::generation);
  const Snapshot& edited = edit == edits_.begin() ? start() : *edit[-1];
  const auto after = std::ranges::upper_bound(checkpoints_, generation, {}, &Snapshot::generation);
  const bool is_later =
      after != checkpoints_.begin() && after[-1].generation() > edited.generation();
  return is_later ? after[-1] : edited;
}

bool Timeline::DropCheckpoints() { return !std::exchange(checkpoints_, {}).empty(); }

bool Timeline::DropOldEdits(absl::FunctionRef<bool(const Snapshot&)> matches) {
  const auto last = edits_.end() - 1;
  auto left =
      (std::count_if(edits_.begin(), last, [&](const auto& edit) { return matches(*edit); }) + 1) /
      2;
  auto new_start = edits_.begin();
  for (; left > 0 && new_start != last; ++new_start) left -= int{matches(**new_start)};
  if (new_start == edits_.begin()) return false;
  edits_.erase(edits_.begin(), new_start);
  const BigInt& first = start().generation();
  std::erase_if(checkpoints_, [&](const Snapshot& known) { return known.generation() < first; });
  std::erase_if(log_, [&](const auto& sample) { return sample->generation < first; });
  return true;
}

void Timeline::Abridge() {
  DropCheckpoints();
  while (log_.size() > kMostAbridgedSamples) Halve(log_);
  log_.shrink_to_fit();
}

}  // namespace lifescope
