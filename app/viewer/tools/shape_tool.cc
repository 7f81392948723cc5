#include <algorithm>
#include <optional>

#include "base/geometry.h"
#include "editing/editing.h"
#include "viewer/qt_text.h"
#include "viewer/tools/tools.h"

namespace lifescope::viewer {
namespace {

// A sloping line is made a cell at a time.
constexpr int kLongestSlope = 100'000;
constexpr int kLongestPreview = 2000;

absl::StatusOr<Snapshot> DrawLine(Universe& universe, const Snapshot& present, const Point& from,
                                  const Point& to, int state, const std::stop_token& stop) {
  const Rect box = Hull(CellRect(from), CellRect(to));
  if (std::min(box.width, box.height) == 1) return universe.PaintRect(present, box, state, stop);
  if (std::max(box.width, box.height) > kLongestSlope)
    return absl::OutOfRangeError("a sloping line is limited to " + WithCommas(kLongestSlope) +
                                 " cells");
  return universe.PaintCells(present, LineBetween(from, to, present.rule().lattice()), state, stop);
}

// Dragging shows a shape, and letting go draws it in the brush's state. With Shift, a line is
// level, upright or diagonal, and a rectangle is filled.
class ShapeTool : public Tool {
 public:
  ShapeTool(Canvas& canvas, Shape shape) : canvas_(canvas), shape_(shape) {}

  QCursor Cursor(const Pointer& /*pointer*/) const override { return Qt::CrossCursor; }

  void Press(const Pointer& pointer) override {
    from_ = to_ = pointer.cell;
    shift_ = pointer.shift;
    identity_ = canvas_.document().frame().file.identity;
  }

  void Drag(const Pointer& pointer) override {
    if (!from_) return;
    shift_ = pointer.shift;
    to_ = shift_ && shape_ == Shape::kLine ? SnappedEnd(*from_, pointer.cell) : pointer.cell;
    const Rect box = Hull(CellRect(*from_), CellRect(to_));
    canvas_.document().advised(
        ShortForm(box.width) + " × " + ShortForm(box.height) +
        (shape_ == Shape::kLine ? ". Shift keeps it straight or diagonal." : ". Shift fills it."));
  }

  void Release() override {
    const std::optional<Point> from = std::exchange(from_, std::nullopt);
    Document& document = canvas_.document();
    if (!from || document.frame().file.identity != identity_) return;
    const auto draw = [from = *from, to = to_, shape = shape_, filled = shift_,
                       brush = brush_.state()](Universe& universe, const Snapshot& present,
                                               const std::stop_token& stop) {
      const int state = StateUnder(present.rule(), brush);
      if (shape == Shape::kLine) return DrawLine(universe, present, from, to, state, stop);
      const Rect box = Hull(CellRect(from), CellRect(to));
      return filled ? universe.PaintRect(present, box, state, stop)
                    : PaintOutline(universe, present, box, state, stop);
    };
    // Like a stroke, a shape is drawn only where there is a grid to draw on.
    document.Edit({shape_ == Shape::kLine ? "Line" : "Rectangle"},
                  [draw](Universe& universe, const Snapshot& present,
                         const std::stop_token& stop) -> absl::StatusOr<Snapshot> {
                    ASSIGN_OR_RETURN(const Snapshot drawn, draw(universe, present, stop));
                    ASSIGN_OR_RETURN(const Fitted fitted,
                                     FitToGrid(universe, drawn, Overhang::kCrop, stop));
                    return fitted.pattern;
                  });
  }

  bool TakeBackClick(const Pointer& /*pointer*/) override { return false; }

  void Paint(QPainter& painter, const Pointer* pointer) override {
    const Viewport& view = canvas_.camera().view();
    if (!from_) {
      if (pointer != nullptr && view.Scale() >= 6)
        canvas_.PaintBox(painter, CellRect(pointer->cell));
      return;
    }
    const Rect box = Hull(CellRect(*from_), CellRect(to_));
    if (shape_ == Shape::kRectangle) {
      canvas_.PaintBox(painter, box);
      if (!shift_ && std::min(box.width, box.height) > 2) canvas_.PaintBox(painter, Grown(box, -1));
    } else if (view.Scale() >= 2 && std::max(box.width, box.height) <= kLongestPreview) {
      for (const Point& cell : LineBetween(*from_, to_, view.lattice()))
        canvas_.PaintBox(painter, CellRect(cell));
    } else {
      const Pixel start = view.MiddleOf(*from_);
      const Pixel end = view.MiddleOf(to_);
      painter.setPen(QColor(canvas_.theme().cells().cell));
      painter.drawLine(QLineF(start.x, start.y, end.x, end.y));
    }
  }

 private:
  Canvas& canvas_;
  const Brush& brush_ = canvas_.workspace().brush;
  const Shape shape_;
  std::optional<Point> from_;
  Point to_;
  bool shift_ = false;
  uint64_t identity_ = 0;  // Of the pattern that it was begun in.
};

}  // namespace

std::unique_ptr<Tool> NewShapeTool(Canvas& canvas, Shape shape) {
  return std::make_unique<ShapeTool>(canvas, shape);
}

}  // namespace lifescope::viewer
