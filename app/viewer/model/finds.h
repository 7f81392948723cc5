#pragma once

#include <QObject>
#include <optional>
#include <vector>

#include "documents/analysis_task.h"
#include "lifescope/analysis.h"
#include "workspace/camera.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// The objects that are lit up on the canvas, and the camera's walk through them. They belong to one
// generation of one pattern, and go out when that is left.
class Finds : public QObject {
  Q_OBJECT

 public:
  Finds(Document& document, Camera& camera);

  // `matches` are in the pattern as it is shown.
  void Show(const QString& title, const QString& apgcode, Matches matches);
  // Looks in the background for every copy of the cells in `box`.
  void FindAll(const Rect& box);
  // Goes so many objects on, and round from the end.
  void Step(int objects);
  void Clear();

  bool busy() const { return busy_; }
  const std::vector<Rect>& places() const { return places_; }
  std::optional<size_t> current() const { return current_; }
  // It is empty if the pattern has needed its memory.
  Snapshot cells() const { return cells_.First(); }
  // What Copy should take in place of the pattern, if anything.
  const QString& apgcode() const { return apgcode_; }
  // Empty while there is nothing to show.
  QString Caption() const;

 Q_SIGNALS:
  void Changed();

 private:
  Document& document_;
  Camera& camera_;
  QString title_;
  QString apgcode_;
  BigInt count_;
  std::vector<Rect> places_;
  std::optional<size_t> current_;
  EvictableSnapshots cells_{document_.evictor(), Expendable::kCaches};
  bool busy_ = false;
  AnalysisTask task_;
};

}  // namespace lifescope::viewer
