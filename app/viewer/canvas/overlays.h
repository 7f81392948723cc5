#pragma once

#include <QPainter>
#include <optional>

#include "lifescope/rasterizer.h"
#include "viewer/theme.h"
#include "workspace/camera.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// What floats over the cells: labels, the scale bar and the overview map. It works in logical
// pixels.
class Overlays {
 public:
  Overlays(const Document& document, const Camera& camera, const Theme& theme)
      : document_(document), camera_(camera), theme_(theme) {}

  // Why no cells are in view, if that needs saying.
  QString Caption() const;

  void Paint(QPainter& painter, const QRect& area);
  // For the other pane of a split window.
  void PaintLabels(QPainter& painter, const Camera& camera) const;
  void PaintLine(QPainter& painter, const QRect& area, const QString& text) const;
  // The number of the label that is there.
  std::optional<int> LabelAt(Pixel pixel) const;
  // The cell that this place on the overview map stands for, if the map is there.
  std::optional<Point> CellOnMap(QPointF position) const;

  bool shows_scale_bar = true;
  bool shows_map = true;
  int covered = 0;  // How much of the top is hidden under messages.

 private:
  void PaintPlate(QPainter& painter, const QRectF& plate) const;
  void PaintScaleBar(QPainter& painter, const QRect& area) const;
  void PaintMap(QPainter& painter, const QRect& area, const Rect& bounds);

  const Document& document_;
  const Camera& camera_;
  const Theme& theme_;
  QRect map_area_;
  Viewport map_view_;
  Rasterizer rasterizer_;
};

}  // namespace lifescope::viewer
