#pragma once

#include <stop_token>

#include "base/geometry.h"
#include "documents/explorer.h"

namespace lifescope {

// The cells of a selection, through a series of edits. They stay apart from the rest of the
// pattern, so they can be nudged across other cells and leave those whole. If the pattern is
// changed in any other way, it takes the cells that are in the box then.
class LiftedPart {
 public:
  // Without a box, it is the whole pattern.
  LiftedPart(Evictor& evictor, const std::optional<Rect>& box)
      : box_(box.value_or(Rect{})),
        pivot_(MiddleCell(box_)),
        is_whole_(!box),
        kept_(evictor, Expendable::kCarriedPaste) {}

  // Where the selection is now.
  const Rect& box() const { return box_; }
  // What the user should know of the last edit. It is usually empty.
  const std::string& remark() const { return remark_; }

  absl::Status Nudge(Explorer& explorer, const Explorer::Change& change, const Point& offset,
                     const std::stop_token& stop);
  // Turns the cells about the middle of the first box, which becomes their bounds.
  absl::Status Turn(Explorer& explorer, const Explorer::Change& change, Symmetry turn,
                    const std::stop_token& stop);
  // These advance one part, by an even number of generations if the rule has phases. The pattern's
  // own count stays as it is. The box grows to hold its cells. A negative number takes back what is
  // periodic.
  absl::Status AdvanceInside(Explorer& explorer, int generations, const std::stop_token& stop);
  absl::Status AdvanceOutside(Explorer& explorer, const std::stop_token& stop);
  // Fits the box to its cells, if it has any.
  absl::Status Shrink(Explorer& explorer, const std::stop_token& stop);

 private:
  struct Split {
    Snapshot inside;
    Snapshot outside;
    Rect box;
  };

  absl::Status Edit(Explorer& explorer, const Explorer::Change& change, const std::stop_token& stop,
                    absl::FunctionRef<absl::Status(Universe&, Split&)> edit);

  Rect box_;
  Point pivot_;
  const bool is_whole_;
  std::string remark_;
  // Those that go with the cells. Any that the box passes over stay.
  std::vector<size_t> labels_;
  std::optional<uint64_t> version_with_labels_;
  EvictableSnapshots kept_;  // The inside, the outside, and the pattern that they last made.
};

}  // namespace lifescope
