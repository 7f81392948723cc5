#pragma once

#include <QObject>
#include <functional>

#include "editing/pasting.h"
#include "viewer/canvas/canvas.h"

namespace lifescope::viewer {

// Carries a ghost of some cells under the pointer until it is dropped.
class PasteTool : public QObject, public Tool {
 public:
  // `finished` is called when there is nothing more to carry.
  PasteTool(Canvas& canvas, std::function<void()> finished);

  // `cells` must not be empty.
  void Carry(const Snapshot& cells);
  void Turn(Symmetry symmetry);
  void Advance(int generations);
  void Nudge(const Point& offset);
  // Leaves the ghost there, wherever the pointer goes, until the canvas is clicked.
  void Pin(const Placement& placement);
  bool pinned() const { return pinned_; }
  // Drops at the pointer, or in the middle of the view if the pointer is elsewhere.
  void Drop();
  void Abandon();
  // It stays from one paste to the next.
  void SetMode(PasteMode mode);
  PasteMode mode() const { return mode_; }

  // As it was read. It is empty if the pattern has needed its memory.
  Snapshot cells() const { return cells_.First(); }
  Placement placement() const;

  QCursor Cursor(const Pointer& /*pointer*/) const override { return Qt::CrossCursor; }
  void Press(const Pointer& pointer) override;
  bool TakeBackClick(const Pointer& /*pointer*/) override { return false; }
  void Paint(QPainter& painter, const Pointer* pointer) override;

 private:
  Point PointedCell() const;
  // From where the worker has put the ghost to where it is shown.
  Point GhostOffset() const;
  // Has the worker turn and advance the ghost.
  void Pose();
  void ShowCaption();
  void LookAhead();
  std::function<absl::StatusOr<Paste>(Universe&, const Snapshot&, Overhang, const std::stop_token&)>
  Editor() const;
  void Stamp();

  Canvas& canvas_;
  std::function<void()> finished_;
  PasteMode mode_ = PasteMode::kOr;
  // Its cell counts from the pointer's, unless the ghost is pinned.
  Placement placement_;
  bool pinned_ = false;
  uint64_t poses_asked_ = 0;
  std::optional<Placement> foreseen_;
  // The cells as they were read, and then the ghost about their middle, once the worker has made
  // it.
  EvictableSnapshots cells_{canvas_.document().evictor(), Expendable::kCarriedPaste};
};

// As in "Xor".
QString NameOf(PasteMode mode);

}  // namespace lifescope::viewer
