#pragma once

#include <QComboBox>

#include "viewer/model/rule_checker.h"
#include "workspace/workspace.h"

namespace lifescope::viewer {

// Shows the rule, offers the named ones, and checks what is typed.
class RuleBox : public QComboBox {
  Q_OBJECT

 public:
  explicit RuleBox(Workspace& workspace);

 Q_SIGNALS:
  void Advised(const QString& advice);
  void Finished();
  // Another rule has been entered, so the message that refused the last one is out of date.
  void Retried(const QString& refusal);

 protected:
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void ShowRule();
  void Check(const QString& text);
  void Commit(const QString& text);

  Workspace& workspace_;
  Document& document_ = workspace_.document;
  RuleChecker checker_{document_};
  QString refusal_;
};

}  // namespace lifescope::viewer
