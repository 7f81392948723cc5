#pragma once

#include <vector>

#include "editing/pasting.h"
#include "viewer/model/background_model.h"
#include "viewer/model/thumbnail.h"

namespace lifescope::viewer {

// Tries placements of a ghost in the background, and groups them by outcome as they come.
class PlacementFinder : public BackgroundModel {
 public:
  struct Options {
    int radius = PlacementSearch().radius;
    bool phases = false;
    bool orientations = false;
    bool selection_only = false;  // Leaves out the cells that are not selected.
    int threads = 0;
  };
  struct Group : PlacementTally::Reaction {
    Thumbnail picture;  // Of the first placement.
  };

  explicit PlacementFinder(Document& document);

  void SetOptions(const Options& options) { options_ = options; }
  // Searches the present pattern.
  void Start(const Snapshot& ghost, const Placement& start, PasteMode mode);
  // Does the last search again with the options as they are now.
  void Repeat();
  void Cancel();
  // Pastes the ghost there, in place of the last placement that was used. It fails if the pattern
  // has been changed in any other way since the search.
  // `placed` is called otherwise.
  void Use(const Placement& placement, const std::function<void()>& placed);

  // Nearest first.
  const std::vector<Group>& groups() const { return groups_; }
  double share_done() const { return share_done_; }
  // Why the search ended early, if it did.
  const QString& failure() const { return failure_; }
  bool has_searched() const { return !subject_.Get().empty(); }

 private:
  void Forget();
  void Finish(const QString& failure);
  absl::Status Search(Universe& universe, PlacementSearch search,
                      const BackgroundTask::Context& context);

  Options options_;
  Placement start_;
  PasteMode mode_ = PasteMode::kOr;
  uint64_t gesture_ = 0;
  std::vector<Group> groups_;
  double share_done_ = 0;
  QString failure_;
  EvictableSnapshots subject_{document_.evictor(), Expendable::kCarriedPaste};  // Pattern, ghost.
};

}  // namespace lifescope::viewer
