#pragma once

#include <QImage>
#include <QPainter>
#include <vector>

#include "lifescope/rasterizer.h"

namespace lifescope::viewer {

// Translucent cells over the pattern. It draws only the part of the view that they cover.
class Layer {
 public:
  // `cells` go `offset` away from where they are. Those of many states keep their own colours, as
  // they show on `backdrop`. The painter works in the view's pixels.
  void Paint(QPainter& painter, const Viewport& view, const Snapshot& cells, const Point& offset,
             QColor colour, Colour backdrop);

 private:
  Rasterizer rasterizer_;
  std::vector<Colour> pixels_;
};

}  // namespace lifescope::viewer
