#pragma once

#include "viewer/panels/panel.h"
#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Population against generation. Clicking or dragging in it travels in time.
class GraphPanel : public Panel {
 public:
  explicit GraphPanel(WindowParts& parts);
};

}  // namespace lifescope::viewer
