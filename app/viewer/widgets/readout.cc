#include "viewer/widgets/readout.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QToolTip>
#include <QVBoxLayout>

#include "viewer/qt_text.h"

namespace lifescope::viewer {

Readout::Readout(const QString& caption, const QString& sample)
    : caption_(PlainLabel(caption, "quiet")), value_(PlainLabel({}, "heading")) {
  setObjectName(caption);
  setAccessibleName(caption);
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.85);
  caption_->setFont(small);
  value_->setMinimumWidth(fontMetrics().horizontalAdvance(sample) * 9 / 8);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 0, 4, 0);
  layout->setSpacing(0);
  layout->addWidget(caption_);
  layout->addWidget(value_);
}

void Readout::SetNumber(const BigInt& number, int most_digits, bool counts) {
  digits_ = ToQt(number.ToString());
  value_->setText(ToQt(ShortForm(number, most_digits)) +
                  (counts && digits_.size() > most_digits ? " …" + digits_.right(3) : ""));
  // A zero-width space after each comma lets a thousand digits wrap.
  setToolTip(PlainToolTip(ToQt(WithCommas(number)).replace(',', ",\u200B") + "\nClick to copy"));
}

void Readout::SetText(const QString& text, const QString& caption) {
  value_->setText(text);
  caption_->setText(caption);
}

void Readout::Copy() const { QGuiApplication::clipboard()->setText(digits_); }

void Readout::mousePressEvent(QMouseEvent* event) {
  if (click_action_ != nullptr) return click_action_->trigger();
  Copy();
  QToolTip::showText(event->globalPosition().toPoint(), "Copied", this);
}

}  // namespace lifescope::viewer
