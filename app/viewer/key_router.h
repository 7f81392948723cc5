#pragma once

#include <QObject>

#include "viewer/window_parts.h"

namespace lifescope::viewer {

// Shares the keyboard between the window's commands and the widget that has the focus.
//
// A text field gets every plain key, and no key changes the pattern until Esc or a click elsewhere
// leaves the field. A list or a number box gets only the keys that it has a use for.
class KeyRouter : public QObject {
 public:
  explicit KeyRouter(WindowParts& parts);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  WindowParts& parts_;
};

}  // namespace lifescope::viewer
