#pragma once

#include <QCoreApplication>
#include <functional>
#include <mutex>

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

}  // namespace lifescope::viewer
