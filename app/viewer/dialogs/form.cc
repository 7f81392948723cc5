#include "viewer/dialogs/form.h"

#include <QLabel>
#include <QPushButton>

#include "viewer/qt_text.h"

namespace lifescope::viewer {

Form::Form(QWidget& parent, const QString& title, const QString& verb)
    : QDialog(&parent), note_(Paragraph("quiet")) {
  setWindowTitle(title);
  setMinimumWidth(400);
  note_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 4);
  note_->setAlignment(Qt::AlignTop);
  buttons_->button(QDialogButtonBox::Ok)->setText(verb);
  connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 16, 16, 14);
  layout->setSpacing(10);
  layout->addLayout(rows_);
  layout->addWidget(note_);
  layout->addWidget(buttons_);
}

QSpinBox* Form::AddNumber(const QString& label, int least, int greatest, int value,
                          const QString& suffix) {
  auto* box = new QSpinBox;
  box->setRange(least, greatest);
  box->setValue(value);
  box->setSuffix(suffix);
  return Add(label, box);
}

void Form::SetNote(const QString& note, bool is_error) {
  note_->setText(note);
  SetStyleProperty(*note_, "role", is_error ? "error" : "quiet");
  buttons_->button(QDialogButtonBox::Ok)->setEnabled(!is_error);
}

}  // namespace lifescope::viewer
