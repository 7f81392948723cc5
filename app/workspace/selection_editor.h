#pragma once

#include <map>
#include <memory>

#include "base/geometry.h"
#include "documents/lifted_part.h"
#include "workspace/document.h"

namespace lifescope {

inline constexpr const char* kSelectFirst = "Select some cells first (F4).";

// Edits the selected cells apart from the rest, and has the selection follow them.
class SelectionEditor {
 public:
  using Edit = std::function<absl::Status(LiftedPart&, Explorer&, const std::stop_token&)>;

  explicit SelectionEditor(Document& document) : document_(document) {
    document.selection_changed.Connect([this] {
      if (moving_to_ && moving_to_ == document_.selection()) return;
      lifted_.reset();
      nudges_ = 0;
      boxes_.clear();
    });
    document.frame_changed.Connect([this](const Frame& before) { FollowUndo(before); });
  }

  // Returns false if there is no selection, unless it may edit the whole pattern then.
  bool Apply(const Edit& edit, bool or_whole = false) {
    if (!document_.selection() && !or_whole) {
      document_.Refuse(kSelectFirst);
      return false;
    }
    document_.Stop();
    if (!lifted_)
      lifted_ = std::make_shared<LiftedPart>(document_.evictor(), document_.selection());
    struct Result {
      std::map<uint64_t, Rect> boxes;
      Rect box;
      absl::Status status;
      std::string remark;
    };
    const auto work = [edit,
                       part = lifted_](const Runner::JobContext& job) -> absl::StatusOr<Result> {
      Result result{{{job.explorer.version(), part->box()}}};
      result.status = edit(*part, job.explorer, job.stop);
      result.box = result.boxes[job.explorer.version()] = part->box();
      result.remark = part->remark();
      return result;
    };
    document_.Compute("Editing", work,
                      [this, part = lifted_, number = ++edits_asked_](const Result& result) {
                        absl::IsFailedPrecondition(result.status)
                            ? document_.Refuse(std::string(result.status.message()))
                            : document_.Report(result.status);
                        if (part != lifted_ || !document_.selection()) return;
                        if (!result.remark.empty()) document_.advised(result.remark);
                        for (const auto& [version, box] : result.boxes) boxes_[version] = box;
                        if (number == edits_asked_) MoveSelection(result.box);
                      });
    return true;
  }

  void Nudge(const Point& offset) {
    // Nudges of one selection are undone together, unless another change comes between them.
    if (nudges_ == 0) nudges_ = document_.NewGesture();
    const bool selected = Apply([offset, gesture = nudges_](LiftedPart& part, Explorer& explorer,
                                                            const std::stop_token& stop) {
      return part.Nudge(explorer, {"Nudge", gesture}, offset, stop);
    });
    // The next key must find the selection where it is going to be.
    if (selected) MoveSelection(Moved(*document_.selection(), offset));
  }

 private:
  void FollowUndo(const Frame& before) {
    const auto known = boxes_.find(document_.frame().version);
    if (known == boxes_.end() || before.version == known->first) return;
    lifted_.reset();
    MoveSelection(known->second);
  }

  void MoveSelection(const Rect& box) {
    moving_to_ = box;
    document_.Select(box);
    moving_to_.reset();
  }

  Document& document_;
  // For as long as the selection is changed by nothing else. Only the worker looks inside.
  std::shared_ptr<LiftedPart> lifted_;
  // Where the selection was in each version of the pattern that this has seen.
  std::map<uint64_t, Rect> boxes_;
  std::optional<Rect> moving_to_;
  uint64_t edits_asked_ = 0;
  uint64_t nudges_ = 0;  // Their gesture.
};

}  // namespace lifescope
