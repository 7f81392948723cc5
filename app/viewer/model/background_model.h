#pragma once

#include "documents/analysis_task.h"
#include "viewer/model/window_thread.h"
#include "viewer/qt_text.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// Something about the document that is worked out in the background, for the window to show.
class BackgroundModel : public QObject {
 public:
  bool busy() const { return busy_; }

  Signal<> changed;

 protected:
  explicit BackgroundModel(Document& document, Urgency urgency = Urgency::kLow)
      : document_(document),
        task_(document.universe(), document.evictor(), CallOnWindowThread, urgency) {}

  Document& document_;
  bool busy_ = false;
  AnalysisTask task_;
};

}  // namespace lifescope::viewer
