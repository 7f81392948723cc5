#include "viewer/canvas/overlays.h"

#include <cmath>

#include "base/geometry.h"
#include "viewer/pixels.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

constexpr int kInset = 12;

QString TextOf(const ViewScript::Label& label) {
  return Displayable(label.text, 200).replace("\\n", "\n");
}

// Empty if the label is not shown.
QRectF PlateOf(const ViewScript::Label& label, const Camera& camera) {
  // From much further away than they were meant for, labels would hide what they name.
  constexpr int kFurthest = 3 * Viewport::kOctave;
  if (camera.LogicalZoom() < label.zoom - kFurthest ||
      !camera.view().ShowsPartOf(CellRect(label.cell)))
    return {};
  const Pixel middle = camera.view().MiddleOf(label.cell);
  QRectF plate({}, QFontMetrics(QFont()).size(0, TextOf(label)) + QSize(kInset, kInset / 2));
  plate.moveCenter(QPointF(middle.x, middle.y) / camera.pixel_ratio());
  return plate;
}

}  // namespace

QString Overlays::Caption() const {
  const std::optional<Rect> bounds = document_.snapshot().Bounds();
  if (!bounds)
    return document_.snapshot().generation() == 0
               ? ""
               : "No cell is alive.  Ctrl+R goes back to the start.";
  if (camera_.view().ShowsPartOf(*bounds)) return {};
  return camera_.motion() ? "The pattern is out of view.  F finds it."
                          : "The pattern is out of view.  F finds it, V follows it.";
}

void Overlays::Paint(QPainter& painter, const QRect& area) {
  painter.setRenderHint(QPainter::Antialiasing);
  map_area_ = {};
  const std::optional<Rect> bounds = document_.snapshot().Bounds();
  const Rect visible = camera_.view().VisibleCells();
  PaintLabels(painter, camera_);
  if (const QString line = Caption(); !line.isEmpty()) PaintLine(painter, area, line);
  if (!bounds) return;
  if (shows_scale_bar) PaintScaleBar(painter, area);
  if (shows_map && area.width() > 420 &&
      (bounds->width > visible.width || bounds->height > visible.height)) {
    PaintMap(painter, area, *bounds);
  }
}

