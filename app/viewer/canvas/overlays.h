#pragma once

#include <QPainter>
#include <optional>

#include "lifescope/rasterizer.h"
#include "viewer/model/finds.h"
#include "viewer/model/foresight.h"
#include "viewer/theme.h"
#include "workspace/camera.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// What floats over the cells: hints, labels, the scale bar and the overview map. It works in
// logical pixels.
class Overlays {
 public:
  Overlays(const Document& document, const Camera& camera, const Foresight& foresight,
           const Finds& finds, const Theme& theme)
      : document_(document), camera_(camera), foresight_(foresight), finds_(finds), theme_(theme) {}

  // The line that is shown at the top, if any.
  QString Caption() const;

  void Paint(QPainter& painter, const QRect& area);
  // The cell that this place on the overview map stands for, if the map is there.
  std::optional<Point> CellOnMap(QPointF position) const;

  bool shows_scale_bar = true;
  bool shows_map = true;
  QString caption;  // A line at the top that says what mode the canvas is in.
  QString hint;     // A line for when there is no caption.
  int covered = 0;  // How much of the top is hidden under messages.

 private:
  void PaintPlate(QPainter& painter, const QRectF& plate) const;
  void PaintWelcome(QPainter& painter, const QRect& area) const;
  // Returns the height below it.
  int PaintLine(QPainter& painter, const QRect& area, int top, const QString& text) const;
  void PaintLabels(QPainter& painter) const;
  void PaintScaleBar(QPainter& painter, const QRect& area) const;
  void PaintMap(QPainter& painter, const QRect& area, const Rect& bounds);

  const Document& document_;
  const Camera& camera_;
  const Foresight& foresight_;
  const Finds& finds_;
  const Theme& theme_;
  QRect map_area_;
  Viewport map_view_;
  Rasterizer rasterizer_;
};

}  // namespace lifescope::viewer
