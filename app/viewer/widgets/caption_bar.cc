#include "viewer/widgets/caption_bar.h"

#include <QGridLayout>

namespace lifescope::viewer {
namespace {

constexpr int kCaptionInset = 10;

QWidget* NewColourKey(const Theme& theme) {
  auto* key = new QWidget;
  auto* row = new QHBoxLayout(key);
  row->setContentsMargins({});
  const auto add = [&](const QString& meaning, const std::function<QColor()>& colour) {
    QLabel* swatch = PlainLabel("  ■");
    QObject::connect(&theme, &Theme::Changed, swatch,
                     [=] { swatch->setStyleSheet("color: " + colour().name(QColor::HexArgb)); });
    row->addWidget(swatch);
    row->addWidget(PlainLabel(meaning, "quiet"));
  };
  add("ghost", [&theme] { return QColor(theme.cells().newborn); });
  add("path ahead",
      [&theme] { return QColor::fromRgba(theme.Colour("future").rgb() & 0x50FFFFFF); });
  add("new at the end", [&theme] { return theme.Colour("future"); });
  return key;
}

}  // namespace

CaptionBar::CaptionBar(const Ghost& ghost, const Foresight& foresight, const Finds& finds,
                       const Theme& theme)
    : ghost_(ghost),
      foresight_(foresight),
      finds_(finds),
      key_(NewColourKey(theme)),
      verdict_(PlainLabel({}, "heading")),
      advice_(PlainLabel({}, "quiet")) {
  setObjectName("captions");
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(kCaptionInset, 5, kCaptionInset, 5);
  layout->setVerticalSpacing(2);
  layout->addWidget(verdict_, 0, 0);
  layout->addWidget(key_, 0, 1);
  layout->addWidget(advice_, 1, 0, 1, 2);
  layout->setColumnStretch(0, 1);
  // Long words must not widen the window.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (QLabel* label : {verdict_, advice_})
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (const Signal<>* signal : {&ghost.changed, &foresight.changed, &finds.changed})
    On(*signal, this, &CaptionBar::Refresh);
  hide();
}

void CaptionBar::SetHint(const QString& hint) {
  if (std::exchange(hint_, hint) != hint) Refresh();
}

QString CaptionBar::AdviceOnGhost() const {
  if (ghost_.fit())
    return ToQt(Headline(*ghost_.fit())) + ".  Click drops, X tries the next way, Shift+S lets go.";
  if (!ghost_.obstacle().empty() && !ghost_.pinned())
    return "Not snapped: " + ToQt(ghost_.obstacle()) + ".";
  QStringList state;
  if (ghost_.mode() != PasteMode::kOr) state << ToQt(NameOf(ghost_.mode())) + " mode";
  if (const int phase = ghost_.placement().phase; phase != 0)
    state << (phase > 0 ? "Advanced by " : "Rewound by ") + Short(std::abs(phase));
  state << (ghost_.pinned() ? "Click an outcome to use it, or the grid to move on."
                            : "Click drops.  > < X Y turn, Space advances, Ctrl+Enter tries "
                              "placements, Esc cancels.");
  return state.join(".  ");
}

void CaptionBar::Refresh() {
  const QString advice =
      ghost_.carried() ? AdviceOnGhost() : (hint_.isEmpty() ? finds_.Caption() : hint_);
  const QString& verdict = foresight_.verdict();
  whole_advice_ = advice;
  const auto fit = [](QLabel& label, const QString& text, int room) {
    label.setText(label.fontMetrics().elidedText(text, Qt::ElideRight, room));
    label.setToolTip(PlainToolTip(text));
  };
  const int room = width() - 2 * kCaptionInset;
  // The words matter more than the key.
  const bool has_key = !verdict.isEmpty() && verdict_->fontMetrics().horizontalAdvance(verdict) +
                                                     key_->sizeHint().width() + kCaptionInset <
                                                 room;
  fit(*verdict_, verdict, room);
  fit(*advice_, advice, room);
  // A ghost is about to get its verdict, and the strip should not jump then.
  verdict_->setVisible(ghost_.carried() || !verdict.isEmpty());
  key_->setVisible(has_key);
  setVisible(!advice.isEmpty() || !verdict.isEmpty());
}

}  // namespace lifescope::viewer
