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
  QString advice() const { return advice_->text(); }

 private:
  void Refresh();
  QString AdviceOnGhost() const;

  const Ghost& ghost_;
  const Foresight& foresight_;
  const Finds& finds_;
  QWidget* key_;
  QString hint_;
  QLabel* verdict_;
  QLabel* advice_;
};

}  // namespace lifescope::viewer
