#pragma once

#include <QObject>
#include <map>
#include <memory>

#include "documents/lifted_part.h"
#include "viewer/commands/edit_commands.h"

namespace lifescope::viewer {

// Nudging and advancing the selected cells apart from the rest. A ghost is nudged in their place.
class SelectionCommands : public QObject {
 public:
  SelectionCommands(Workspace& workspace, EditCommands& editing);

 private:
  using Edit = std::function<absl::Status(LiftedPart&, const Runner::JobContext&)>;

  void Nudge(const Point& offset);
  // Returns false if there is no selection.
  bool Apply(const Edit& edit);
  void FollowUndo(const Frame& before);
  void MoveSelection(const Rect& box);

  Workspace& workspace_;
  Document& document_;
  EditCommands& editing_;
  // For as long as the selection is changed by nothing else. Only the worker looks inside.
  std::shared_ptr<LiftedPart> lifted_;
  // Where the selection was in each version of the pattern that these commands have seen.
  std::map<uint64_t, Rect> boxes_;
  bool moving_ = false;
  uint64_t edits_asked_ = 0;
  uint64_t nudges_ = 0;  // Their gesture.
};

}  // namespace lifescope::viewer
