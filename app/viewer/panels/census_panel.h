#pragma once

#include <QLabel>

#include "viewer/panels/panel.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/qt_text.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Shows the CensusTaker's table.
class CensusPanel : public Panel {
 public:
  explicit CensusPanel(WindowParts& parts);

 protected:
  void showEvent(QShowEvent* /*event*/) override { census_.SetWatched(true); }
  void hideEvent(QHideEvent* /*event*/) override { census_.SetWatched(false); }

 private:
  void Refresh();

  CensusTaker& census_;
  QLabel* headline_;
  ThumbnailList* list_;
  QPushButton* go_;
  QPushButton* cancel_;
  QPushButton* further_;
  QLabel* remark_ = Paragraph();
};

}  // namespace lifescope::viewer
