#include "viewer/canvas/canvas.h"

#include <QApplication>
#include <QMouseEvent>
#include <QNativeGestureEvent>
#include <QPainter>
#include <QWheelEvent>
#include <cmath>

#include "base/geometry.h"
#include "viewer/canvas/pointing.h"
#include "viewer/pixels.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// Qt counts a notch of the wheel as 120 units. Two notches double or halve the scale.
constexpr int kZoomPerWheelUnit = Viewport::kOctave / 240;

}  // namespace

Canvas::Canvas(Workspace& workspace, Foresight& foresight, const Finds& finds, const Theme& theme)
    : workspace_(workspace),
      foresight_(foresight),
      finds_(finds),
      theme_(theme),
      overlays_(document_, camera_, theme) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMinimumSize(240, 160);
  setAccessibleName("Grid of cells");
  const auto repaint = [this] { update(); };
  On(camera_.moved, this, repaint);
  On(camera_.mode_changed, this, repaint);
  On(split_.changed, this, [this] {
    MatchCameraToSize();
    update();
  });
  // A new pattern may bring the palette, and should still be in the middle.
  On(document_.opened, this, [this] { window_size_ = {}; });
  On(document_.selection_changed, this, repaint);
  On(foresight.changed, this, repaint);
  On(finds.changed, this, repaint);
  connect(&theme, &Theme::Changed, this, repaint);
  On(document_.frame_changed, this, &Canvas::RememberFrame);
  camera_.SetAnimator([this] {
    if (!animator_.isActive()) animator_.start(16);
  });
  connect(&animator_, &QTimer::timeout, this,
          [this] { camera_.animating() ? camera_.Animate() : animator_.stop(); });
}

void Canvas::SetTool(Tool* tool) {
  tool_ = tool;
  UpdateCursor();
  update();
}

void Canvas::ShowGrid(bool on) {
  grid_ = on;
  update();
}

void Canvas::ShowIcons(bool on) {
  icons_ = on;
  update();
}

void Canvas::ShowTrails(bool on) {
  trails_ = on;
  earlier_.Set({});
  update();
}

void Canvas::RememberFrame(const Frame& before) {
  const Frame& now = document_.frame();
  if (!trails_ || now.snapshot.rule().states() > 2 || before.version != now.version ||
      now.snapshot.generation() < before.snapshot.generation()) {
    earlier_.Set({});
  } else if (now.snapshot.generation() != before.snapshot.generation()) {
    std::vector<Snapshot> earlier = earlier_.Get();
    earlier.insert(earlier.begin(), before.snapshot);
    if (earlier.size() > Look::kTrailLength) earlier.pop_back();
    earlier_.Set(std::move(earlier));
  }
}

QRect Canvas::Pane(bool active) const {
  constexpr int kDivider = 3;
  if (!split_.is_on()) return active ? rect() : QRect();
  const int half = (width() - kDivider) / 2;
  return {active == split_.is_right_active() ? width() - half : 0, 0, half, height()};
}

bool Canvas::EnterPane(QPointF position) {
  if (pressed_tool_ != nullptr || panning_from_ ||
      !Pane(/*active=*/false).contains(position.toPoint()))
    return false;
  workspace_.Run("view.other_pane");
  return true;
}

Pixel Canvas::ToPixels(QPointF distance) const {
  return {distance.x() * devicePixelRatioF(), distance.y() * devicePixelRatioF()};
}

std::optional<Pointer> Canvas::pointer() const {
  if (!pointer_) return std::nullopt;
  // The rasteriser colours a pixel by the cell under its middle, so that is the cell being pointed
  // at.
  return PointerAt({std::floor(pointer_->x) + 0.5, std::floor(pointer_->y) + 0.5});
}

Pointer Canvas::Track(const QMouseEvent& event) {
  pointer_ = ToPixels(InPane(event.position()));
  Pointer tracked = pointer().value_or(Pointer());
  tracked.shift = event.modifiers().testFlag(Qt::ShiftModifier);
  return tracked;
}

