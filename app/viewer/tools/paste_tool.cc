#include <QObject>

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
    const auto follow = [this] {
      ghost_.FollowPointer();
      if (!ghost_.fit()) LookAhead();
    };
    connect(&canvas, &Canvas::PointerMoved, this, follow);
    On(canvas.camera().moved, this, follow);
    On(ghost_.changed, this, [this] {
      foreseen_.reset();
      ghost_.carried() ? LookAhead() : canvas_.foresight().Clear();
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
    const std::optional<PartFit>& fit = ghost_.fit();
    if (!fit) return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    PaintPassage(painter, fit->input, /*is_output=*/false);
    for (const Passage& output : fit->outputs) PaintPassage(painter, output, /*is_output=*/true);
    painter.restore();
  }

 private:
  // A ship's lane is a line with arrowheads, and any other signal has a ring where it will be.
  void PaintPassage(QPainter& painter, const Passage& passage, bool is_output) const {
    const Viewport& view = canvas_.camera().view();
    const double ratio = canvas_.camera().pixel_ratio();
    const auto place_of = [&](const Point& cell) {
      const Pixel corner = view.PixelOf(passage.place.Corner() + cell);
      const Pixel end = view.PixelOf(passage.place.Corner() + cell +
                                     Point{passage.place.width, passage.place.height});
      return QPointF(corner.x + end.x, corner.y + end.y) / 2;
    };
    const QPointF start = place_of({});
    painter.setPen(
        QPen(QColor(canvas_.theme().cells().newborn), 1.6 * ratio, Qt::SolidLine, Qt::RoundCap));
    if (!passage.ship) return painter.drawEllipse(start, 3.5 * view.Scale(), 3.5 * view.Scale());
    if (!is_output) return;
    const QLineF unit = QLineF(start, place_of(passage.ship->motion.displacement)).unitVector();
    const QPointF ahead(unit.dx() * ratio, unit.dy() * ratio);
    const QPointF aside(-ahead.y(), ahead.x());
    const int length = view.width() + view.height();
    painter.drawLine(start, start + ahead * length);
    for (int along = 70; along < length; along += 110) {
      const QPointF tip = start + ahead * along;
      painter.drawPolyline(
          QPolygonF({tip - ahead * 8 + aside * 5, tip, tip - ahead * 8 - aside * 5}));
    }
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
