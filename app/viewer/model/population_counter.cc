#include "viewer/model/population_counter.h"

#include <algorithm>

#include "base/platform.h"
#include "lifescope/simulation.h"

namespace lifescope::viewer {
namespace {

// For all edits together.
constexpr size_t kMostCounted = 500'000;
// Of the processor's time, for one attempt.
constexpr Seconds kCountingTime{5};

absl::StatusOr<BigInt> LivePopulation(Simulation& run, const std::stop_token& stop) {
  if (!run.last_captured().rule().HasMarks()) return run.Population();
  ASSIGN_OR_RETURN(const Snapshot cells, run.Capture(stop));
  return cells.PopulationWithoutMarks();
}

// Returns fewer than `length` if the time runs out. `show` gets what there is so far, now and then.
absl::StatusOr<std::vector<int64_t>> CountEach(
    Universe& universe, const Snapshot& start, size_t length, const std::stop_token& stop,
    absl::FunctionRef<void(const std::vector<int64_t>&)> show) {
  const Seconds deadline = platform::ThreadTime() + kCountingTime;
  ASSIGN_OR_RETURN(Simulation run, Simulation::Start(universe, start));
  std::vector<int64_t> populations;
  for (Stopwatch since_shown; populations.size() < length && platform::ThreadTime() < deadline;) {
    if (!populations.empty()) RETURN_IF_ERROR(run.Step(1, Seconds(1), stop));
    ASSIGN_OR_RETURN(const BigInt population, LivePopulation(run, stop));
    if (!population.ToInt64()) break;
    populations.push_back(*population.ToInt64());
    if (since_shown.Elapsed() < Seconds(0.25)) continue;
    show(populations);
    since_shown = {};
  }
  return populations;
}

}  // namespace

PopulationCounter::PopulationCounter(Document& document) : BackgroundModel(document) {
  On(document.frame_changed, this, &PopulationCounter::Update);
}

void PopulationCounter::SetWanted(bool wanted) {
  wanted_ = wanted;
  Update();
}

std::vector<PopulationCounter::Era> PopulationCounter::Eras() const {
  const Frame& frame = document_.frame();
  std::vector<Era> eras;
  for (const Edit& edit : frame.edits) {
    const std::shared_ptr<const Snapshot> cells = edit.lock();
    // The worker has moved on, and without this edit the end of the era before it is not known.
    if (!cells) return {};
    if (!eras.empty()) eras.back().length = cells->generation() - eras.back().first + 1;
    eras.push_back(
        {edit, cells->generation(), frame.log.back()->generation - cells->generation() + 1});
  }
  return eras;
}

std::vector<PopulationCounter::Stretch> PopulationCounter::Stretches() const {
  std::vector<Stretch> stretches;
  for (const Era& era : Eras()) {
    std::span<const int64_t> known;
    if (const auto count = counts_.find(era.edit); count != counts_.end())
      known = count->second.populations;
    const bool complete = era.length <= known.size();
    stretches.push_back({era.first, complete ? known.first(*era.length.ToInt64()) : known,
                         complete || era.length <= 2});
  }
  return stretches;
}

void PopulationCounter::Update() {
  if (!wanted_ && counts_.empty()) return;
  const std::vector<Era> eras = Eras();
  decltype(counts_) kept;
  size_t room = kMostCounted;
  for (const Era& era : eras) {
    if (auto count = counts_.extract(era.edit)) {
      room -= std::min(room, count.mapped().populations.size());
      kept.insert(std::move(count));
    }
  }
  counts_ = std::move(kept);
  if (busy_ && (!wanted_ || !counts_.contains(counting_))) {
    task_.Cancel();
    busy_ = false;
  }
  if (busy_ || !wanted_ || room == 0) return;
  for (const Era& era : eras) {
    // The log has both ends of so short an era.
    if (era.length <= 2) continue;
    const Count& count = counts_[era.edit];
    if (count.given_up || era.length <= count.populations.size()) continue;
    // Each attempt starts again from the edit, so it goes well past where a run now is.
    const BigInt length = &era == &eras.back() ? era.length * 2 : era.length;
    return Begin(era.edit, *std::min(length, BigInt(room + count.populations.size())).ToInt64());
  }
}

void PopulationCounter::Begin(const Edit& edit, size_t length) {
  const std::shared_ptr<const Snapshot> start = edit.lock();
  if (!start) return;
  counting_ = edit;
  busy_ = true;
  task_.Start(
      [this, edit, length, cells = *start](Universe& universe,
                                           const BackgroundTask::Context& context) {
        return CountEach(universe, cells, length, context.stop,
                         [&](const std::vector<int64_t>& some) {
                           context.deliver([this, edit, some] { Take(edit, some); });
                         });
      },
      [this, edit, length](const absl::StatusOr<std::vector<int64_t>>& all) {
        busy_ = false;
        counts_[edit].given_up = !all.ok() || all->size() < length;
        Take(edit, all.value_or(std::vector<int64_t>()));
        Update();
      });
}

void PopulationCounter::Take(const Edit& edit, const std::vector<int64_t>& populations) {
  std::vector<int64_t>& known = counts_[edit].populations;
  if (populations.size() > known.size()) known = populations;
  changed();
}

}  // namespace lifescope::viewer
