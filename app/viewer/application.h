#pragma once

#include <QApplication>
#include <QFileOpenEvent>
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
  // On macOS, a file that is double-clicked comes this way and not as an argument.
  void FileChosen(const QUrl& url);

 protected:
  bool event(QEvent* event) override {
    if (event->type() == QEvent::FileOpen)
      Q_EMIT FileChosen(static_cast<QFileOpenEvent*>(event)->url());
    return QApplication::event(event);
  }
};

}  // namespace lifescope::viewer
