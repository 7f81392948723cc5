#pragma once

#include <QImage>
#include <QPainter>
#include <vector>

#include "lifescope/rasterizer.h"
#include "viewer/pixels.h"

namespace lifescope::viewer {

// Translucent cells over the pattern. It draws only the part of the view that they cover.
class Layer {
 public:
  // `cells` go `offset` away from where they are. Those of many states keep their own colours, as
  // they show on `backdrop`. The painter works in the view's pixels.
  void Paint(QPainter& painter, const Viewport& view, const Snapshot& cells, const Point& offset,
             QColor colour, Colour backdrop) {
    const std::optional<Rect> bounds = cells.Bounds();
    if (!bounds) return;
    Viewport part = view;
    part.Follow({-offset, 1}, 0, 1);
    const QPolygonF outline = PolygonAround(*bounds, part);
    // A hexagon, a triangle, or a block of cells from far away, reaches a little past the outline.
    const int margin = 3 + static_cast<int>(view.ShowsShapes() ? view.Scale() : 0);
    const QRect area =
        outline.boundingRect().toAlignedRect().adjusted(-margin, -margin, margin, margin) &
        QRect(0, 0, view.width(), view.height());
    if (outline.isEmpty() || area.isEmpty()) return;
    part.Pan({view.middle().x - area.x() - area.width() / 2.0,
              view.middle().y - area.y() - area.height() / 2.0});
    part.Resize(area.width(), area.height());
    const size_t count = static_cast<size_t>(area.width()) * area.height();
    if (pixels_.size() < count) pixels_.resize(count);
    const Colour ink = qPremultiply(colour.rgba());
    const Colours colours{.sparsest = ink, .cell = ink, .backdrop = backdrop};
    if (!rasterizer_.Draw(cells, part, {.edge_thickness = 0}, colours, {pixels_.data(), count})
             .ok())
      return;
    painter.setOpacity(cells.rule().states() > 2 ? 0.75 : 1);
    painter.drawImage(area.topLeft(),
                      QImage(reinterpret_cast<const uchar*>(pixels_.data()), area.width(),
                             area.height(), QImage::Format_ARGB32_Premultiplied));
    painter.setOpacity(1);
  }

 private:
  Rasterizer rasterizer_;
  std::vector<Colour> pixels_;
};

}  // namespace lifescope::viewer
