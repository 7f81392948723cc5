#include <QCheckBox>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/canvas/pointing.h"
#include "viewer/panels/docks.h"

namespace lifescope::viewer {
namespace {

// Maps a range of big integers to 0..1 and back.
struct GraphAxis {
  double ShareOf(const BigInt& value) const {
    if (high == low) return 0.5;
    return logarithmic ? Log2(value - low + 1) / Log2(high - low + 1)
                       : Ratio(value - low, high - low);
  }
  BigInt ValueAt(double share) const {
    if (share <= 0 || share >= 1) return share <= 0 ? low : high;
    if (!logarithmic)
      return low + (((high - low) * BigInt::FromDouble(std::ldexp(share, 20)) + (1 << 19)) >> 20);
    return std::clamp(low + Exp2(share * Log2(high - low + 1)) - 1, low, high);
  }

  BigInt low;
  BigInt high;
  bool logarithmic = false;
};

class Graph : public QWidget {
 public:
  using Stretch = PopulationCounter::Stretch;

  explicit Graph(WindowParts& parts) : parts_(parts), document_(parts.document) {
    setObjectName("graph");
    setAccessibleName("Population graph and timeline");
    setCursor(Qt::PointingHandCursor);
    setMinimumHeight(104);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    On(document_.frame_changed, this, [this] { update(); });
    On(parts.population_counter.changed, this, [this] { update(); });
  }

  GraphAxis time;
  GraphAxis population;

 protected:
  void showEvent(QShowEvent* /*event*/) override { parts_.population_counter.SetWanted(true); }
  void hideEvent(QHideEvent* /*event*/) override { parts_.population_counter.SetWanted(false); }
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    const Theme& theme = parts_.theme;
    const PopulationLog& log = document_.frame().log;
    painter.setPen(theme.Colour("quiet"));
    if (log.size() < 2)
      return painter.drawText(
          rect(), Qt::AlignCenter | Qt::TextWordWrap,
          "Run the pattern to draw its population. Then click or drag here to travel in time.");
    // A drag can change the range of the log. The axis keeps its own, or it would slide under the
    // pointer.
    if (gesture_ == 0) {
      time.low = log.front()->generation;
      time.high = log.back()->generation;
    }
    BigInt peak;
    for (const auto& sample : log) peak = std::max(peak, sample->population);
    const std::vector<Stretch> stretches = parts_.population_counter.Stretches();
    for (const Stretch& stretch : stretches) {
      if (!stretch.populations.empty())
        peak = std::max<BigInt>(peak, std::ranges::max(stretch.populations));
    }
    population.high = std::max<BigInt>(peak, 1);
    PaintAxes(painter);
    for (const Stretch& stretch : stretches) PaintCurve(painter, CurveOf(stretch));
    const bool is_partial =
        PaintSamples(painter, log, stretches) &&
        (stretches.empty() || !std::ranges::all_of(stretches, &Stretch::complete));
    const QString caption =
        is_partial
            ? "The peak is at least " + Short(peak) +
                  ". Dots are samples, and the generations between them have not been counted."
            : "The peak is " + Short(peak) + ".";
    setAccessibleDescription(caption);
    painter.setPen(theme.Colour("quiet"));
    painter.drawText(
        QRectF(Plot().left(), 0, Plot().width(), Plot().top()),
        fontMetrics().elidedText(caption, Qt::ElideRight, static_cast<int>(Plot().width())));

    const QPointF now =
        PlaceOf(document_.snapshot().generation(), document_.snapshot().PopulationWithoutMarks());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.Colour("text"));
    painter.setBrush(theme.Colour("text"));
    painter.drawLine(QPointF(now.x(), Plot().top()), QPointF(now.x(), Plot().bottom()));
    painter.drawEllipse(now, 3, 3);
  }

  void mousePressEvent(QMouseEvent* event) override {
    gesture_ = document_.NewGesture();
    mouseMoveEvent(event);
  }
  void mouseMoveEvent(QMouseEvent* event) override {
    if (event->buttons() == Qt::NoButton) gesture_ = 0;
    if (gesture_ == 0 || document_.frame().log.size() < 2) return;
    const BigInt generation =
        time.ValueAt((event->position().x() - Plot().left()) / Plot().width());
    document_.Travel({"Go to Generation", gesture_}, {generation}, [this] {
      if (!parts_.document.runner().HasJobs()) parts_.camera.RevealIfLost();
    });
  }
  void mouseReleaseEvent(QMouseEvent* /*event*/) override { gesture_ = 0; }
  bool event(QEvent* event) override {
    if (LosesMouseGrab(*event)) gesture_ = 0;
    return QWidget::event(event);
  }

