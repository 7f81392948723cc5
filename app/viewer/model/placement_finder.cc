#include "viewer/model/placement_finder.h"

#include <algorithm>

#include "base/geometry.h"

namespace lifescope::viewer {
namespace {

// A catalyst and what it tames are one object, which is another at each distance. They share a row.
Outcome RowOf(Outcome outcome) {
  if (!outcome.ghost_survives || !outcome.reacts || outcome.made.size() != 1) return outcome;
  const auto [kind, count] = *outcome.made.begin();
  if (kind.name.empty() && kind.motion.displacement == Point()) {
    outcome.made = {{{kind.motion.period.ToString()}, count}};
    outcome.events.clear();
  }
  return outcome;
}

// Gliders that have flown far would leave the rest a speck.
Thumbnail PictureAround(Universe& universe, const Snapshot& cells, const Rect& ghost) {
  for (const int margin : {10, 40}) {
    const Snapshot near = universe.Crop(cells, Grown(ghost, margin)).value_or(Snapshot());
    if (!near.IsEmpty()) return MakeThumbnail(near);
  }
  return MakeThumbnail(cells);
}

}  // namespace

PlacementFinder::PlacementFinder(Document& document)
    : BackgroundModel(document, Urgency::kAwaited) {
  On(document.replaced, this, &PlacementFinder::Forget);
  On(document.switched, this, &PlacementFinder::Forget);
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
  busy_ = false;
  failure_ = failure;
  changed();
}

void PlacementFinder::Start(const Snapshot& ghost, const Placement& start, PasteMode mode) {
  mode_ = mode;
  subject_.Set({document_.snapshot(), ghost});
  start_ = start;
  gesture_ = document_.NewGesture();
  Repeat();
}

void PlacementFinder::Repeat() {
  const std::vector<Snapshot> subject = subject_.Get();
  if (subject.empty()) return;
  const auto work = [this, subject, start = start_, mode = mode_, options = options_,
                     box = options_.selection_only ? document_.selection() : std::nullopt](
                        Universe& universe,
                        const BackgroundTask::Context& context) -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(PlacementSearch search,
                     SearchForPaste(universe, subject[0], subject[1], context.stop));
    if (box) {
      ASSIGN_OR_RETURN(search.pattern, universe.Crop(search.pattern, *box, context.stop));
    }
    search.start = start;
    search.mode = mode;
    search.radius = options.radius;
    search.phases = options.phases;
    search.orientations = options.orientations;
    search.resources = {universe.memory_budget(), options.threads};
    RETURN_IF_ERROR(Search(universe, search, context));
    return true;
  };
  groups_.clear();
  failure_.clear();
  busy_ = true;
  share_done_ = 0;
  task_.Start(work, [this](const absl::StatusOr<bool>& done) {
    Finish(done.ok() ? QString() : MessageOf(done.status()));
  });
  changed();
}

// This runs in the background, and touches the members only through `context`.
absl::Status PlacementFinder::Search(Universe& universe, PlacementSearch search,
                                     const BackgroundTask::Context& context) {
  PlacementTally tally;
  std::vector<Thumbnail> pictures;
  qsizetype picture_bytes = 0;
  std::vector<Outcome> rows;
  std::vector<size_t> row_of;  // Each reaction.
  search.discovered = [&](const Placement& placement, const Forecast& forecast) {
    row_of.push_back(std::ranges::find(rows, RowOf(forecast.outcome)) - rows.begin());
    if (row_of.back() == rows.size()) rows.push_back(RowOf(forecast.outcome));
    const Rect size = search.ghost.Bounds().value_or(Rect());
    const Rect ghost = Grown(CellRect(placement.cell), std::max(size.width, size.height) / 2);
    pictures.push_back(picture_bytes < kMostThumbnailBytes
                           ? PictureAround(universe, forecast.picture, ghost)
                           : Thumbnail());
    picture_bytes += pictures.back().size();
  };
  search.progress = [&] {
    const auto groups = std::make_shared<std::vector<Group>>();
    for (size_t i = 0; i < pictures.size(); ++i) {
      const auto& [outcome, ways] = tally.reactions[i];
      if (row_of[i] == groups->size()) groups->push_back({{outcome}, pictures[i]});
      std::ranges::copy(ways, std::back_inserter((*groups)[row_of[i]].ways));
    }
    context.deliver([this, groups, share = Ratio(tally.done, tally.total)] {
      groups_ = std::move(*groups);
      share_done_ = share;
      changed();
    });
  };
  RETURN_IF_ERROR(TryPlacements(document_.universe(), search, tally, context.stop));
  search.progress();
  return absl::OkStatus();
}

void PlacementFinder::Use(const Placement& placement, const std::function<void()>& placed) {
  const std::vector<Snapshot> subject = subject_.Get();
  if (subject.empty()) return;
  document_.Stop();
  document_.Retract(gesture_);
  document_.EditAndFit(
      {"Paste", gesture_},
      [subject, placement, mode = mode_](Universe& universe, const Snapshot& present,
                                         Overhang overhang,
                                         const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        if (!present.HasSameCells(subject[0]) || present.rule() != subject[0].rule())
          return absl::FailedPreconditionError(
              "the pattern has changed since these placements were tried. Undo goes back to it");
        ASSIGN_OR_RETURN(const PlacementSearch search,
                         SearchForPaste(universe, present, subject[1], stop));
        ASSIGN_OR_RETURN(const Snapshot ghost, Placed(universe, search.ghost, placement, stop));
        ASSIGN_OR_RETURN(const Snapshot together,
                         Pasted(universe, search.pattern, ghost, mode, stop));
        return FitToGrid(universe, together, overhang, stop);
      },
      placed);
}

}  // namespace lifescope::viewer
