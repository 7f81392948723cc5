#pragma once

#include <QLineEdit>
#include <QPlainTextEdit>

#include "viewer/model/document.h"
#include "viewer/panels/panel.h"

namespace lifescope::viewer {

// The pattern's name, author and comments, editable as plain text.
class DetailsPanel : public Panel {
 public:
  explicit DetailsPanel(Document& document);

 private:
  PatternInfo Typed() const;
  void Commit();
  void Refresh();

  Document& document_;
  QLineEdit* name_ = new QLineEdit;
  QLineEdit* author_ = new QLineEdit;
  QPlainTextEdit* comments_ = new QPlainTextEdit;
  std::shared_ptr<const PatternInfo> shown_;
  uint64_t gesture_;
};

}  // namespace lifescope::viewer
