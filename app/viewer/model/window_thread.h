#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <functional>
#include <mutex>

#include "workspace/signal.h"

namespace lifescope::viewer {

// Held while a call is posted from another thread, and passed through before each event. Qt's own
// lock orders those two as well, but ThreadSanitizer cannot see it.
inline std::mutex posting_mutex;

// Any thread may call it.
template <typename Receiver, typename Call>
void PostTo(Receiver* receiver, Call call) {
  const std::lock_guard lock(posting_mutex);
  QMetaObject::invokeMethod(receiver, std::move(call), Qt::QueuedConnection);
}

// The Dispatcher for a background task that the window owns.
inline void CallOnWindowThread(std::function<void()> call) { PostTo(qApp, std::move(call)); }

// As QObject::connect, for a signal of the workspace.
template <typename... Arguments, typename Receiver, typename Slot>
void On(const Signal<Arguments...>& signal, Receiver* receiver, Slot slot) {
  if constexpr (std::is_member_function_pointer_v<Slot>) {
    On(signal, receiver, std::bind_front(slot, receiver));
  } else {
    signal.Connect([alive = QPointer<const QObject>(receiver),
                    listener = signal.Adapted(slot)](Arguments... arguments) {
      if (alive) listener(arguments...);
    });
  }
}

}  // namespace lifescope::viewer
