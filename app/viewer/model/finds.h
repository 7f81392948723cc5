#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/geometry.h"
#include "editing/editing.h"
#include "lifescope/analysis.h"
#include "viewer/model/background_model.h"
#include "workspace/camera.h"

namespace lifescope::viewer {

// The objects that are lit up on the canvas, and the camera's walk through them. They belong to one
// generation of one pattern, and go out when that is left.
class Finds : public BackgroundModel {
 public:
  Finds(Document& document, Camera& camera)
      : BackgroundModel(document, Urgency::kAwaited), camera_(camera) {
    On(document.frame_changed, this, [this](const Frame& before) {
      const Frame& now = document_.frame();
      if (before.version != now.version ||
          before.snapshot.generation() != now.snapshot.generation())
        Clear();
    });
    On(document.selection_changed, this, [this] {
      apgcode_.clear();
      changed();
    });
  }

  // `matches` are in the pattern as it is shown.
  void Show(const QString& title, const QString& apgcode, Matches matches) {
    Clear();
    title_ = title;
    apgcode_ = apgcode;
    count_ = matches.count;
    places_ = std::move(matches.places);
    cells_.Set({matches.cells});
    const bool any_in_view = std::ranges::any_of(
        places_, [&](const Rect& place) { return camera_.view().Shows(place); });
    if (places_.size() == 1 || !any_in_view) Step(1);
    changed();
  }

  // Looks in the background for every copy of the cells in `box`.
  void FindAll(const Rect& box) {
    Clear();
    busy_ = true;
    const auto work = [pattern = document_.snapshot(), box](
                          Universe& universe,
                          const BackgroundTask::Context& context) -> absl::StatusOr<Matches> {
      ASSIGN_OR_RETURN(const Snapshot wanted, universe.Crop(pattern, box, context.stop));
      ASSIGN_OR_RETURN(Matches matches,
                       lifescope::FindAll(universe, pattern, wanted, context.stop));
      RETURN_IF_ERROR(ReadyToDraw(matches.cells).status());
      RETURN_IF_ERROR(universe.ReleaseMemory(context.stop));
      return matches;
    };
    task_.Start(work, [this](const absl::StatusOr<Matches>& matches) {
      if (matches.ok()) return Show("Like the selection", {}, *matches);
      Clear();
      document_.warned(std::string(matches.status().message()) + ".");
    });
    changed();
  }

  // Goes so many objects on, and round from the end.
  void Step(int objects) {
    constexpr int kSurroundings = 16;
    if (places_.empty()) return;
    const auto count = std::ssize(places_);
    const ptrdiff_t from = current_ ? static_cast<ptrdiff_t>(*current_) : (objects > 0 ? -1 : 0);
    const size_t next = ((from + objects) % count + count) % count;
    current_ = next;
    camera_.StopFollowing();
    camera_.KeepFitting(false);
    camera_.Reveal(Grown(places_[next], kSurroundings));
    changed();
  }

  void Clear() {
    if (title_.isEmpty() && !busy_) return;
    task_.Cancel();
    busy_ = false;
    title_.clear();
    apgcode_.clear();
    places_.clear();
    current_.reset();
    cells_.Set({});
    changed();
  }

  const std::vector<Rect>& places() const { return places_; }
  std::optional<size_t> current() const { return current_; }
  // It is empty if the pattern has needed its memory.
  Snapshot cells() const { return cells_.First(); }
  // What Copy should take in place of the pattern, if anything.
  const QString& apgcode() const { return apgcode_; }
  // Empty while there is nothing to show.
  QString Caption() const {
    if (busy_) return "Finding…  Esc cancels.";
    if (title_.isEmpty()) return {};
    if (count_ == 0) return "No copy of the selection stands clear of other cells.";
    QString caption =
        title_ + ": " +
        (current_ ? Short(*current_ + 1) + " of " + Short(count_) : Short(count_) + " found") + ".";
    if (places_.size() > 1) caption += "  F9 goes to the next.";
    return apgcode_.isEmpty() ? caption : caption + "  Ctrl+C copies its code.";
  }

 private:
  Camera& camera_;
  QString title_;
  QString apgcode_;
  BigInt count_;
  std::vector<Rect> places_;
  std::optional<size_t> current_;
  EvictableSnapshots cells_{document_.evictor(), Expendable::kCaches};
};

}  // namespace lifescope::viewer
