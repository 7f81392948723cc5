#include "viewer/model/placement_finder.h"

#include <algorithm>

#include "base/geometry.h"
#include "viewer/model/window_thread.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

PlacementFinder::PlacementFinder(Document& document)
    : document_(document),
      task_(document.universe(), document.evictor(), CallOnWindowThread, Urgency::kAwaited) {
  news_.setInterval(100);
  connect(&news_, &QTimer::timeout, this, &PlacementFinder::Changed);
  connect(&document, &Document::Replaced, this, &PlacementFinder::Forget);
  connect(&document, &Document::Switched, this, &PlacementFinder::Forget);
}

void PlacementFinder::Forget() {
  subject_.Set({});
  groups_.clear();
  Finish({});
}

void PlacementFinder::Cancel() {
  if (busy_) Finish("Cancelled.");
}

void PlacementFinder::Finish(const QString& failure) {
  task_.Cancel();
  news_.stop();
  busy_ = false;
  failure_ = failure;
  Q_EMIT Changed();
}

void PlacementFinder::Start(const Snapshot& ghost, const Placement& start) {
  subject_.Set({document_.snapshot(), ghost});
  start_ = start;
  gesture_ = document_.NewGesture();
  Repeat();
}

void PlacementFinder::Repeat() {
  const std::vector<Snapshot> subject = subject_.Get();
  if (subject.empty()) return;
  const auto work = [this, subject, start = start_, options = options_,
                     box = options_.selection_only ? document_.selection() : std::nullopt](
                        Universe& universe,
                        const BackgroundTask::Context& context) -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(PlacementSearch search,
                     SearchForPaste(universe, subject[0], subject[1], context.stop));
    if (box) {
      ASSIGN_OR_RETURN(search.pattern, universe.Crop(search.pattern, *box, context.stop));
    }
    search.start = start;
    search.radius = options.radius;
    search.phases = options.phases;
    search.orientations = options.orientations;
    search.resources = {universe.memory_budget(), options.threads};
    RETURN_IF_ERROR(Search(search, context));
    return true;
  };
  groups_.clear();
  failure_.clear();
  busy_ = true;
  share_done_ = 0;
  task_.Start(work, [this](const absl::StatusOr<bool>& done) {
    Finish(done.ok() ? QString() : MessageOf(done.status()));
  });
  news_.start();
  Q_EMIT Changed();
}

// This runs in the background, and touches the members only through `context`.
absl::Status PlacementFinder::Search(const PlacementSearch& search,
                                     const BackgroundTask::Context& context) {
  std::vector<Outcome> seen;
  qsizetype thumbnail_bytes = 0;
  const auto found = [&](const Placement& placement, const Forecast& forecast) {
    const size_t group =
        std::ranges::find_if(seen,
                             [&](const Outcome& one) { return one.IsLike(forecast.outcome); }) -
        seen.begin();
    if (group < seen.size())
      return context.deliver([=, this] { groups_[group].placements.push_back(placement); });
    seen.push_back(forecast.outcome);
    // Gliders that have flown far would leave the rest a speck.
    const Rect all = forecast.picture.Bounds().value_or(Rect());
    const Rect near = Grown(CellRect(placement.cell), 48);
    const Group first{
        forecast.outcome,
        thumbnail_bytes < kMostThumbnailBytes
            ? MakeThumbnail(forecast.picture, Overlap(all, near) ? Common(all, near) : all)
            : Thumbnail(),
        {placement}};
    thumbnail_bytes += first.picture.size();
    context.deliver([this, first] { groups_.push_back(first); });
  };
  const auto progress = [&](size_t done, size_t total) {
    if (done % (total / 200 + 1) == 0)
      context.deliver([this, share = Ratio(done, total)] { share_done_ = share; });
  };
  return TryPlacements(document_.universe(), search, {found, progress}, context.stop);
}

void PlacementFinder::Use(const Placement& placement, const std::function<void()>& placed) {
  const std::vector<Snapshot> subject = subject_.Get();
  if (subject.empty()) return;
  document_.Stop();
  document_.Retract(gesture_);
  document_.EditAndFit(
      {"Paste", gesture_},
      [subject, placement](Universe& universe, const Snapshot& present, Overhang overhang,
                           const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        if (!present.HasSameCells(subject[0]) || present.rule() != subject[0].rule())
          return absl::FailedPreconditionError(
              "the pattern has changed since these placements were tried. Undo goes back to it");
        ASSIGN_OR_RETURN(const PlacementSearch search,
                         SearchForPaste(universe, present, subject[1], stop));
        ASSIGN_OR_RETURN(const Snapshot ghost, Placed(universe, search.ghost, placement, stop));
        ASSIGN_OR_RETURN(const Snapshot together, universe.Union(search.pattern, ghost, stop));
        return FitToGrid(universe, together, overhang, stop);
      },
      placed);
}

}  // namespace lifescope::viewer