 private:
  QRectF Plot() const {
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("8,888,888") + 10,
                                   fontMetrics().height() + 4, -10, -fontMetrics().height() - 4);
  }
  QPointF PlaceOf(const BigInt& generation, const BigInt& cells) const {
    const QRectF plot = Plot();
    return {plot.left() + std::clamp(time.ShareOf(generation), 0.0, 1.0) * plot.width(),
            plot.bottom() - population.ShareOf(cells) * plot.height()};
  }

  // The least and the greatest population in each column of pixels, in order.
  QPolygonF CurveOf(const Stretch& stretch) const {
    QPolygonF curve;
    const std::span<const int64_t> all = stretch.populations;
    const double width = std::max(Plot().width(), 1.0);
    for (size_t from = 0; from < all.size();) {
      const BigInt edge =
          time.ValueAt(time.ShareOf(stretch.first + from) + 1 / width) - stretch.first;
      const size_t to = *std::clamp<BigInt>(edge, from + 1, all.size()).ToInt64();
      const auto [least, most] = std::minmax_element(all.begin() + from, all.begin() + to);
      for (const auto extreme : {std::min(least, most), std::max(least, most)})
        curve << PlaceOf(stretch.first + (extreme - all.begin()), *extreme);
      from = to;
    }
    if (!all.empty()) curve << PlaceOf(stretch.Last(), all.back());
    return curve;
  }

  void PaintCurve(QPainter& painter, QPolygonF curve) const {
    if (curve.size() < 2) return;
    QColor colour = parts_.theme.cells().cell;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.drawPolyline(curve);
    painter.setRenderHint(QPainter::Antialiasing, false);
    curve << QPointF(curve.last().x(), Plot().bottom())
          << QPointF(curve.first().x(), Plot().bottom());
    colour.setAlpha(40);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(curve);
  }

  // Draws what the stretches do not show. Two samples are joined only if no generation lies between
  // them. Returns whether the log passes over any.
  bool PaintSamples(QPainter& painter, const PopulationLog& log,
                    const std::vector<Stretch>& stretches) const {
    const auto is_counted = [&](const BigInt& generation) {
      const auto after = std::ranges::upper_bound(stretches, generation, {}, &Stretch::first);
      return after != stretches.begin() && generation <= after[-1].Last();
    };
    bool has_gaps = false;
    QPolygonF joined;
    QPolygonF dots;
    for (size_t i = 0; i < log.size(); ++i) {
      const BigInt& generation = log[i]->generation;
      const QPointF place = PlaceOf(generation, log[i]->population);
      const BigInt gap = i + 1 < log.size() ? log[i + 1]->generation - generation : 0;
      has_gaps |= gap > 1;
      const bool joins_next =
          i + 1 < log.size() && (gap == 0 || (gap == 1 && !is_counted(generation + 1)));
      if (joined.isEmpty() && !joins_next && !is_counted(generation)) dots << place;
      joined << place;
      if (!joins_next) PaintCurve(painter, std::exchange(joined, {}));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(parts_.theme.cells().cell), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(dots);
    return has_gaps;
  }

  void PaintAxes(QPainter& painter) const {
    const QRectF plot = Plot();
    for (const double share : {0.0, 0.5, 1.0}) {
      const BigInt cells = population.ValueAt(share);
      const double y = std::round(PlaceOf(time.low, cells).y());
      painter.setPen(parts_.theme.Colour("line"));
      painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y));
      painter.setPen(parts_.theme.Colour("quiet"));
      painter.drawText(QRectF(0, y - 20, plot.left() - 8, 40), Qt::AlignRight | Qt::AlignVCenter,
                       ToQt(ShortForm(cells, 7)));
    }
    const QRectF below(plot.left(), plot.bottom() + 3, plot.width(), fontMetrics().height());
    painter.drawText(below, Qt::AlignLeft, Short(time.low));
    painter.drawText(below, Qt::AlignHCenter, Short(time.ValueAt(0.5)));
    painter.drawText(below, Qt::AlignRight, Short(time.high));
  }

  WindowParts& parts_;
  Document& document_;
  uint64_t gesture_ = 0;  // Non-zero during a drag.
};

// Population against generation. Clicking or dragging in it travels in time.
class GraphPanel : public Panel {
 public:
  explicit GraphPanel(WindowParts& parts) {
    auto* graph = new Graph(parts);
    auto* controls = new QVBoxLayout;
    for (const auto& [text, axis] :
         {std::pair("Log population", &graph->population), std::pair("Log time", &graph->time)}) {
      auto* box = new QCheckBox(text);
      box->setToolTip("Use a logarithmic axis");
      box->setFocusPolicy(Qt::TabFocus);
      connect(box, &QCheckBox::toggled, graph, [graph, target = axis](bool on) {
        target->logarithmic = on;
        graph->update();
      });
      controls->addWidget(box);
      if (focusProxy() == nullptr) setFocusProxy(box);
    }
    controls->addStretch();
    controls->addWidget(NewButton("Export CSV…", "Save these figures",
                                  [&] { parts.actions["file.export_csv"]->trigger(); }));
    auto* row = new QHBoxLayout;
    row->addWidget(graph, 1);
    row->addLayout(controls);
    column().addLayout(row);
  }
};

}  // namespace

void AddGraphPanel(WindowParts& parts) {
  Dock(parts, {"panel.graph", "&Timeline", "Show the population graph", "Alt+4", "graph"},
       new GraphPanel(parts), Qt::BottomDockWidgetArea);
}

}  // namespace lifescope::viewer
