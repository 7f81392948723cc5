#include "viewer/widgets/state_palette.h"

#include <QHBoxLayout>
#include <QHelpEvent>
#include <QLabel>
#include <QPainter>
#include <QToolTip>

#include "viewer/pixels.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

constexpr int kSwatchInset = 3;
constexpr int kIconSide = 16;

QImage ImageOfState(const Rule& rule, int state, int side, const Theme& theme) {
  QImage image(side, side, QImage::Format_RGB32);
  std::ranges::copy(PictureOfState(rule, state, side, theme.cells()), PixelsOf(image).begin());
  return image;
}

QIcon SwatchIcon(const Rule& rule, int state, const Theme& theme) {
  QPixmap pixmap(32, 32);
  pixmap.fill(theme.Colour("edge"));
  QPainter(&pixmap).drawImage(1, 1, ImageOfState(rule, state, 30, theme));
  QIcon icon(pixmap);
  icon.addPixmap(pixmap, QIcon::Selected);  // Or Qt would tint it.
  return icon;
}

}  // namespace

Swatches::Swatches(WindowParts& parts) : brush_(parts.brush), theme_(parts.theme) {
  setObjectName("swatches");
  setAccessibleName("Colours of the states");
  setMinimumHeight(fontMetrics().height() + 4 * kSwatchInset);
  On(brush_.changed, this, [this] { update(); });
}

void Swatches::Show(const Rule& rule, std::vector<Colour> colours) {
  colours_ = std::move(colours);
  titles_.clear();
  icons_.clear();
  widest_title_ = 0;
  for (int state = 0; state < rule.states(); ++state) {
    titles_ << TitleOfState(rule, state);
    icons_ << ImageOfState(rule, state, qRound(kIconSide * devicePixelRatioF()), theme_);
    widest_title_ = std::max(widest_title_, fontMetrics().horizontalAdvance(titles_.last()));
  }
  update();
}

// Wide enough for the names if there is room for them all, and otherwise at most for the icons.
double Swatches::Pitch() const {
  const double room = (width() - 2.0 * kSwatchInset) / std::max<double>(titles_.size(), 1);
  const double named = widest_title_ + kIconSide + 7 * kSwatchInset;
  return room >= named ? named : std::min<double>(room, height());
}

QRectF Swatches::AreaOf(int state) const {
  return {kSwatchInset + state * Pitch(), 0, Pitch(), static_cast<double>(height())};
}

std::optional<int> Swatches::StateAt(QPointF position) const {
  const double state = (position.x() - kSwatchInset) / Pitch();
  return state >= 0 && state < titles_.size() ? std::optional(static_cast<int>(state))
                                              : std::nullopt;
}

void Swatches::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const bool apart = Pitch() >= kIconSide + 2;
  painter.setRenderHint(QPainter::Antialiasing, apart);
  for (int state = 0; state < titles_.size(); ++state) {
    const QColor colour(colours_[state]);
    const QRectF area = AreaOf(state).adjusted(0, kSwatchInset, 0, -kSwatchInset);
    if (!apart) {
      painter.fillRect(area, colour);
      continue;
    }
    const bool is_named = Pitch() > widest_title_ + kIconSide + 6 * kSwatchInset;
    const QRect icon(
        qRound(area.left() + (is_named ? 2 * kSwatchInset : (Pitch() - kIconSide) / 2)),
        (height() - kIconSide) / 2, kIconSide, kIconSide);
    painter.fillRect(icon.adjusted(-1, -1, 1, 1),
                     state == 0 ? theme_.Colour("edge") : QColor(colours_[0]));
    painter.drawImage(icon, icons_[state]);
    painter.setPen(theme_.Colour("text"));
    if (is_named)
      painter.drawText(area.adjusted(kIconSide + 4 * kSwatchInset, 0, 0, 0), Qt::AlignVCenter,
                       titles_[state]);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme_.Colour("text"), 1.6));
  painter.setBrush(Qt::NoBrush);
  const int overhang = apart ? 0 : 1;
  painter.drawRoundedRect(AreaOf(brush_.state()).adjusted(-overhang, 1, overhang, -1), 5, 5);
}

void Swatches::mousePressEvent(QMouseEvent* event) {
  if (const std::optional<int> state = StateAt(event->position())) brush_.Choose(*state);
}

void Swatches::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons().testFlag(Qt::LeftButton)) mousePressEvent(event);
}

bool Swatches::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto& help = static_cast<QHelpEvent&>(*event);
  const std::optional<int> state = StateAt(help.pos());
  QToolTip::showText(help.globalPos(), state ? PlainToolTip(titles_[*state]) : "", this,
                     AreaOf(state.value_or(0)).toAlignedRect());
  return true;
}

StatePalette::StatePalette(WindowParts& parts) : parts_(parts), swatches_(new Swatches(parts)) {
  setObjectName("palette");
  list_->setObjectName("states");
  list_->setAccessibleName("State to draw in");
  list_->setToolTip(
      "The state to draw in (0 to 9; comma and full stop for the others; F3 picks the one under "
      "the pointer)");
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  list_->setMaximumWidth(270);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(10, 4, 6, 3);
  layout->addWidget(PlainLabel("Draw", "quiet"));
  layout->addWidget(list_);
  layout->addWidget(swatches_, 1);

  Brush& brush = parts.brush;
  connect(list_, &QComboBox::activated, this, [&brush](int state) { brush.Choose(state); });
  On(brush.changed, list_, [this, &brush] { list_->setCurrentIndex(brush.state()); });
  connect(&parts.theme, &Theme::Changed, this, &StatePalette::Refill);
  On(parts.document.frame_changed, this, [this](const Frame& before) {
    // Two files may give different colours to rules of one name.
    const Frame& now = parts_.document.frame();
    if (before.file.identity != now.file.identity ||
        !AreSameInNameAndEffect(before.snapshot.rule(), now.snapshot.rule()))
      Refill();
  });
  hide();
}

void StatePalette::Refill() {
  const Rule& rule = parts_.document.snapshot().rule();
  std::vector<Colour> colours = parts_.theme.cells().OfStates(rule);
  list_->clear();
  for (int state = 0; state < rule.states(); ++state)
    list_->addItem(SwatchIcon(rule, state, parts_.theme), TitleOfState(rule, state));
  list_->setCurrentIndex(parts_.brush.state());
  swatches_->Show(rule, std::move(colours));
  setVisible(rule.states() > 2);
}

}  // namespace lifescope::viewer
