#include "viewer/commands/selection_commands.h"

#include <QScopedValueRollback>

#include "base/geometry.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

SelectionCommands::SelectionCommands(Workspace& workspace, EditCommands& editing)
    : workspace_(workspace), document_(workspace.document), editing_(editing) {
  connect(&document_, &Document::SelectionChanged, this, [this] {
    if (moving_) return;
    lifted_.reset();
    nudges_ = 0;
    boxes_.clear();
  });
  connect(&document_, &Document::FrameChanged, this, &SelectionCommands::FollowUndo);
  const auto add = [this](const ActionSpec& spec,
                          absl::Status (LiftedPart::*edit)(Explorer&, const std::stop_token&)) {
    workspace_.actions.Add(spec, [this, edit] {
      Apply([edit](LiftedPart& part, const Runner::JobContext& job) {
        return (part.*edit)(job.explorer, job.stop);
      });
    });
  };
  add({"edit.advance_inside",
       "&Advance Inside",
       "Advance the selected cells alone by one generation",
       {{"Ctrl+Space"}}},
      &LiftedPart::AdvanceInside);
  add({"edit.advance_outside",
       "Advance &Outside",
       "Advance all but the selected cells by one generation",
       {{"Shift+Space"}}},
      &LiftedPart::AdvanceOutside);
  add({"edit.shrink", "&Shrink", "Shrink the selection to its cells", {Qt::Key_S}},
      &LiftedPart::Shrink);
  const auto add_nudge = [this](const QString& name, const Point& offset) {
    workspace_.actions.Add(
        {"edit.nudge_" + name.toLower(),
         "Nudge &" + name,
         "Move the ghost or the selected cells one cell " + name.toLower(),
         {"Shift+" + name}},
        [this, offset] { editing_.AfterClipboard([this, offset] { Nudge(offset); }); });
  };
  add_nudge("Left", {-1, 0});
  add_nudge("Right", {1, 0});
  add_nudge("Up", {0, -1});
  add_nudge("Down", {0, 1});
}

void SelectionCommands::Nudge(const Point& offset) {
  if (editing_.paste() != nullptr) return editing_.paste()->Nudge(offset);
  // Nudges of one selection are undone together, unless another change comes between them.
  if (nudges_ == 0) nudges_ = document_.NewGesture();
  const bool selected =
      Apply([offset, gesture = nudges_](LiftedPart& part, const Runner::JobContext& job) {
        return part.Nudge(job.explorer, {"Nudge", gesture}, offset, job.stop);
      });
  // The next key must find the selection where it is going to be.
  if (selected) MoveSelection(Moved(*document_.selection(), offset));
}

bool SelectionCommands::Apply(const Edit& edit) {
  if (!document_.selection()) {
    workspace_.Advise("Select some cells first (F4).");
    return false;
  }
  document_.Stop();
  if (!lifted_) lifted_ = std::make_shared<LiftedPart>(document_.evictor(), *document_.selection());
  struct Result {
    std::map<uint64_t, Rect> boxes;
    Rect box;
    absl::Status status;
  };
  const auto work = [edit,
                     part = lifted_](const Runner::JobContext& job) -> absl::StatusOr<Result> {
    Result result{{{job.explorer.version(), part->box()}}};
    result.status = edit(*part, job);
    result.box = result.boxes[job.explorer.version()] = part->box();
    return result;
  };
  document_.Compute(
      "Editing", work, [this, part = lifted_, number = ++edits_asked_](const Result& result) {
        absl::IsFailedPrecondition(result.status) ? workspace_.Advise(MessageOf(result.status))
                                                  : document_.Report(result.status);
        if (part != lifted_) return;
        for (const auto& [version, box] : result.boxes) boxes_[version] = box;
        if (number == edits_asked_) MoveSelection(result.box);
      });
  return true;
}

void SelectionCommands::FollowUndo(const Frame& before) {
  const auto known = boxes_.find(document_.frame().version);
  if (known == boxes_.end() || before.version == known->first) return;
  lifted_.reset();
  MoveSelection(known->second);
}

void SelectionCommands::MoveSelection(const Rect& box) {
  const QScopedValueRollback<bool> guard(moving_, true);
  document_.Select(box);
}

}  // namespace lifescope::viewer
