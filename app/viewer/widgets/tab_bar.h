#pragma once

#include <QTabBar>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Shows the document's tabs, once there are two.
class TabBar : public QTabBar {
 public:
  explicit TabBar(WindowParts& parts);

 private:
  void Refresh();
  void ShowTab(int index);
  QWidget* NewCloseButton();

  WindowParts& parts_;
  bool refreshing_ = false;
};

}  // namespace lifescope::viewer
