#pragma once

#include <QTabBar>

#include "viewer/workspace.h"

namespace lifescope::viewer {

// Shows the document's tabs, once there are two.
class TabBar : public QTabBar {
 public:
  explicit TabBar(Workspace& workspace);

 private:
  void Refresh();
  void ShowTab(int index);
  QWidget* NewCloseButton();

  Workspace& workspace_;
  bool refreshing_ = false;
};

}  // namespace lifescope::viewer