void Canvas::UpdateCursor() {
  setCursor(panning_from_ ? Qt::ClosedHandCursor : tool_->Cursor(pointer().value_or(Pointer())));
}

void Canvas::MatchCameraToSize() {
  const double ratio = devicePixelRatioF();
  const QSize pixels(static_cast<int>(std::ceil(Pane(/*active=*/true).width() * ratio)),
                     static_cast<int>(std::ceil(height() * ratio)));
  // A panel or a bar that comes or goes leaves the cells where they are on the screen.
  const QPointF middle = mapTo(window(), QRectF(rect()).center());
  const QPointF drift = middle - std::exchange(middle_in_window_, middle);
  const bool stays_put =
      std::exchange(window_size_, isVisible() ? window()->size() : QSize()) == window()->size() &&
      !split_.is_on();
  if (image_.size() == pixels && camera_.pixel_ratio() == ratio) return;
  image_ = QImage(pixels, QImage::Format_RGB32);
  camera_.Resize(pixels.width(), pixels.height(), ratio, stays_put ? ToPixels(drift) : Pixel());
  if (split_.is_on()) split_.other_camera().Resize(pixels.width(), pixels.height(), ratio);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) { MatchCameraToSize(); }

void Canvas::PaintCells(QPainter& painter, const Snapshot& cells, const Viewport& view,
                        bool follows, std::span<const Snapshot> earlier) {
  const double ratio = devicePixelRatioF();
  // Every tenth grid line is heavier, except while following: those lines would slide past the ship
  // and distract from it.
  const Look::Grid lines = follows ? Look::Grid::kPlain : Look::Grid::kWithTenths;
  const Look look{grid_ ? lines : Look::Grid::kNone,
                  5.5 * ratio,
                  earlier,
                  std::round(2 * ratio),
                  theme_.adapts_brightness(),
                  icons_ ? Look().least_icon_scale : INFINITY};
  const absl::Status drawn = rasterizer_.Draw(cells, view, look, theme_.cells(), PixelsOf(image_));
  if (!drawn.ok())
    document_.advised("The picture is out of date. " + MessageOf(drawn).toStdString());
  painter.scale(1 / ratio, 1 / ratio);
  painter.drawImage(0, 0, image_);
}

void Canvas::PaintOtherPane(QPainter& painter) {
  const QRect pane = Pane(/*active=*/false);
  const Frame& frame = split_.other_frame();
  const Camera& camera = split_.other_camera();
  painter.fillRect(QRect(pane.width(), 0, width() - 2 * pane.width(), height()),
                   theme_.Colour("faint"));
  painter.save();
  painter.setClipRect(pane);
  painter.translate(pane.topLeft());
  painter.save();
  PaintCells(painter, frame.snapshot, camera.ViewOf(frame.tab),
             split_.shows_one_tab() && camera.motion(), {});
  painter.restore();
  painter.setRenderHint(QPainter::Antialiasing);
  if (split_.shows_one_tab()) {
    overlays_.PaintLabels(painter, camera);
  } else {
    overlays_.PaintLine(
        painter, {{}, pane.size()},
        TitleOf(frame.Present()) + ", generation " + Short(frame.snapshot.generation()));
  }
  painter.restore();
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
  MatchCameraToSize();  // A move to another screen changes the ratio with no resize.
  if (image_.isNull()) return;
  QPainter painter(this);
  if (split_.is_on()) PaintOtherPane(painter);
  const QRect area({}, Pane(/*active=*/true).size());
  painter.translate(Pane(/*active=*/true).topLeft());
  painter.setClipRect(area);
  painter.save();
  PaintCells(painter, document_.snapshot(), camera_.view(), camera_.motion().has_value(),
             earlier_.Get());
  PaintForesight(painter);
  PaintFinds(painter);
  if (const std::optional<Rect>& selection = document_.selection()) PaintBox(painter, *selection);
  const std::optional<Pointer> at = pointer();
  tool_->Paint(painter, at ? &*at : nullptr);
  painter.restore();
  overlays_.Paint(painter, area);
  if (split_.is_on()) painter.fillRect(0, 0, area.width(), 3, theme_.Colour("accent"));
}

