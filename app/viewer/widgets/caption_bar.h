#pragma once

#include <QFrame>
#include <QLabel>

#include "viewer/model/finds.h"
#include "viewer/model/foresight.h"
#include "viewer/theme.h"
#include "workspace/ghost.h"

namespace lifescope::viewer {

// The strip under the canvas that says what a ghost will do, or what has been found. It hides
// itself when it has nothing to say.
class CaptionBar : public QFrame {
 public:
  CaptionBar(const Ghost& ghost, const Foresight& foresight, const Finds& finds,
             const Theme& theme);

  // For when there is no ghost.
  void SetHint(const QString& hint);
  const QString& advice() const { return whole_advice_; }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { Refresh(); }

 private:
  void Refresh();
  QString AdviceOnGhost() const;

  const Ghost& ghost_;
  const Foresight& foresight_;
  const Finds& finds_;
  QWidget* key_;
  QString hint_;
  QString whole_advice_;
  QLabel* verdict_;
  QLabel* advice_;
};

}  // namespace lifescope::viewer
