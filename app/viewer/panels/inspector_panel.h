#pragma once

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "viewer/panels/panel.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// Shows the Analyst's newest finding.
class InspectorPanel : public Panel {
 public:
  explicit InspectorPanel(Workspace& workspace);

 private:
  void Refresh();

  Analyst& analyst_;
  QLabel* subject_;
  QLabel* headline_;
  QFormLayout* figures_ = new QFormLayout;
  QLineEdit* apgcode_ = new QLineEdit;
  QPushButton* copy_;
  QPushButton* cancel_;
};

}  // namespace lifescope::viewer