void Canvas::PaintGhost(QPainter& painter, const Snapshot& cells, const Point& offset) {
  const Colours& colours = theme_.cells();
  layer_.Paint(painter, camera_.view(), cells, offset,
               QColor::fromRgba(colours.newborn & 0xD0FFFFFF), colours.backdrop);
}

void Canvas::PaintForesight(QPainter& painter) {
  QColor colour = theme_.Colour("future");
  colour.setAlpha(theme_.dark() ? 48 : 40);
  layer_.Paint(painter, camera_.view(), foresight_.path(), {}, colour, 0);
  colour.setAlpha(170);
  layer_.Paint(painter, camera_.view(), foresight_.ash(), {}, colour, 0);
}

void Canvas::PaintFinds(QPainter& painter) {
  // More frames than this would hide the cells.
  constexpr size_t kMostFrames = 400;
  const std::vector<Rect>& places = finds_.places();
  const QColor colour = theme_.Colour("future");
  const Viewport& view = camera_.view();
  layer_.Paint(painter, view, finds_.cells(), {}, colour, 0);
  std::vector<const Rect*> in_view;
  const Rect visible = view.VisibleCells();
  for (const Rect& place : places) {
    if (in_view.size() <= kMostFrames && Overlap(place, visible)) in_view.push_back(&place);
  }
  const double ratio = devicePixelRatioF();
  const auto frame = [&](const Rect& place, double thickness) {
    const QPolygonF outline = PolygonAround(place, view);
    const double margin = (3 + thickness) * ratio;
    painter.setPen(QPen(colour, thickness * ratio));
    if (!outline.isEmpty())
      painter.drawRoundedRect(outline.boundingRect().adjusted(-margin, -margin, margin, margin),
                              margin, margin);
  };
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  if (in_view.size() > kMostFrames) in_view.clear();
  for (const Rect* place : in_view) frame(*place, 1);
  if (const std::optional<size_t> current = finds_.current()) frame(places[*current], 3);
  painter.restore();
}

void Canvas::PaintBox(QPainter& painter, const Rect& box) const {
  const QPolygonF outline = PolygonAround(box, camera_.view());
  if (outline.isEmpty()) return;
  QColor colour = theme_.cells().cell;
  painter.save();
  painter.setPen(QPen(colour, std::round(devicePixelRatioF())));
  colour.setAlpha(30);
  painter.setBrush(colour);
  // However far out the view is, the box stays large enough to see.
  const QRectF area = outline.boundingRect();
  if (!camera_.view().lattice().is_square() && area.width() > 2) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawPolygon(outline);
  } else {
    painter.drawRect(QRectF(area.topLeft(), area.size().expandedTo({2, 2})).toRect());
  }
  painter.restore();
}

