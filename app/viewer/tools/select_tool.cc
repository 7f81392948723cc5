#include <cmath>
#include <memory>
#include <optional>

#include "base/geometry.h"
#include "editing/editing.h"
#include "viewer/tools/tools.h"

namespace lifescope::viewer {
namespace {

// Dragging makes a selection; dragging from inside one moves its cells.
class SelectTool : public Tool {
 public:
  explicit SelectTool(Canvas& canvas) : canvas_(canvas) {}

  QCursor Cursor(const Pointer& pointer) const override {
    const std::optional<Rect>& selection = canvas_.document().selection();
    const bool moves = lifted_box_ || (!dragged_ && selection && selection->Contains(pointer.cell));
    return moves ? Qt::SizeAllCursor : Qt::CrossCursor;
  }

  void Press(const Pointer& pointer) override {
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

  void Drag(const Pointer& pointer) override {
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

  void Release() override {
    dragged_ = false;
    lifted_.Set({});
    const std::optional<Rect> box = std::exchange(lifted_box_, std::nullopt);
    if (!box) return;
    canvas_.foresight().Clear();
    Document& document = canvas_.document();
    // Keys work in mid-drag, so another pattern may have been opened since the cells were lifted.
    if (document.frame().file.identity == lifted_from_) {
      const bool has_labels = !LabelsIn(*box, *document.frame().info).empty();
      const Explorer::Change change{"Move", has_labels ? document.NewGesture() : 0};
      const auto move = [box = *box, offset = offset_](
                            Universe& universe, const Snapshot& present, Overhang overhang,
                            const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        ASSIGN_OR_RETURN(const Snapshot moved,
                         MovePart(universe, present, box, Symmetry::kIdentity, offset, stop));
        return FitToGrid(universe, moved, overhang, stop);
      };
      const auto carry_labels = [=, &document, offset = offset_] {
        if (has_labels)
          document.EditInfo(
              change, [=](PatternInfo& info) { ShiftLabels(LabelsIn(*box, info), offset, info); });
      };
      document.EditAndFit(change, move, carry_labels, [&document, box] { document.Select(box); });
    }
    document.Hold(false);
  }

  void Paint(QPainter& painter, const Pointer* /*pointer*/) override {
    if (!lifted_box_ || !dragged_) return;
    for (const Snapshot& cells : lifted_.Get()) canvas_.PaintGhost(painter, cells, offset_);
  }

 private:
  Canvas& canvas_;
  Pointer start_{};
  bool dragged_ = false;
  // While cells are being moved.
  std::optional<Rect> lifted_box_;
  uint64_t lifted_from_ = 0;  // The identity of the pattern.
  EvictableSnapshots lifted_{canvas_.document().evictor(), Expendable::kCaches};  // For the ghost.
  Point offset_;
};

}  // namespace

std::unique_ptr<Tool> NewSelectTool(Canvas& canvas) { return std::make_unique<SelectTool>(canvas); }

}  // namespace lifescope::viewer
