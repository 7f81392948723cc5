#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QVBoxLayout>

#include "base/status.h"

namespace lifescope::viewer {

// A small modal dialog of labelled fields.
class Form : public QDialog {
 public:
  Form(QWidget& parent, const QString& title, const QString& verb);

  template <typename Field>
  Field* Add(const QString& label, Field* field) {
    field->setAccessibleName(QString(label).remove('&'));
    rows_->addRow(label, field);
    if (rows_->rowCount() == 1) field->setFocus(Qt::TabFocusReason);
    return field;
  }
  QSpinBox* AddNumber(const QString& label, int least, int greatest, int value,
                      const QString& suffix = {});
  // A widget above the fields, and one down the left of them.
  void AddHeader(QWidget* header) {
    column_->insertWidget(
        0, header, header->sizePolicy().expandingDirections().testFlag(Qt::Vertical) ? 1 : 0);
  }
  void SetSidebar(QWidget* sidebar);
  // A line of explanation under the fields.
  void SetNote(const QString& note, bool is_error = false);
  void HideNote() { note_->hide(); }
  // Returns whether the user agreed.
  bool Ask() { return exec() == Accepted; }
  // The same, while `check` gives the note for the text of `field`, or else what is wrong with it.
  bool Ask(QLineEdit* field,
           const std::function<absl::StatusOr<QString>(const std::string&)>& check);

 private:
  QVBoxLayout* column_ = new QVBoxLayout;
  QFormLayout* rows_ = new QFormLayout;
  QLabel* note_;
  QDialogButtonBox* buttons_ =
      new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

}  // namespace lifescope::viewer
