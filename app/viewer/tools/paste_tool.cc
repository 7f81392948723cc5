#include "viewer/tools/paste_tool.h"

#include <array>

#include "base/geometry.h"
#include "editing/editing.h"

namespace lifescope::viewer {

QString NameOf(PasteMode mode) {
  return std::array{"Or", "Xor", "Copy", "And"}[static_cast<size_t>(mode)];
}

PasteTool::PasteTool(Canvas& canvas, std::function<void()> finished)
    : canvas_(canvas), finished_(std::move(finished)) {
  connect(&canvas, &Canvas::PointerMoved, this, &PasteTool::LookAhead);
  connect(&canvas.camera(), &Camera::Moved, this, &PasteTool::LookAhead);
  // Another tab may have another rule.
  connect(&canvas.document(), &Document::Switched, this, [this] {
    pinned_ = false;
    placement_.cell = {};
    Pose();
  });
}

Point PasteTool::PointedCell() const {
  return canvas_.pointer().value_or(canvas_.PointerAt(canvas_.camera().view().middle())).cell;
}

Placement PasteTool::placement() const {
  Placement placed = placement_;
  if (!pinned_) placed.cell = placed.cell + PointedCell();
  return placed;
}

Point PasteTool::GhostOffset() const {
  return placement().cell - MiddleCell(cells().Bounds().value_or(Rect()));
}

void PasteTool::Carry(const Snapshot& cells) {
  cells_.Set({cells});
  placement_ = {};
  pinned_ = false;
  foreseen_.reset();
  Pose();
}

void PasteTool::Turn(Symmetry symmetry) {
  placement_.symmetry = Compose(placement_.symmetry, symmetry);
  Pose();
}

void PasteTool::Advance(int generations) {
  // Under a strobing rule, only every other generation can be pasted as it is.
  placement_.phase += generations * (canvas_.document().snapshot().rule().Strobes() ? 2 : 1);
  Pose();
}

void PasteTool::Nudge(const Point& offset) {
  placement_.cell = placement_.cell + offset;
  LookAhead();
  canvas_.update();
}

void PasteTool::Pin(const Placement& placement) {
  placement_ = placement;
  pinned_ = true;
  Pose();
}

void PasteTool::SetMode(PasteMode mode) {
  mode_ = mode;
  foreseen_.reset();
  Pose();
}

void PasteTool::Pose() {
  const Snapshot read = cells();
  if (read.IsEmpty()) return;
  ShowCaption();
  // Where they are, the cells need no second copy of themselves.
  const Placement pose{placement_.symmetry, placement_.phase,
                       MiddleCell(read.Bounds().value_or(Rect()))};
  const auto work =
      [read, pose](const Runner::JobContext& job) -> absl::StatusOr<std::optional<Snapshot>> {
    absl::StatusOr<Snapshot> ghost;
    const absl::Status status = job.explorer.WithRoom([&] {
      ghost = ReadyToDraw(
          PlacedIn(job.explorer.universe(), job.explorer.present(), read, pose, job.stop));
      return ghost.status();
    });
    if (absl::IsFailedPrecondition(status)) return std::nullopt;
    RETURN_IF_ERROR(status);
    return *ghost;
  };
  canvas_.document().Compute(
      "Placing", work, [this, read, number = ++poses_asked_](const std::optional<Snapshot>& ghost) {
        if (!cells().HasSameCells(read)) return;
        if (ghost) {
          cells_.Set({read, *ghost});
        } else if (number == poses_asked_) {
          Q_EMIT canvas_.Advised(
              "This is where the ghost begins. Only an oscillator or a spaceship goes back "
              "further.");
          placement_.phase = 0;
          Pose();
        }
        LookAhead();
        canvas_.update();
      });
}

void PasteTool::ShowCaption() {
  QStringList state;
  if (mode_ != PasteMode::kOr && !pinned_) state << NameOf(mode_) + " mode";
  if (placement_.phase != 0)
    state << QString("%1 %2")
                 .arg(placement_.phase > 0 ? "Advanced by" : "Rewound by")
                 .arg(std::abs(placement_.phase));
  state << (pinned_ ? "Click an outcome to use it, or here to move on."
                    : "Click drops.  > < X Y turn, Space advances, Ctrl+Enter tries placements, "
                      "Esc cancels.");
  canvas_.overlays().SetCaption(state.join(".  "));
}

// A pinned ghost shows a placement, and those are all tried in Or mode.
std::function<absl::StatusOr<Paste>(Universe&, const Snapshot&, Overhang, const std::stop_token&)>
PasteTool::Editor() const {
  return [read = cells(), where = placement(), mode = pinned_ ? PasteMode::kOr : mode_](
             Universe& universe, const Snapshot& present, Overhang overhang,
             const std::stop_token& stop) -> absl::StatusOr<Paste> {
    ASSIGN_OR_RETURN(const Snapshot ghost, PlacedIn(universe, present, read, where, stop));
    return PasteCells(universe, present, ghost, mode, stop, overhang);
  };
}

void PasteTool::LookAhead() {
  const std::vector<Snapshot> carried = cells_.Get();
  if (carried.size() < 2 || std::exchange(foreseen_, placement()) == placement()) return;
  canvas_.foresight().Ask(
      Moved(carried[1].Bounds().value_or(Rect()), GhostOffset()),
      [editor = Editor()](Universe& universe, const Snapshot& present,
                          const std::stop_token& stop) -> absl::StatusOr<Scene> {
        ASSIGN_OR_RETURN(const Paste paste, editor(universe, present, Overhang::kRefuse, stop));
        return paste.scene;
      });
}

void PasteTool::Stamp() {
  if (cells().IsEmpty()) return;
  canvas_.document().EditAndFit(
      {"Paste"},
      [editor = Editor()](Universe& universe, const Snapshot& present, Overhang overhang,
                          const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        ASSIGN_OR_RETURN(const Paste paste, editor(universe, present, overhang, stop));
        return Fitted{paste.scene.together, paste.loss};
      });
}

void PasteTool::Drop() {
  Stamp();
  Abandon();
}

void PasteTool::Abandon() {
  cells_.Set({});
  canvas_.foresight().Clear();
  finished_();
}

void PasteTool::Press(const Pointer& pointer) {
  if (std::exchange(pinned_, false)) {
    placement_.cell = {};
    return Pose();
  }
  pointer.shift ? Stamp() : Drop();
}

void PasteTool::Paint(QPainter& painter, const Pointer* /*pointer*/) {
  const std::vector<Snapshot> carried = cells_.Get();
  if (carried.size() < 2) return;
  const Point offset = GhostOffset();
  if (const std::optional<Rect> bounds = carried[1].Bounds())
    canvas_.PaintBox(painter, Moved(*bounds, offset));
  canvas_.PaintGhost(painter, carried[1], offset);
}

}  // namespace lifescope::viewer