void Canvas::EndDrags(Qt::MouseButtons held) {
  if (!(held & ~Qt::LeftButton)) panning_from_.reset();
  if (held != Qt::RightButton) right_press_.reset();
  if (!held.testFlag(Qt::LeftButton) && pressed_tool_ != nullptr)
    std::exchange(pressed_tool_, nullptr)->Release();
  UpdateCursor();
  update();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  // A button cannot be pressed twice, so if it seems to be down already, its release was lost.
  EndDrags(event->buttons() & ~event->button());
  // A click that chooses a pane does nothing else, but a drag may go on to pan it.
  press_changed_pane_ = EnterPane(event->position());
  if (press_changed_pane_ && (event->button() == Qt::LeftButton || !split_.shows_one_tab())) return;
  const Pointer at = Track(*event);
  if (event->button() != Qt::LeftButton) {
    panning_from_ = at.pixel;
    if (event->buttons() == Qt::RightButton) right_press_ = event->position();
  } else if (const std::optional<Point> cell = overlays_.CellOnMap(InPane(event->position()))) {
    camera_.CentreOn(*cell);
  } else {
    pressed_pattern_.Set({document_.snapshot()});
    pressed_cell_ = at.cell;
    pressed_tool_ = tool_;
    pressed_tool_->Press(at);
  }
  UpdateCursor();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  const Pointer at = Track(*event);
  if (std::exchange(press_changed_pane_, false)) return;
  const bool picks =
      event->button() == Qt::LeftButton && !overlays_.CellOnMap(InPane(event->position()));
  if (picks && tool_->TakeBackClick(at)) {
    const std::vector<Snapshot> pressed = pressed_pattern_.Get();
    pressed_pattern_.Set({});
    Q_EMIT ObjectPicked(pressed.empty() ? document_.snapshot() : pressed.front(), pressed_cell_);
  } else {
    mousePressEvent(event);
  }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  EndDrags(event->buttons());
  if (workspace_.ghost.carried() && split_.shows_one_tab()) EnterPane(event->position());
  if (event->buttons() == Qt::NoButton &&
      Pane(/*active=*/false).contains(event->position().toPoint())) {
    setCursor(Qt::ArrowCursor);
    return leaveEvent(nullptr);
  }
  const Pointer at = Track(*event);
  // A hand that clicks is never quite still.
  if (right_press_ && (event->position() - *right_press_).manhattanLength() > 3)
    right_press_.reset();
  if (panning_from_ && !right_press_) {
    const Pixel from = std::exchange(*panning_from_, at.pixel);
    camera_.Pan({at.pixel.x - from.x, at.pixel.y - from.y});
  } else if (pressed_tool_ != nullptr) {
    pressed_tool_->Drag(at);
  }
  UpdateCursor();
  Q_EMIT PointerMoved();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  const Pointer at = Track(*event);
  const bool clicked = event->button() == Qt::RightButton && right_press_ &&
                       (event->position() - *right_press_).manhattanLength() <= 3;
  EndDrags(event->buttons() & ~event->button());
  if (clicked) Q_EMIT MenuRequested(event->globalPosition().toPoint(), at.cell);
}

void Canvas::leaveEvent(QEvent* /*event*/) {
  // What is chosen from a menu applies to where it was opened.
  if (QApplication::activePopupWidget() != nullptr) return;
  pointer_.reset();
  update();
  Q_EMIT PointerMoved();
}

void Canvas::wheelEvent(QWheelEvent* event) {
  if (EnterPane(event->position()) && !split_.shows_one_tab()) return;
  // A touchpad pans. A wheel zooms, and so does a touchpad with Ctrl.
  const std::optional<QPointF> touchpad = TouchpadScroll(*event);
  if (touchpad && !event->modifiers().testFlag(Qt::ControlModifier)) {
    camera_.Pan(ToPixels(*touchpad));
  } else {
    camera_.Zoom(event->angleDelta().y() * kZoomPerWheelUnit, ToPixels(InPane(event->position())),
                 !touchpad);
  }
}

bool Canvas::event(QEvent* event) {
  if (LosesMouseGrab(*event) && (pressed_tool_ != nullptr || panning_from_)) EndDrags({});
  if (event->type() != QEvent::NativeGesture) return QWidget::event(event);
  const auto& gesture = static_cast<QNativeGestureEvent&>(*event);
  if (const double factor = pinch_.Track(gesture); factor != 1) {
    camera_.Zoom(static_cast<int>(std::lround(std::log2(factor) * Viewport::kOctave)),
                 ToPixels(InPane(gesture.position())), false);
  }
  return true;
}

}  // namespace lifescope::viewer
