#include <QObject>

#include "viewer/qt_text.h"
#include "viewer/tools/tools.h"

namespace lifescope::viewer {
namespace {

// Shows the workspace's ghost and what it will do, and drops it on a click.
class PasteTool : public QObject, public Tool {
 public:
  explicit PasteTool(Canvas& canvas) : canvas_(canvas) {
    ghost_.SetPointer([&canvas]() -> std::optional<Point> {
      const std::optional<Pointer> pointer = canvas.pointer();
      return pointer ? std::optional(pointer->cell) : std::nullopt;
    });
    connect(&canvas, &Canvas::PointerMoved, this, &PasteTool::LookAhead);
    On(canvas.camera().moved, this, &PasteTool::LookAhead);
    On(ghost_.changed, this, [this] {
      foreseen_.reset();
      ghost_.carried() ? LookAhead() : canvas_.foresight().Clear();
      canvas_.overlays().caption = ghost_.carried() ? Caption() : "";
      canvas_.update();
    });
  }

  QCursor Cursor(const Pointer& /*pointer*/) const override { return Qt::CrossCursor; }

  void Press(const Pointer& pointer) override {
    ghost_.pinned() ? ghost_.Unpin()
                    : canvas_.workspace().Run("paste.drop", {{"copy", pointer.shift}});
  }

  bool TakeBackClick(const Pointer& /*pointer*/) override { return false; }

  void Paint(QPainter& painter, const Pointer* /*pointer*/) override {
    const std::optional<Snapshot> posed = ghost_.posed();
    if (!posed) return;
    if (const std::optional<Rect> bounds = posed->Bounds())
      canvas_.PaintBox(painter, Moved(*bounds, ghost_.offset()));
    canvas_.PaintGhost(painter, *posed, ghost_.offset());
  }

 private:
  QString Caption() const {
    QStringList state;
    if (ghost_.mode() != PasteMode::kOr) state << ToQt(NameOf(ghost_.mode())) + " mode";
    if (const int phase = ghost_.placement().phase; phase != 0)
      state << (phase > 0 ? "Advanced by " : "Rewound by ") + Short(std::abs(phase));
    state << (ghost_.pinned() ? "Click an outcome to use it, or here to move on."
                              : "Click drops.  > < X Y turn, Space advances, Ctrl+Enter tries "
                                "placements, Esc cancels.");
    return state.join(".  ");
  }

  void LookAhead() {
    const std::optional<Snapshot> posed = ghost_.posed();
    if (!posed || std::exchange(foreseen_, ghost_.placement()) == ghost_.placement()) return;
    canvas_.foresight().Ask(
        Moved(posed->Bounds().value_or(Rect()), ghost_.offset()),
        [paster = ghost_.MakePaster()](Universe& universe, const Snapshot& present,
                                       const std::stop_token& stop) -> absl::StatusOr<Scene> {
          ASSIGN_OR_RETURN(const Paste paste, paster(universe, present, Overhang::kRefuse, stop));
          return paste.scene;
        });
  }

  Canvas& canvas_;
  Ghost& ghost_ = canvas_.workspace().ghost;
  std::optional<Placement> foreseen_;
};

}  // namespace

std::unique_ptr<Tool> NewPasteTool(Canvas& canvas) { return std::make_unique<PasteTool>(canvas); }

}  // namespace lifescope::viewer
