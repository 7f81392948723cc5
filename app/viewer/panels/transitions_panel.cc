#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QRandomGenerator>
#include <QScrollArea>

#include "viewer/panels/docks.h"

namespace lifescope::viewer {
namespace {

// A row for each count of neighbours: first a chip for all of it, and then one for each letter.
class TransitionGrid : public QWidget {
 public:
  explicit TransitionGrid(WindowParts& parts) : parts_(parts) {
    setObjectName("transitions");
    setAccessibleName("Transitions of the rule");
    setMouseTracking(true);
    setFixedSize(kHeadWidth + 13 * kPitch, 18 * kPitch + kGap);
    connect(&parts.theme, &Theme::Changed, this, [this] { update(); });
  }

  void Show(const Rule& rule, const std::optional<RuleRange>& range) {
    chips_.clear();
    QRect area(0, -kPitch, 0, kPitch);
    size_t head = 0;
    for (const IsotropicTransition& one : TransitionsOf(rule)) {
      if (const QString count = ToQt(one.name).left(2);
          chips_.empty() || chips_[head].name != count) {
        area = {0, area.y() + kPitch + (count == "S0" ? kGap : 0), kHeadWidth, kPitch};
        head = chips_.size();
        chips_.push_back({count, area, true, true});
      }
      const Chip chip{ToQt(one.name),
                      {area.right() + 1, area.y(), kPitch, kPitch},
                      one.IsIn(rule),
                      range && one.IsIn(range->least) == one.IsIn(range->greatest),
                      one.cells};
      chips_[head].is_on &= chip.is_on;
      chips_[head].is_needed &= chip.is_needed;
      if (chip.name == chips_[head].name) {
        chips_[head].cells = chip.cells;
      } else {
        area = chips_.emplace_back(chip).area;
      }
    }
    is_hexagonal_ = rule.lattice().is_hexagonal();
    update();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const Theme& theme = parts_.theme;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Chip* pointed = Pointed();
    for (const Chip& chip : chips_) {
      const QRectF face = QRectF(chip.area).adjusted(1.5, 1.5, -1.5, -1.5);
      painter.setPen(theme.Colour(chip.is_on ? "accent" : "edge"));
      painter.setBrush(theme.Colour(chip.is_on ? "accent" : (&chip == pointed ? "hover" : "base")));
      painter.drawRoundedRect(face, 4, 4);
      painter.setPen(theme.Colour(chip.is_on ? "inverse" : "text"));
      painter.drawText(face, Qt::AlignCenter,
                       chip.name.size() == 2 ? chip.name : chip.name.right(1));
      if (!chip.is_needed) continue;
      painter.setPen(theme.Colour("window"));
      painter.setBrush(theme.Colour("future"));
      painter.drawEllipse(face.topRight() + QPointF(-1.5, 1.5), 3, 3);
    }
    if (pointed != nullptr && pointed->cells) PaintNeighbourhood(painter, *pointed);
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    pointer_ = event->position().toPoint();
    update();
  }
  void leaveEvent(QEvent* /*event*/) override {
    pointer_ = {-1, -1};
    update();
  }
  void mousePressEvent(QMouseEvent* event) override {
    mouseMoveEvent(event);
    if (const Chip* chip = Pointed(); chip != nullptr && event->button() == Qt::LeftButton)
      parts_.workspace.Run("rule.toggle", {{"transition", chip->name.toStdString()}});
  }

 private:
  static constexpr int kPitch = 19;
  static constexpr int kHeadWidth = 29;
  static constexpr int kGap = 8;

  struct Chip {
    QString name;
    QRect area;
    bool is_on;
    bool is_needed;
    std::optional<unsigned> cells = {};  // If it stands for just one transition.
  };

  const Chip* Pointed() const {
    const auto found = std::ranges::find_if(
        chips_, [this](const Chip& chip) { return chip.area.contains(pointer_); });
    return found == chips_.end() ? nullptr : &*found;
  }

