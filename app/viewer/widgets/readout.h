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

  void SetNumber(const BigInt& number);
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
};

}  // namespace lifescope::viewer
