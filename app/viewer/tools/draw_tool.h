#pragma once

#include <optional>

#include "viewer/canvas/canvas.h"
#include "workspace/brush.h"

namespace lifescope::viewer {

// A stroke draws a line in the brush's state, unless it begins on a cell in that state, when it
// erases. A run is suspended until the stroke ends.
class DrawTool : public Tool {
 public:
  DrawTool(Canvas& canvas, const Brush& brush) : canvas_(canvas), brush_(brush) {}

  QCursor Cursor(const Pointer& pointer) const override;
  void Press(const Pointer& pointer) override;
  void Drag(const Pointer& pointer) override;
  void Release() override;
  bool TakeBackClick(const Pointer& pointer) override;
  void Paint(QPainter& painter, const Pointer* pointer) override;

 private:
  bool CloseEnough() const { return canvas_.camera().view().zoom() >= 0; }
  void Stroke(const Point& from, const Point& to);

  Canvas& canvas_;
  const Brush& brush_;
  bool drawing_ = false;
  int state_ = 0;
  uint64_t gesture_ = 0;
  Pointer last_{};
};

}  // namespace lifescope::viewer
