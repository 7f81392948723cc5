#include "viewer/canvas/pointing.h"

#include <QGuiApplication>
#include <algorithm>

namespace lifescope::viewer {
namespace {

bool IsFromTouchpad(const QWheelEvent& event) {
  if (event.phase() != Qt::NoScrollPhase) return true;
  // Under Wayland fingers always come with a phase, and the device may stand for the mouse as well.
  if (QGuiApplication::platformName().startsWith("wayland") || event.device() == nullptr)
    return false;
  // An X server too old to report gestures lists a touchpad as a mouse, and only its name tells.
  const QString name = event.device()->name().toLower();
  return event.deviceType() == QInputDevice::DeviceType::TouchPad || name.contains("touchpad") ||
         name.contains("trackpad");
}

}  // namespace

std::optional<QPointF> TouchpadScroll(const QWheelEvent& event) {
  if (!IsFromTouchpad(event)) return std::nullopt;
  if (!event.pixelDelta().isNull()) return event.pixelDelta();
  // Under X11, Qt gives no pixels for a driver that scrolls in coarse units, as libinput's may.
  // There is then only the angle, of which 120 stands for one notch of a wheel.
  constexpr double kPixelsPerNotch = 60;
  return QPointF(event.angleDelta()) * kPixelsPerNotch / 120;
}

double PinchTracker::Track(const QNativeGestureEvent& event) {
  if (event.gestureType() == Qt::BeginNativeGesture) spread_ = 1;
  if (event.gestureType() != Qt::ZoomNativeGesture) return 1;
  // Under X11 and Wayland the value is the difference between the whole spread now and at the last
  // event. On macOS it is that difference as a share of the last spread.
  constexpr double kLeastSpread = 0.01;
  const double before = spread_;
  const bool relative = QGuiApplication::platformName() == "cocoa";
  spread_ = std::max(before + event.value() * (relative ? before : 1), kLeastSpread);
  return spread_ / before;
}

}  // namespace lifescope::viewer
