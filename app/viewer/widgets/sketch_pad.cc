#include "viewer/widgets/sketch_pad.h"

#include <QMouseEvent>
#include <QPainter>

#include "base/numbers.h"
#include "editing/editing.h"

namespace lifescope::viewer {
namespace {

constexpr int kLargestPitch = 19;

}  // namespace

SketchPad::SketchPad(const Theme& theme) : theme_(theme) {
  setObjectName("sketch");
  setAccessibleName("Cells that are on, off or free");
  setCursor(Qt::CrossCursor);
  setMinimumHeight(kHeight / 4);
  connect(&theme, &Theme::Changed, this, [this] { update(); });
}

void SketchPad::Show(const Snapshot& pattern, const Rect& region, const Rect& box, Paint blank) {
  box_ = box;
  const bool fits = std::max(box.width, box.height) <= kWidest && region.width > 0;
  size_ = fits ? QSize(Narrow<int>(box.width), Narrow<int>(box.height)) : QSize(0, 0);
  Layer given;
  for (int i = 0; i < size_.width() * size_.height(); ++i) {
    const Point cell = box.Corner() + Point{i % size_.width(), i / size_.width()};
    if (region.Contains(cell) && pattern.StateAt(cell) % 2 == 1)
      given[{cell.x, cell.y}] = Paint::kOn;
  }
  given_ = std::move(given);
  blank_ = blank;
  update();
}

std::vector<Point> SketchPad::Painted(Paint paint) const {
  std::vector<Point> cells;
  if (!ShowsPaint()) return cells;
  for (const auto& [place, own] : painted_) {
    const Point cell{place.first, place.second};
    if (own == paint && box_.Contains(cell)) cells.push_back(cell);
  }
  return cells;
}

int SketchPad::Pitch() const {
  return std::clamp(std::min((width() - 1) / size_.width(), (height() - 1) / size_.height()), 1,
                    kLargestPitch);
}

QRect SketchPad::AreaOf(const Point& cell) const {
  const int pitch = Pitch();
  const QSize spare = size() - size_ * pitch;
  return {spare.width() / 2 + Narrow<int>(cell.x - box_.x) * pitch,
          spare.height() / 2 + Narrow<int>(cell.y - box_.y) * pitch, pitch, pitch};
}

void SketchPad::paintEvent(QPaintEvent* /*event*/) {
  if (!IsUsable()) return;
  QPainter painter(this);
  Layer layer = ShowsPaint() ? painted_ : Layer();
  layer.insert(given_.begin(), given_.end());
  const int line = Pitch() > 3 ? 1 : 0;
  painter.fillRect(QRect(AreaOf(box_.Corner()).topLeft(), size_ * Pitch() + QSize(1, 1)),
                   theme_.Colour("edge"));
  for (int i = 0; i < size_.width() * size_.height(); ++i) {
    const Point cell = box_.Corner() + Point{i % size_.width(), i / size_.width()};
    const QRect face = AreaOf(cell).adjusted(line, line, 0, 0);
    const Paint paint = layer.try_emplace({cell.x, cell.y}, blank_).first->second;
    painter.fillRect(face,
                     QColor(paint == Paint::kOn ? theme_.cells().cell : theme_.cells().background));
    if (paint != Paint::kFree) continue;
    painter.fillRect(face, theme_.Colour("chosen"));
    const int inset = (face.width() - 1) / 2 - int{face.width() > 8};
    painter.fillRect(face.adjusted(inset, inset, -inset, -inset), theme_.Colour("faint"));
  }
}

void SketchPad::mouseMoveEvent(QMouseEvent* event) {
  if (!IsUsable()) return;
  const QPointF offset = (event->position() - AreaOf(box_.Corner()).topLeft()) / Pitch();
  const Point cell = box_.Corner() + Point{qFloor(offset.x()), qFloor(offset.y())};
  const Point from = std::exchange(last_cell_, cell);
  if (!ShowsPaint()) painted_.clear();
  painted_over_ = {given_, blank_};
  for (const Point& one : LineBetween(event->type() == QEvent::MouseMove ? from : cell, cell, {})) {
    if (event->buttons().testFlag(Qt::LeftButton) && box_.Contains(one))
      painted_[{one.x, one.y}] = brush_;
    if (event->buttons().testFlag(Qt::RightButton)) painted_.erase({one.x, one.y});
  }
  update();
}

}  // namespace lifescope::viewer
