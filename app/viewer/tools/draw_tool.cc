#include <optional>

#include "base/geometry.h"
#include "viewer/tools/tools.h"

namespace lifescope::viewer {
namespace {

// A stroke draws a line in the brush's state, unless it begins on a cell in that state, when it
// erases. A run is suspended until the stroke ends.
class DrawTool : public Tool {
 public:
  explicit DrawTool(Canvas& canvas) : canvas_(canvas) {}

  QCursor Cursor(const Pointer& /*pointer*/) const override {
    return CloseEnough() ? Qt::CrossCursor : Qt::OpenHandCursor;
  }

  void Press(const Pointer& pointer) override {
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

  void Drag(const Pointer& pointer) override {
    if (!drawing_) {
      canvas_.camera().Pan({pointer.pixel.x - last_.pixel.x, pointer.pixel.y - last_.pixel.y});
    } else if (pointer.cell != last_.cell && CloseEnough()) {
      // A key can move the view far away in mid-stroke. No line is drawn across such a jump.
      const Point span = pointer.cell - last_.cell;
      Stroke(span.x.Abs() + span.y.Abs() > kLongestStroke ? pointer.cell : last_.cell,
             pointer.cell);
    }
    last_ = pointer;
  }

  void Release() override {
    if (std::exchange(drawing_, false)) canvas_.document().Hold(false);
  }

  bool TakeBackClick(const Pointer& pointer) override {
    if (gesture_ == 0) return true;
    Document& document = canvas_.document();
    // Two quick clicks on different cells of a still pattern are someone drawing fast, not a double
    // click.
    if (pointer.cell != last_.cell && !document.running()) return false;
    document.Retract(std::exchange(gesture_, 0));
    return true;
  }

  void Paint(QPainter& painter, const Pointer* pointer) override {
    if (pointer != nullptr && canvas_.camera().view().Scale() >= 6 &&
        canvas_.document().snapshot().rule().grid().Contains(pointer->cell))
      canvas_.PaintBox(painter, CellRect(pointer->cell));
  }

 private:
  bool CloseEnough() const { return canvas_.camera().view().zoom() >= 0; }

  void Stroke(const Point& from, const Point& to) {
    canvas_.workspace().Run("edit.paint", {{"x", from.x},
                                           {"y", from.y},
                                           {"right", to.x - from.x},
                                           {"down", to.y - from.y},
                                           {"state", state_},
                                           {"gesture", BigInt(gesture_)}});
  }

  Canvas& canvas_;
  const Brush& brush_ = canvas_.workspace().brush;
  bool drawing_ = false;
  int state_ = 0;
  uint64_t gesture_ = 0;
  Pointer last_{};
};

}  // namespace

std::unique_ptr<Tool> NewDrawTool(Canvas& canvas) { return std::make_unique<DrawTool>(canvas); }

}  // namespace lifescope::viewer
