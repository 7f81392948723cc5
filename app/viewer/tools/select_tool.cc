#include "viewer/tools/select_tool.h"

#include <cmath>

#include "base/geometry.h"
#include "editing/editing.h"

namespace lifescope::viewer {

QCursor SelectTool::Cursor(const Pointer& pointer) const {
  const std::optional<Rect>& selection = canvas_.document().selection();
  const bool moves = lifted_box_ || (!dragged_ && selection && selection->Contains(pointer.cell));
  return moves ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void SelectTool::Press(const Pointer& pointer) {
  start_ = pointer;
  Document& document = canvas_.document();
  const std::optional<Rect> selection = document.selection();
  if (selection && pointer.shift) {
    document.Select(Hull(*selection, CellRect(pointer.cell)));
  } else if (selection && selection->Contains(pointer.cell)) {
    lifted_box_ = selection;
    lifted_from_ = document.frame().file.identity;
    offset_ = {};
    document.Hold(true);
    document.Compute(
        "Lifting",
        [box = *selection](const Runner::JobContext& job) {
          return job.explorer.universe().Crop(job.explorer.present(), box, job.stop);
        },
        [this](const Snapshot& cells) {
          if (lifted_box_) lifted_.Set({cells});
        });
  } else {
    document.Select(std::nullopt);
  }
}

void SelectTool::Drag(const Pointer& pointer) {
  dragged_ = dragged_ ||
             std::hypot(pointer.pixel.x - start_.pixel.x, pointer.pixel.y - start_.pixel.y) > 3;
  if (!dragged_) return;
  const Point before = std::exchange(
      offset_, canvas_.camera().view().lattice().AllowedShift(pointer.cell - start_.cell));
  if (lifted_box_ && before != offset_) {
    canvas_.foresight().Ask(
        Moved(*lifted_box_, offset_),
        [box = *lifted_box_, offset = offset_, from = canvas_.document().snapshot()](
            Universe& universe, const Snapshot& present, const std::stop_token& stop) {
          return SceneOfMove(universe, present, from, box, offset, stop);
        });
  }
  canvas_.document().Select(lifted_box_ ? Moved(*lifted_box_, offset_)
                                        : Hull(CellRect(start_.cell), CellRect(pointer.cell)));
}

void SelectTool::Release() {
  dragged_ = false;
  lifted_.Set({});
  const std::optional<Rect> box = std::exchange(lifted_box_, std::nullopt);
  if (!box) return;
  canvas_.foresight().Clear();
  Document& document = canvas_.document();
  // Keys work in mid-drag, so another pattern may have been opened since the cells were lifted.
  if (document.frame().file.identity == lifted_from_) {
    document.Edit(
        {"Move"},
        [box = *box, offset = offset_](Universe& universe, const Snapshot& present,
                                       const std::stop_token& stop) {
          return MovePart(universe, present, box, Symmetry::kIdentity, offset, stop);
        },
        [&document, box] { document.Select(box); });
  }
  document.Hold(false);
}

void SelectTool::Paint(QPainter& painter, const Pointer* /*pointer*/) {
  if (!lifted_box_ || !dragged_) return;
  for (const Snapshot& cells : lifted_.Get()) canvas_.PaintGhost(painter, cells, offset_);
}

}  // namespace lifescope::viewer
