#pragma once

#include <QObject>

#include "viewer/canvas/canvas.h"

namespace lifescope::viewer {

// Shows the workspace's ghost and what it will do, and drops it on a click.
class PasteTool : public QObject, public Tool {
 public:
  explicit PasteTool(Canvas& canvas);

  QCursor Cursor(const Pointer& /*pointer*/) const override { return Qt::CrossCursor; }
  void Press(const Pointer& pointer) override;
  bool TakeBackClick(const Pointer& /*pointer*/) override { return false; }
  void Paint(QPainter& painter, const Pointer* pointer) override;

 private:
  QString Caption() const;
  void LookAhead();

  Canvas& canvas_;
  Ghost& ghost_ = canvas_.workspace().ghost;
  std::optional<Placement> foreseen_;
};

}  // namespace lifescope::viewer
