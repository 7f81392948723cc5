#pragma once

#include <QObject>
#include <optional>

#include "documents/analysis_task.h"
#include "workspace/document.h"

namespace lifescope::viewer {

// Counts the live cells in the selection, in the background.
class SelectionCounter : public QObject {
  Q_OBJECT

 public:
  explicit SelectionCounter(Document& document);

  // It may be a moment out of date.
  const std::optional<BigInt>& population() const { return population_; }

 Q_SIGNALS:
  void Changed();

 private:
  void Count();

  const Document& document_;
  std::optional<BigInt> population_;
  bool busy_ = false;
  bool stale_ = false;
  AnalysisTask task_;
};

}  // namespace lifescope::viewer
