#pragma once

#include <map>
#include <memory>

#include "documents/lifted_part.h"
#include "workspace/document.h"

namespace lifescope {

inline constexpr const char* kSelectFirst = "Select some cells first (F4).";

// Edits the selected cells apart from the rest, and has the selection follow them.
class SelectionEditor {
 public:
  using Edit = std::function<absl::Status(LiftedPart&, Explorer&, const std::stop_token&)>;

  explicit SelectionEditor(Document& document);

  // Returns false if there is no selection.
  bool Apply(const Edit& edit);
  void Nudge(const Point& offset);

 private:
  void FollowUndo(const Frame& before);
  void MoveSelection(const Rect& box);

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
