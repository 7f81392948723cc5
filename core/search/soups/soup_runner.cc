#include "search/soups/soup_runner.h"

#include <algorithm>
#include <bit>

#include "analysis/fate.h"
#include "analysis/periods/population_series.h"
#include "base/status.h"
#include "search/soups/soup_maker.h"

namespace lifescope {
namespace {

// A soup that passes any of these is undecided. They count work and not time, so that the result is
// the same on any machine. The longest-lived known soups of Life settle within 53,000 generations.
constexpr int64_t kMostSoupGenerations = 65'536;
constexpr int64_t kMostSoupCells = 30'000;
constexpr size_t kMostPatches = 16'384;
constexpr int64_t kMostPatchSteps = 2'000'000;
constexpr Effort kEffortOfFullCensus = Effort::OfSeconds(10);
// The results of a longer one would not fit a worker's memory.
constexpr Effort kEffortOfJump = Effort::OfSeconds(1);

// In steps of the field.
constexpr size_t kFirstReview = 128;
constexpr size_t kLongestPause = 16;
constexpr double kLongestWaitForMeeting = 8192;  // In generations.

}  // namespace

SoupRunner::SoupRunner(Universe& universe, Interrupt interrupt, Subject subject)
    : universe_(universe), ops_(universe, std::move(interrupt)), subject_(std::move(subject)) {
  const Rule& rule = subject_.cells().rule();
  if (!IsClassic(rule)) return;
  const CircuitPair compiled = ops_.engine().Compile(rule, 0).circuits;
  circuits_ = {*compiled[0], *compiled[1]};
  const CircuitPair circuits = {&circuits_.front(), &circuits_.back()};
  field_ = std::make_unique<SoupField>(ops_.engine().kernel(), circuits);
  quick_ = std::make_unique<QuickCensus>(ops_, circuits, subject_, sorter_);
}

absl::StatusOr<bool> SoupRunner::Run(std::span<const NearCell> soup) {
  objects_.clear();
  return field_ ? RunOnField(soup) : TakeFullCensus(soup);
}

// Whether the population has just begun to repeat in 8, 24 or 120 generations, as most ash does.
bool SoupRunner::LooksSettled() const {
  return std::ranges::any_of(std::array{1, 3, 15}, [&](int lag) {
    constexpr int kRepeats = 3;
    return std::ssize(populations_) >= lag + kRepeats &&
           std::equal(populations_.rbegin(), populations_.rbegin() + kRepeats,
                      populations_.rbegin() + lag);
  });
}

// Whether the changes in population have repeated, with any period, for half of the run.
absl::StatusOr<bool> SoupRunner::LooksRegular() const {
  PopulationSeries series(ops_);
  for (size_t step = 1; step < populations_.size(); ++step)
    RETURN_IF_ERROR(series.Append(populations_[step] - populations_[step - 1]));
  ASSIGN_OR_RETURN(const RepeatingTail tail, series.FindRepeatingTail(1));
  return 2 * tail.length >= std::ssize(populations_);
}

absl::StatusOr<bool> SoupRunner::RunOnField(std::span<const NearCell> soup) {
  using enum QuickCensus::Finding::Kind;
  field_->Start(soup);
  populations_.clear();
  size_t next_try = 0;
  size_t pause = 1;
  for (size_t steps = 1; steps <= kMostSoupGenerations / SoupField::kStep; ++steps) {
    field_->Step();
    populations_.push_back(field_->population());
    if (field_->population() > kMostSoupCells || field_->patch_count() > kMostPatches ||
        field_->work() > kMostPatchSteps)
      break;
    if (steps % kFirstReview == 0) RETURN_IF_ERROR(ops_.interrupt().Check());
    ASSIGN_OR_RETURN(const bool is_regular,
                     steps >= kFirstReview && std::has_single_bit(steps) ? LooksRegular() : false);
    if (!is_regular && (steps < next_try || !LooksSettled())) continue;
    const std::vector<NearCell>& cells = field_->ListCells();
    ASSIGN_OR_RETURN(const QuickCensus::Finding finding, quick_->Take(cells, objects_));
    if (finding.kind == kSettled) return true;
    if (finding.kind == kUnclear ? is_regular
                                 : finding.generations_to_meeting > kLongestWaitForMeeting)
      return TakeFullCensus(cells);
    pause = std::min(2 * pause, kLongestPause);
    next_try =
        steps + pause + static_cast<size_t>(finding.generations_to_meeting) / SoupField::kStep;
  }
  return false;
}

absl::StatusOr<bool> SoupRunner::TakeFullCensus(std::span<const NearCell> cells) {
  const absl::StatusOr<bool> settles = [&]() -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(const Snapshot soup, SoupPattern(ops_, cells, subject_.cells().rule()));
    ASSIGN_OR_RETURN(const Subject subject, Subject::Of(ops_, soup));
    ASSIGN_OR_RETURN(
        const Fate fate,
        FindFate(
            WithJumpsOf(ops_, kEffortOfJump), subject, {.max_generations = kMostSoupGenerations},
            {.effort = kEffortOfFullCensus, .most_cells = kMostSoupCells, .proves_growth = false}));
    const std::optional<Settlement> settlement = fate.AsSettlement();
    if (!settlement) return false;
    RETURN_IF_ERROR(sorter_.AddSettlement(
        subject, *settlement, [&](const SortedKind& kind) { objects_.push_back(&kind); }));
    return true;
  }();
  const absl::Status& status = settles.status();
  if (!absl::IsResourceExhausted(status) && !absl::IsOutOfRange(status)) RETURN_IF_ERROR(status);
  // Where this is rare, the next soup has no use for these results.
  if (field_) RETURN_IF_ERROR(universe_.ReleaseMemory());
  return settles.value_or(false);
}

}  // namespace lifescope
