#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "viewer/panels/panel.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// The pattern's name, author and comments, editable as plain text.
//
// A file can hold far more text than Qt can lay out without freezing the window. Such a field shows
// only its beginning and cannot be edited, so that saving still writes all of it.
class DetailsPanel : public Panel {
 public:
  explicit DetailsPanel(Document& document);

  QWidget* FirstField() const override { return name_; }

 private:
  void CommitComments();
  void Refresh();

  Document& document_;
  QLabel* note_;
  QLineEdit* name_ = new QLineEdit;
  QLineEdit* author_ = new QLineEdit;
  QPlainTextEdit* comments_;
  std::shared_ptr<const PatternInfo> shown_;
  uint64_t gesture_;
};

}  // namespace lifescope::viewer
