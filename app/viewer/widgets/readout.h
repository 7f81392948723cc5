#pragma once

#include <QLabel>
#include <QWidget>

#include "lifescope/big_int.h"

namespace lifescope::viewer {

// A captioned number. It shows a short form; the tooltip has every digit, and a click copies them.
class Readout : public QWidget {
 public:
  // It is at least as wide as `sample`, so that the toolbar does not shift as the number changes.
  Readout(const QString& caption, const QString& sample);

  // A number of more than `most_digits` keeps its last three too, if it `counts` by ones.
  void SetNumber(const BigInt& number, int most_digits, bool counts);
  // In place of copying.
  void SetClickAction(QAction* action) { click_action_ = action; }
  // For a value that is not just a number.
  void SetText(const QString& text, const QString& caption);
  QString text() const { return value_->text(); }
  void Copy() const;

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  QLabel* caption_;
  QLabel* value_;
  QString digits_;
  QAction* click_action_ = nullptr;
};

}  // namespace lifescope::viewer
