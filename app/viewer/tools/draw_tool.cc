#include "viewer/tools/draw_tool.h"

#include "base/geometry.h"

namespace lifescope::viewer {

QCursor DrawTool::Cursor(const Pointer& /*pointer*/) const {
  return CloseEnough() ? Qt::CrossCursor : Qt::OpenHandCursor;
}

void DrawTool::Press(const Pointer& pointer) {
  last_ = pointer;
  gesture_ = 0;
  drawing_ = CloseEnough();
  if (!drawing_) {
    canvas_.document().advised("Zoom in to draw: cells are smaller than a pixel. Dragging pans.");
    return;
  }
  Document& document = canvas_.document();
  document.Hold(true);
  state_ = document.snapshot().StateAt(pointer.cell) == brush_.state() ? 0 : brush_.state();
  if (!document.snapshot().rule().grid().Contains(pointer.cell))
    canvas_.document().advised("That is outside the grid.");
  gesture_ = document.NewGesture();
  Stroke(pointer.cell, pointer.cell);
}

void DrawTool::Drag(const Pointer& pointer) {
  if (!drawing_) {
    canvas_.camera().Pan({pointer.pixel.x - last_.pixel.x, pointer.pixel.y - last_.pixel.y});
  } else if (pointer.cell != last_.cell && CloseEnough()) {
    // A key can move the view far away in mid-stroke. No line is drawn across such a jump.
    const Point span = pointer.cell - last_.cell;
    Stroke(span.x.Abs() + span.y.Abs() > kLongestStroke ? pointer.cell : last_.cell, pointer.cell);
  }
  last_ = pointer;
}

void DrawTool::Release() {
  if (std::exchange(drawing_, false)) canvas_.document().Hold(false);
}

bool DrawTool::TakeBackClick(const Pointer& pointer) {
  if (gesture_ == 0) return true;
  Document& document = canvas_.document();
  // Two quick clicks on different cells of a still pattern are someone drawing fast, not a double
  // click.
  if (pointer.cell != last_.cell && !document.running()) return false;
  document.Retract(std::exchange(gesture_, 0));
  return true;
}

void DrawTool::Stroke(const Point& from, const Point& to) {
  canvas_.workspace().Run("edit.paint", {{"x", from.x},
                                         {"y", from.y},
                                         {"right", to.x - from.x},
                                         {"down", to.y - from.y},
                                         {"state", state_},
                                         {"gesture", BigInt(gesture_)}});
}

void DrawTool::Paint(QPainter& painter, const Pointer* pointer) {
  if (pointer != nullptr && canvas_.camera().view().Scale() >= 6 &&
      canvas_.document().snapshot().rule().grid().Contains(pointer->cell))
    canvas_.PaintBox(painter, CellRect(pointer->cell));
}

}  // namespace lifescope::viewer
