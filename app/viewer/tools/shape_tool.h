#pragma once

#include <optional>

#include "viewer/canvas/canvas.h"
#include "workspace/brush.h"

namespace lifescope::viewer {

// Dragging shows a shape, and letting go draws it in the brush's state. With Shift, a line is
// level, upright or diagonal, and a rectangle is filled.
class ShapeTool : public Tool {
 public:
  enum class Shape { kLine, kRectangle };

  ShapeTool(Canvas& canvas, const Brush& brush, Shape shape)
      : canvas_(canvas), brush_(brush), shape_(shape) {}

  QCursor Cursor(const Pointer& /*pointer*/) const override { return Qt::CrossCursor; }
  void Press(const Pointer& pointer) override;
  void Drag(const Pointer& pointer) override;
  void Release() override;
  bool TakeBackClick(const Pointer& /*pointer*/) override { return false; }
  void Paint(QPainter& painter, const Pointer* pointer) override;

 private:
  Canvas& canvas_;
  const Brush& brush_;
  const Shape shape_;
  std::optional<Point> from_;
  Point to_;
  bool shift_ = false;
  uint64_t identity_ = 0;  // Of the pattern that it was begun in.
};

}  // namespace lifescope::viewer