  // Where the short rows leave room.
  void PaintNeighbourhood(QPainter& painter, const Chip& chip) const {
    constexpr int kSide = 18;
    const QPoint middle(kHeadWidth + 11 * kPitch, 9 * kPitch);
    painter.setPen(parts_.theme.Colour("text"));
    painter.drawText(QRect(middle - QPoint(5 * kSide, kSide), QSize(3 * kSide, 2 * kSide)),
                     Qt::AlignRight | Qt::AlignVCenter, chip.name);
    painter.setPen(parts_.theme.Colour("faint"));
    for (int bit = 0; bit < 9; ++bit) {
      const QPoint cell(1 - bit % 3, 1 - bit / 3);
      if (is_hexagonal_ && cell.x() * cell.y() == -1) continue;
      const Colours& colours = parts_.theme.cells();
      painter.setBrush(
          QColor((chip.cells.value_or(0) >> bit & 1) != 0 ? colours.cell : colours.background));
      const QPoint corner = middle + cell * kSide -
                            QPoint(kSide / 2 * (1 + (is_hexagonal_ ? cell.y() : 0)), kSide / 2);
      painter.drawRoundedRect(QRect(corner, QSize(kSide - 2, kSide - 2)), is_hexagonal_ ? 8 : 2,
                              is_hexagonal_ ? 8 : 2);
    }
  }

  WindowParts& parts_;
  std::vector<Chip> chips_;
  bool is_hexagonal_ = false;
  QPoint pointer_{-1, -1};
};

// Explores the rules near the present one. The marks outlast a change that breaks the pattern, so
// that the user can see what it needed.
class TransitionsPanel : public Panel {
 public:
  explicit TransitionsPanel(WindowParts& parts) : parts_(parts), grid_(new TransitionGrid(parts)) {
    const auto button = [this](const QString& text, const QString& tip, Rule RuleRange::*from,
                               Rule RuleRange::*to) {
      buttons_ << NewButton(text, tip, [=, this] {
        if (!range_) return;
        parts_.workspace.Run("rule.random",
                             {{"least", (*range_.*from).ToString()},
                              {"greatest", (*range_.*to).ToString()},
                              {"seed", QRandomGenerator::global()->bounded(INT_MAX)}});
      });
      return buttons_.last();
    };
    note_->setObjectName("transitions_note");
    scroller_->setWidget(grid_);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setMinimumWidth(grid_->width() + 11);
    scroller_->setMaximumHeight(grid_->height());
    column().addWidget(scroller_, 1);
    column().addWidget(note_);
    AddRow({button("Least", "Keep only the transitions that it needs", &RuleRange::least,
                   &RuleRange::least),
            button("Greatest", "Add every transition that leaves it alone", &RuleRange::greatest,
                   &RuleRange::greatest),
            button("Random", "Change to a random rule in which it still works", &RuleRange::least,
                   &RuleRange::greatest)});
    column().addStretch();
    setFocusProxy(buttons_.last());
    On(parts.analyst.changed, this, [this] {
      const std::optional<Finding>& finding = parts_.analyst.latest();
      if (!finding || !finding->identity.rules) return;
      range_ = finding->identity.rules;
      subject_ = finding->identity.name.empty() ? finding->subject : ToQt(finding->identity.name);
      Refresh();
    });
    On(parts.document.frame_changed, this, [this](const Frame& before) {
      const Frame& now = parts_.document.frame();
      if (!PatternChanged(before, now)) return;
      if (!before.snapshot.HasSameCells(now.snapshot) ||
          before.snapshot.rule().lattice() != now.snapshot.rule().lattice())
        range_.reset();
      Refresh();
    });
    Refresh();
  }

  QSize sizeHint() const override { return {300, 440}; }
  bool IsCompact() const override { return true; }

 private:
  void Refresh() {
    const Rule& rule = parts_.document.snapshot().rule();
    grid_->Show(rule, range_);
    const bool is_isotropic = !TransitionsOf(rule).empty();
    scroller_->setVisible(is_isotropic);
    for (QPushButton* button : buttons_) button->setEnabled(range_ && is_isotropic);
    if (!is_isotropic) return note_->setText("This is not an isotropic rule of two states.");
    note_->setText(range_
                       ? QString("%1 works in 2^%2 rules. It needs those with a dot as they were.")
                             .arg(subject_, QString::number(range_->FreeTransitions()))
                       : "A click turns a birth or a survival on or off. For a still life, an "
                         "oscillator or a spaceship, dots show which it needs.");
  }

  WindowParts& parts_;
  TransitionGrid* grid_;
  QScrollArea* scroller_ = new QScrollArea;
  QLabel* note_ = Paragraph("quiet");
  QList<QPushButton*> buttons_;
  std::optional<RuleRange> range_;
  QString subject_;
};

}  // namespace

void AddTransitionsPanel(WindowParts& parts) {
  Dock(parts,
       {"panel.transitions", "T&ransitions",
        "Show the rule as births and survivals to click, and the rules in which a pattern works",
        "Alt+9"},
       new TransitionsPanel(parts));
}

}  // namespace lifescope::viewer
