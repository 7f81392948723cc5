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
  column_->setSpacing(10);
  column_->addLayout(rows_);
  column_->addWidget(note_, 1);
  column_->addWidget(buttons_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(16, 16, 16, 14);
  layout->setSpacing(16);
  layout->addLayout(column_, 1);
}

void Form::SetSidebar(QWidget* sidebar) {
  static_cast<QHBoxLayout*>(layout())->insertWidget(0, sidebar, 1);
}

QSpinBox* Form::AddNumber(const QString& label, int least, int greatest, int value,
                          const QString& suffix) {
  auto* box = new QSpinBox;
  box->setRange(least, greatest);
  box->setValue(value);
  box->setSuffix(suffix);
  return Add(label, box);
}

bool Form::Ask(QLineEdit* field,
               const std::function<absl::StatusOr<QString>(const std::string&)>& check) {
  const auto show_note = [=, this] {
    const absl::StatusOr<QString> note = check(field->text().trimmed().toStdString());
    SetNote(note.value_or(MessageOf(note.status())), !note.ok());
  };
  connect(field, &QLineEdit::textChanged, this, show_note);
  for (const QSpinBox* box : findChildren<QSpinBox*>())
    connect(box, &QSpinBox::valueChanged, this, show_note);
  show_note();
  return Ask();
}

void Form::SetNote(const QString& note, bool is_error) {
  note_->setText(note);
  SetStyleProperty(*note_, "role", is_error ? "error" : "quiet");
  buttons_->button(QDialogButtonBox::Ok)->setEnabled(!is_error);
}

}  // namespace lifescope::viewer
