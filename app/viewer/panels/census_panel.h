#pragma once

#include <QLabel>

#include "viewer/model/errand.h"
#include "viewer/panels/panel.h"
#include "viewer/panels/thumbnail_list.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// What the pattern settles into. While it is visible, it keeps itself up to date.
class CensusPanel : public Panel {
 public:
  explicit CensusPanel(Workspace& workspace);

  void Take();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void Forget(const QString& state, bool busy);

  Workspace& workspace_;
  QLabel* headline_;
  ThumbnailList* list_;
  QPushButton* go_;
  QPushButton* cancel_;
  bool stale_ = true;
  BigInt settles_at_;
  QTimer settle_;
  Errand errand_;
};

}  // namespace lifescope::viewer
