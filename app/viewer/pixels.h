#pragma once

#include <QImage>
#include <QPolygonF>
#include <span>

#include "lifescope/rasterizer.h"

namespace lifescope::viewer {

// The pixels of an image of 32 bits a pixel, for a Rasterizer to fill.
inline std::span<Colour> PixelsOf(QImage& image) {
  return {reinterpret_cast<Colour*>(image.bits()), image.sizeInBytes() / sizeof(Colour)};
}

// Empty if `box` is well out of view.
inline QPolygonF PolygonAround(const Rect& box, const Viewport& view) {
  QPolygonF outline;
  for (const Pixel& corner : view.OutlineOf(box)) outline << QPointF(corner.x, corner.y);
  return outline;
}

}  // namespace lifescope::viewer
