#pragma once

#include <QImage>
#include <QTimer>
#include <QWidget>
#include <optional>
#include <vector>

#include "lifescope/rasterizer.h"
#include "viewer/canvas/layer.h"
#include "viewer/canvas/overlays.h"
#include "viewer/canvas/pointing.h"
#include "viewer/canvas/tool.h"
#include "viewer/model/finds.h"
#include "viewer/model/foresight.h"
#include "viewer/model/window_thread.h"
#include "viewer/theme.h"
#include "workspace/workspace.h"

namespace lifescope::viewer {

// Draws the newest frame, pans and zooms, and passes the left button to a tool. It needs no OpenGL.
// In a split window it draws both panes, and its pixels are those of the active one.
class Canvas : public QWidget {
  Q_OBJECT

 public:
  Canvas(Workspace& workspace, Foresight& foresight, const Finds& finds, const Theme& theme);

  Workspace& workspace() const { return workspace_; }
  Document& document() const { return document_; }
  Camera& camera() const { return camera_; }
  Foresight& foresight() const { return foresight_; }
  const Theme& theme() const { return theme_; }
  Overlays& overlays() { return overlays_; }

  void SetTool(Tool* tool);
  Tool* tool() const { return tool_; }
  void ShowGrid(bool on);
  bool shows_grid() const { return grid_; }
  void ShowIcons(bool on);
  bool shows_icons() const { return icons_; }
  void ShowTrails(bool on);

  // The pointer, if it is over the canvas.
  std::optional<Pointer> pointer() const;
  Pointer PointerAt(Pixel pixel, bool shift = false) const {
    return {pixel, camera_.view().CellAt(pixel), shift};
  }

  // For tools. `cells` are drawn translucent, `offset` away from where they are.
  void PaintGhost(QPainter& painter, const Snapshot& cells, const Point& offset);
  void PaintBox(QPainter& painter, const Rect& box) const;

 Q_SIGNALS:
  void PointerMoved();
  void ObjectPicked(const lifescope::Snapshot& pattern, const lifescope::Point& cell);
  // By a right click with no drag.
  void MenuRequested(QPoint on_screen, const lifescope::Point& cell);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  QRect Pane(bool active) const;
  // Makes the pane at `position` the active one. Returns whether it was not.
  bool EnterPane(QPointF position);
  QPointF InPane(QPointF position) const { return position - Pane(/*active=*/true).topLeft(); }
  Pixel ToPixels(QPointF distance) const;
  // This leaves the painter working in the view's pixels.
  void PaintCells(QPainter& painter, const Snapshot& cells, const Viewport& view, bool follows,
                  std::span<const Snapshot> earlier);
  void PaintOtherPane(QPainter& painter);
  Pointer Track(const QMouseEvent& event);
  // Ends the drags of all buttons but those in `held`, as if they had been released.
  void EndDrags(Qt::MouseButtons held);
  void MatchCameraToSize();
  void RememberFrame(const Frame& before);
  void UpdateCursor();
  void PaintForesight(QPainter& painter);
  void PaintFinds(QPainter& painter);

  Workspace& workspace_;
  Document& document_ = workspace_.document;
  Camera& camera_ = workspace_.camera;
  Split& split_ = workspace_.split;
  QTimer animator_;
  Foresight& foresight_;
  const Finds& finds_;
  const Theme& theme_;
  Overlays overlays_;
  Rasterizer rasterizer_;
  Layer layer_;
  QImage image_;
  bool grid_ = true;
  bool icons_ = true;
  bool trails_ = false;
  // As the canvas last lay in the window.
  QSize window_size_;
  QPointF middle_in_window_;
  EvictableSnapshots earlier_{document_.evictor(), Expendable::kCaches};  // Newest first.

  Tool* tool_ = nullptr;
  Tool* pressed_tool_ = nullptr;  // While the left button is down.
  std::optional<Pixel> pointer_;
  std::optional<Pixel> panning_from_;
  std::optional<QPointF> right_press_;  // Until it turns out to be a drag.
  PinchTracker pinch_;
  // The pattern and the cell under the last press. A double click picks from these, because by its
  // second press a ship in a running pattern has moved away.
  EvictableSnapshots pressed_pattern_{document_.evictor(), Expendable::kCaches};
  Point pressed_cell_;
  bool press_changed_pane_ = false;
};

}  // namespace lifescope::viewer
