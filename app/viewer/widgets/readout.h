#pragma once

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QToolTip>
#include <QVBoxLayout>
#include <QWidget>

#include "lifescope/big_int.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

// A captioned number. It shows a short form; the tooltip has every digit, and a click copies them.
class Readout : public QWidget {
 public:
  // It is at least as wide as `sample`, so that the toolbar does not shift as the number changes.
  Readout(const QString& caption, const QString& sample)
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

  // A number of more than `most_digits` keeps its last three too, if it `counts` by ones.
  void SetNumber(const BigInt& number, int most_digits, bool counts) {
    digits_ = ToQt(number.ToString());
    value_->setText(ToQt(ShortForm(number, most_digits)) +
                    (counts && digits_.size() > most_digits ? " …" + digits_.right(3) : ""));
    // A zero-width space after each comma lets a thousand digits wrap.
    setToolTip(PlainToolTip(ToQt(WithCommas(number)).replace(',', ",\u200B") + "\nClick to copy"));
  }

  // In place of copying.
  void SetClickAction(QAction* action) { click_action_ = action; }
  // For a value that is not just a number.
  void SetText(const QString& text, const QString& caption) {
    value_->setText(text);
    caption_->setText(caption);
  }

  QString text() const { return value_->text(); }

  void Copy() const { QGuiApplication::clipboard()->setText(digits_); }

 protected:
  void mousePressEvent(QMouseEvent* event) override {
    if (click_action_ != nullptr) return click_action_->trigger();
    Copy();
    QToolTip::showText(event->globalPosition().toPoint(), "Copied", this);
  }

 private:
  QLabel* caption_;
  QLabel* value_;
  QString digits_;
  QAction* click_action_ = nullptr;
};

}  // namespace lifescope::viewer
