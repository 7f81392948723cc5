#pragma once

#include "viewer/panels/panel.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// Population against generation. Clicking or dragging in it travels in time.
class GraphPanel : public Panel {
 public:
  explicit GraphPanel(Workspace& workspace);
};

}  // namespace lifescope::viewer
