#pragma once

// Qt reports touchpads and the mouse differently on each platform. This is where the differences
// end.

#include <QFocusEvent>
#include <QNativeGestureEvent>
#include <QWheelEvent>
#include <optional>

namespace lifescope::viewer {

// How far two fingers have moved, in logical pixels. Empty if the event came from a mouse wheel.
std::optional<QPointF> TouchpadScroll(const QWheelEvent& event);

// Follows a pinch from one event to the next.
class PinchTracker {
 public:
  // The factor by which the fingers have spread since the last event. It is 1 for other gestures.
  double Track(const QNativeGestureEvent& event);

 private:
  double spread_ = 1;  // Since the pinch began.
};

// Whether `event` tells a widget that something else has taken the mouse: a dialog, a menu or
// another window. The release of a button that is down now may then never reach the widget.
inline bool LosesMouseGrab(const QEvent& event) {
  if (event.type() == QEvent::FocusOut) {
    const Qt::FocusReason reason = static_cast<const QFocusEvent&>(event).reason();
    return reason == Qt::PopupFocusReason || reason == Qt::MenuBarFocusReason;
  }
  return event.type() == QEvent::WindowBlocked || event.type() == QEvent::WindowDeactivate ||
         event.type() == QEvent::Hide;
}

}  // namespace lifescope::viewer
