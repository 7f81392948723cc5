#pragma once

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "viewer/panels/panel.h"
#include "viewer/qt_text.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Shows the Analyst's newest finding.
class InspectorPanel : public Panel {
 public:
  explicit InspectorPanel(WindowParts& parts);

 private:
  void SearchFurther();
  void Refresh();

  Analyst& analyst_;
  QLabel* subject_;
  QLabel* headline_;
  QFormLayout* figures_ = new QFormLayout;
  QLineEdit* apgcode_ = new QLineEdit;
  QPushButton* copy_;
  QPushButton* cancel_;
  QPushButton* further_;
  QLabel* note_ = Paragraph("quiet");
};

}  // namespace lifescope::viewer
