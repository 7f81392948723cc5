#include "viewer/model/selection_counter.h"

#include "base/geometry.h"
#include "viewer/model/window_thread.h"

namespace lifescope::viewer {

SelectionCounter::SelectionCounter(Document& document)
    : document_(document), task_(document.universe(), document.evictor(), CallOnWindowThread) {
  On(document.selection_changed, this, &SelectionCounter::Count);
  // A count is left to finish, or a run would never get one.
  On(document.frame_changed, this, [this] {
    stale_ = true;
    if (!busy_) Count();
  });
}

void SelectionCounter::Count() {
  stale_ = false;
  busy_ = document_.selection().has_value();
  if (!busy_) {
    task_.Cancel();
    population_.reset();
    return;
  }
  task_.Start(
      [pattern = document_.snapshot(), box = *document_.selection()](
          Universe& universe, const BackgroundTask::Context& context) -> absl::StatusOr<BigInt> {
        const Rect bounds = pattern.Bounds().value_or(box);
        if (Hull(box, bounds) == box) return pattern.PopulationWithoutMarks();
        ASSIGN_OR_RETURN(const Snapshot part, universe.Crop(pattern, box, context.stop));
        return part.PopulationWithoutMarks();
      },
      [this](const absl::StatusOr<BigInt>& count) {
        busy_ = false;
        population_ = count.ok() ? std::optional(*count) : std::nullopt;
        Q_EMIT Changed();
        if (stale_) Count();
      });
}

}  // namespace lifescope::viewer
