#include <QTimer>

#include "viewer/dialogs/dialogs.h"
#include "viewer/tools/tools.h"

namespace lifescope::viewer {
namespace {

// A click adds a label, or edits the one that is there. A drag moves it.
class LabelTool : public Tool {
 public:
  explicit LabelTool(WindowParts& parts) : parts_(parts) {}

  QCursor Cursor(const Pointer& pointer) const override {
    return parts_.canvas.overlays().LabelAt(pointer.pixel) ? Qt::SizeAllCursor : Qt::IBeamCursor;
  }

  void Press(const Pointer& pointer) override {
    start_ = pointer;
    gesture_ = 0;
    number_ = parts_.canvas.overlays().LabelAt(pointer.pixel);
    if (number_) grip_ = parts_.document.script().labels[*number_].cell - pointer.cell;
  }

  void Drag(const Pointer& pointer) override {
    if (!number_ || (gesture_ == 0 && std::hypot(pointer.pixel.x - start_.pixel.x,
                                                 pointer.pixel.y - start_.pixel.y) < 4))
      return;
    if (gesture_ == 0) gesture_ = parts_.document.NewGesture();
    const Point cell = pointer.cell + grip_;
    parts_.workspace.Run(
        "label.move",
        {{"number", *number_}, {"x", cell.x}, {"y", cell.y}, {"gesture", BigInt(gesture_)}});
  }

  void Release() override {
    if (gesture_ != 0) return;
    // Not in the middle of a mouse event.
    QTimer::singleShot(0, &parts_.canvas, [&parts = parts_, number = number_, cell = start_.cell] {
      EditLabel(parts, number, cell);
    });
  }

 private:
  WindowParts& parts_;
  Pointer start_{};
  std::optional<int> number_;
  Point grip_;
  uint64_t gesture_ = 0;
};

}  // namespace

std::unique_ptr<Tool> NewLabelTool(WindowParts& parts) {
  return std::make_unique<LabelTool>(parts);
}

}  // namespace lifescope::viewer
