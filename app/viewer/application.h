#pragma once

#include <QApplication>
#include <new>

#include "viewer/model/window_thread.h"

namespace lifescope::viewer {

// Keeps a failed allocation on the window's thread from ending the program. The pattern lives with
// the worker, so all that is lost is the one event that was being handled.
class Application : public QApplication {
  Q_OBJECT

 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    { const std::lock_guard after_any_post(posting_mutex); }
    try {
      return QApplication::notify(receiver, event);
    } catch (const std::bad_alloc&) {
      Q_EMIT RanOutOfMemory();
      return true;
    }
  }

 Q_SIGNALS:
  void RanOutOfMemory();
};

}  // namespace lifescope::viewer
