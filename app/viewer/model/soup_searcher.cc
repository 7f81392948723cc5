#include "viewer/model/soup_searcher.h"

#include "base/status.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

constexpr Seconds kBetweenSavesOfSearch{20};

}  // namespace

void SoupSearcher::Forget() {
  tally_.reset();
  file_.clear();
  soups_a_second_ = 0;
  unsaved_time_ = {};
}

void SoupSearcher::Start(const SoupRecipe& recipe, int threads) {
  Stop();
  Forget();
  Search(recipe, 0, threads);
}

void SoupSearcher::Resume(int threads) {
  const SoupTally::Batch& last = tally_->batches.back();
  Search(tally_->RecipeOf(last.seed), last.first, threads);
}

void SoupSearcher::Search(const SoupRecipe& recipe, uint64_t first, int threads) {
  failure_.clear();
  busy_ = true;
  const auto take = [this](const std::shared_ptr<const SoupTally>& tally, Seconds more_time,
                           double rate) {
    tally_ = tally;
    soups_a_second_ = rate;
    unsaved_time_ += more_time;
    if (!file_.empty() && since_save_.Elapsed() > kBetweenSavesOfSearch)
      NoteSave(file_, UpdateTallyFile(file_, *tally_));
    changed();
  };
  const auto work = [=, before = tally_](
                        Universe& universe,
                        const BackgroundTask::Context& context) -> absl::StatusOr<bool> {
    SoupSearchOptions options{INT64_MAX, threads, context.stop,
                              {},        first,   before ? *before : SoupTally()};
    const Stopwatch stopwatch;
    Stopwatch since_report;
    options.progress = [&](const SoupTally& tally) {
      if (tally.soups == 0) return;
      const double rate =
          static_cast<double>(tally.soups - options.so_far.soups) / stopwatch.Elapsed().count();
      context.deliver(std::bind_front(take, std::make_shared<const SoupTally>(tally),
                                      std::exchange(since_report, {}).Elapsed(), rate));
    };
    ASSIGN_OR_RETURN(const SoupTally last, SearchSoups(universe, recipe, options));
    // The tally is kept, and with it whatever this universe still holds.
    RETURN_IF_ERROR(universe.ReleaseMemory());
    RETURN_IF_ERROR(last.failure);
    return absl::CancelledError("stopped");
  };
  task_.Start(work,
              [this](const absl::StatusOr<bool>& end) { Finish(MessageOf(end.status()) + "."); });
  changed();
}

void SoupSearcher::Open(const std::filesystem::path& file) {
  Stop();
  const auto work = [file](Universe& universe, const BackgroundTask::Context& context) {
    return ReadTallyFile(universe, file, context.stop);
  };
  task_.Start(work, [this, file](const absl::StatusOr<SoupTally>& tally) {
    if (!tally.ok()) return Finish(MessageOf(tally.status()) + ".");
    Forget();
    tally_ = std::make_shared<const SoupTally>(*tally);
    file_ = file;
    changed();
  });
}

bool SoupSearcher::SaveAs(const std::filesystem::path& file) {
  return NoteSave(file, WriteTallyFile(file, *tally_));
}

bool SoupSearcher::NoteSave(const std::filesystem::path& file, const absl::Status& status) {
  since_save_ = {};
  failure_ = status.ok() ? "" : "Not saved. " + MessageOf(status) + ".";
  if (status.ok()) {
    file_ = file;
    unsaved_time_ = {};
  }
  changed();
  return status.ok();
}

void SoupSearcher::Finish(const QString& failure) {
  task_.Cancel();
  busy_ = false;
  failure_.clear();
  if (!file_.empty() && unsaved_time_ > Seconds(0))
    NoteSave(file_, UpdateTallyFile(file_, *tally_));
  if (failure_.isEmpty()) failure_ = failure;
  changed();
}

}  // namespace lifescope::viewer