void Overlays::PaintPlate(QPainter& painter, const QRectF& plate) const {
  QColor fill = theme_.Colour("window");
  fill.setAlpha(235);
  painter.setPen(theme_.Colour("line"));
  painter.setBrush(fill);
  painter.drawRoundedRect(plate.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
  painter.setPen(theme_.Colour("quiet"));
}

void Overlays::PaintLine(QPainter& painter, const QRect& area, const QString& text) const {
  constexpr int kFlags = Qt::AlignCenter | Qt::TextWordWrap;
  const QSize size =
      painter.fontMetrics().boundingRect(0, 0, area.width() - 4 * kInset, 0, kFlags, text).size();
  const QRect words({(area.width() - size.width()) / 2, covered + 3 * kInset / 2}, size);
  PaintPlate(painter, words.adjusted(-kInset, -kInset / 2, kInset, kInset / 2));
  painter.setPen(theme_.Colour("text"));
  painter.drawText(words.adjusted(-1, 0, 1, 0), kFlags, text);
}

void Overlays::PaintLabels(QPainter& painter, const Camera& camera) const {
  for (const ViewScript::Label& label : document_.script().labels) {
    const QRectF plate = PlateOf(label, camera);
    if (plate.isEmpty()) continue;
    PaintPlate(painter, plate.toRect());
    painter.setPen(theme_.Colour("text"));
    painter.drawText(plate, Qt::AlignCenter, TextOf(label));
  }
}

std::optional<int> Overlays::LabelAt(Pixel pixel) const {
  const std::vector<ViewScript::Label>& labels = document_.script().labels;
  for (int number = static_cast<int>(labels.size()) - 1; number >= 0; --number) {
    if (PlateOf(labels[number], camera_)
            .contains(QPointF(pixel.x, pixel.y) / camera_.pixel_ratio()))
      return number;
  }
  return std::nullopt;
}

void Overlays::PaintScaleBar(QPainter& painter, const QRect& area) const {
  // The longest of 1, 2 or 5 times a power of ten that fits in this many pixels.
  constexpr double kLongest = 130;
  const double stretch = camera_.view().lattice().cell_width();
  const double log_pixels_per_cell = camera_.view().zoom() * std::log10(2) / Viewport::kOctave +
                                     std::log10(stretch / camera_.pixel_ratio());
  const double log_cells = std::max(std::log10(kLongest) - log_pixels_per_cell, 0.0);
  const double exponent = std::floor(log_cells);
  const double mantissa = std::pow(10, log_cells - exponent);
  const int digit = mantissa >= 5 ? 5 : 1 + int{mantissa >= 2};
  const double length = digit * std::pow(10, exponent + log_pixels_per_cell);
  const BigInt cells = BigInt::Power(10, static_cast<unsigned>(exponent)) * digit;
  const QString text = ToQt(ShortForm(cells, 7)) + (cells == 1 ? " cell" : " cells");

  const int height = painter.fontMetrics().height() + 8;
  const QRectF plate(kInset, area.height() - kInset - height,
                     length + painter.fontMetrics().horizontalAdvance(text) + 30, height);
  PaintPlate(painter, plate);
  const QPointF start(plate.left() + 10.5, std::floor(plate.center().y()) + 3.5);
  const QPointF end = start + QPointF(std::round(length), 0);
  painter.drawPolyline(QPolygonF({start - QPointF(0, 6), start, end, end - QPointF(0, 6)}));
  painter.drawText(plate.adjusted(0, 0, -10, 0), Qt::AlignRight | Qt::AlignVCenter, text);
}

void Overlays::PaintMap(QPainter& painter, const QRect& area, const Rect& bounds) {
  const QSize size(168, 126);
  const double ratio = camera_.pixel_ratio();
  map_area_ = {area.bottomRight() - QPoint(size.width() + kInset, size.height() + kInset), size};
  QImage image(size * ratio, QImage::Format_ARGB32_Premultiplied);
  map_view_.Resize(image.width(), image.height());
  map_view_.SetLattice(camera_.view().lattice());
  map_view_.Fit(bounds, 3 * Viewport::kOctave);
  Colours colours = theme_.cells();
  colours.background = 0;
  rasterizer_
      .Draw(document_.snapshot(), map_view_,
            {.edge_thickness = 0, .adapts_brightness = theme_.adapts_brightness()}, colours,
            PixelsOf(image))
      .IgnoreError();
  PaintPlate(painter, map_area_);
  painter.drawImage(map_area_, image);

  const Viewport& view = camera_.view();
  const auto on_map = [&](Pixel in_view) {
    const Pixel pixel = map_view_.MiddleOf(view.CellAt(in_view));
    return QPointF(pixel.x, pixel.y) / ratio + map_area_.topLeft();
  };
  const QRectF window(on_map({0, 0}), on_map({2 * view.middle().x, 2 * view.middle().y}));
  painter.setPen(QPen(theme_.Colour("text"), 1.2));
  painter.setBrush(Qt::NoBrush);
  if (const QRectF marker = window.adjusted(-2, -2, 2, 2) & map_area_.adjusted(2, 2, -2, -2);
      !marker.isEmpty()) {
    painter.drawRect(marker);
  }
}

std::optional<Point> Overlays::CellOnMap(QPointF position) const {
  if (!map_area_.contains(position.toPoint())) return std::nullopt;
  const QPointF inside = (position - map_area_.topLeft()) * camera_.pixel_ratio();
  return map_view_.CellAt({inside.x(), inside.y()});
}

}  // namespace lifescope::viewer
