#include "viewer/tools/paste_tool.h"

#include "viewer/qt_text.h"

namespace lifescope::viewer {

PasteTool::PasteTool(Canvas& canvas) : canvas_(canvas) {
  ghost_.SetPointer([&canvas]() -> std::optional<Point> {
    const std::optional<Pointer> pointer = canvas.pointer();
    return pointer ? std::optional(pointer->cell) : std::nullopt;
  });
  connect(&canvas, &Canvas::PointerMoved, this, &PasteTool::LookAhead);
  On(canvas.camera().moved, this, &PasteTool::LookAhead);
  On(ghost_.changed, this, [this] {
    foreseen_.reset();
    ghost_.carried() ? LookAhead() : canvas_.foresight().Clear();
    canvas_.overlays().SetCaption(ghost_.carried() ? Caption() : "");
    canvas_.update();
  });
}

QString PasteTool::Caption() const {
  QStringList state;
  if (ghost_.mode() != PasteMode::kOr) state << ToQt(NameOf(ghost_.mode())) + " mode";
  if (const int phase = ghost_.placement().phase; phase != 0)
    state << (phase > 0 ? "Advanced by " : "Rewound by ") + Short(std::abs(phase));
  state << (ghost_.pinned() ? "Click an outcome to use it, or here to move on."
                            : "Click drops.  > < X Y turn, Space advances, Ctrl+Enter tries "
                              "placements, Esc cancels.");
  return state.join(".  ");
}

void PasteTool::LookAhead() {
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

void PasteTool::Press(const Pointer& pointer) {
  ghost_.pinned() ? ghost_.Unpin()
                  : canvas_.workspace().Run("paste.drop", {{"copy", pointer.shift}});
}

void PasteTool::Paint(QPainter& painter, const Pointer* /*pointer*/) {
  const std::optional<Snapshot> posed = ghost_.posed();
  if (!posed) return;
  if (const std::optional<Rect> bounds = posed->Bounds())
    canvas_.PaintBox(painter, Moved(*bounds, ghost_.offset()));
  canvas_.PaintGhost(painter, *posed, ghost_.offset());
}

}  // namespace lifescope::viewer
