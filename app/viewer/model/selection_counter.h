#pragma once

#include <optional>

#include "base/geometry.h"
#include "viewer/model/background_model.h"

namespace lifescope::viewer {

// Counts the live cells in the selection, in the background.
class SelectionCounter : public BackgroundModel {
 public:
  explicit SelectionCounter(Document& document) : BackgroundModel(document) {
    On(document.selection_changed, this, &SelectionCounter::Count);
    // A count is left to finish, or a run would never get one.
    On(document.frame_changed, this, [this] {
      stale_ = true;
      if (!busy_) Count();
    });
  }

  // It may be a moment out of date.
  const std::optional<BigInt>& population() const { return population_; }

 private:
  void Count() {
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
          changed();
          if (stale_) Count();
        });
  }

  std::optional<BigInt> population_;
  bool stale_ = false;
};

}  // namespace lifescope::viewer
