#pragma once

#include <QComboBox>

#include "viewer/model/document.h"

namespace lifescope::viewer {

// Shows the rule, offers the named ones, and checks what is typed at each key.
class RuleBox : public QComboBox {
  Q_OBJECT

 public:
  explicit RuleBox(Document& document);

 Q_SIGNALS:
  void Advised(const QString& advice);
  void Finished();

 protected:
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void ShowRule();
  void Check(const QString& text);
  void Commit(const QString& text);

  Document& document_;
};

}  // namespace lifescope::viewer
