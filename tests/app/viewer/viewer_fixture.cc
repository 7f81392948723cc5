#include "app/viewer/viewer_fixture.h"

#include <sched.h>

#include <QAbstractButton>
#include <QDir>
#include <QLineEdit>
#include <QThread>
#include <QWheelEvent>
#include <cstdarg>

#include "viewer/application.h"

namespace lifescope::testing {

void Viewer::Launch(size_t mebibytes) {
  window.reset();
  settings.reset();
  settings = std::make_unique<viewer::Settings>(PathOf("settings.ini"));
  window = std::make_unique<viewer::MainWindow>(*settings, NewUniverse(mebibytes, 2),
                                                PathOf("recovery"), std::chrono::milliseconds(30));
  window->resize(1024, 640);
  window->show();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
  dialog_watch_.disconnect();
  QObject::connect(&dialog_watch_, &QTimer::timeout, [this] {
    QWidget* dialog = QApplication::activeModalWidget();
    if (dialog == nullptr || dialog->property("answering").toBool()) return;
    const Reply reply = replies.empty() ? unexpected : replies.front();
    if (!replies.empty()) replies.pop_front();
    // A reply may open another dialog, which this timer could not see while still in this call.
    dialog->setProperty("answering", true);
    QTimer::singleShot(0, dialog, [dialog, reply] {
      reply(*dialog);
      dialog->setProperty("answering", false);
    });
  });
  dialog_watch_.start(5);
}

void Viewer::WaitUntil(const std::function<bool()>& condition) {
  const Stopwatch waited;
  for (QApplication::processEvents(); !condition(); QApplication::processEvents()) {
    if (waited.Elapsed() > Seconds(120)) throw std::runtime_error("waited in vain");
    QThread::usleep(300);
  }
}

void Viewer::Settle() {
  WaitUntil([&] { return !document().runner().HasJobs() && !parts().camera.animating(); });
  // With no window manager, nothing gives the window back its focus after a dialog.
  if (window->isVisible() && !window->isActiveWindow()) {
    window->activateWindow();
    WaitUntil([&] { return window->isActiveWindow(); });
  }
}

void Viewer::WaitForAnalysis() {
  Settle();
  WaitUntil([&] { return !parts().analyst.busy(); });
  Settle();
}

QStringList Viewer::RecoveryFiles(const QString& pattern) {
  return QDir(PathOf("recovery")).entryList({pattern}, QDir::Files | QDir::Hidden);
}

void Viewer::WaitForCopies(const std::vector<BigInt>& populations) {
  Universe universe = NewUniverse();
  WaitUntil([&] {
    std::vector<BigInt> copied;
    for (const QString& name : RecoveryFiles()) {
      const std::string copy = ReadFile(folder / ("recovery/" + name.toStdString()));
      copied.push_back(Parsed(universe, copy).Population());
    }
    return std::ranges::is_permutation(copied, populations);
  });
}

void Viewer::Open(const std::string& library_name) {
  OpenText(ReadFile(SourcePath("patterns/" + library_name + ".rle")));
}

void Viewer::OpenText(const std::string& text) {
  window->files().OpenText("text", text);
  Settle();
}

void Viewer::Press(const QKeySequence& keys) {
  for (int i = 0; i < keys.count(); ++i) {
    QTest::keyClick(window->windowHandle(), keys[i].key(), keys[i].keyboardModifiers());
    Settle();
  }
}

void Viewer::Click(const QString& button) {
  QTest::mouseClick(&Find<QAbstractButton>(button), Qt::LeftButton);
  Settle();
}

void Viewer::Drag(QPoint from, QPoint to, Qt::MouseButton button) {
  QTest::mousePress(&canvas(), button, {}, from);
  QTest::mouseMove(&canvas(), to);
  QTest::mouseRelease(&canvas(), button, {}, to);
  Settle();
}

void Viewer::Wheel(int notches, QPoint at) {
  for (int i = 0; i < std::abs(notches); ++i) {
    QWheelEvent event(at, at, {}, {0, notches > 0 ? 120 : -120}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&canvas(), &event);
  }
  Settle();
}

void Viewer::GoTo(const QString& generation) {
  Expect(Typing(generation));
  Press({"Ctrl+G"});
}

void Viewer::RunPast(const BigInt& generation) {
  Click("start");
  WaitUntil([&] { return shown().generation() > generation; });
  Click("stop");
  document().AfterJobs({});
  Settle();
}

Viewer::Reply Viewer::Typing(const QString& text) {
  return [text](QWidget& dialog) {
    auto* field = dialog.findChild<QLineEdit*>();
    field->setText(text);
    QTest::keyClick(field, Qt::Key_Return);
  };
}

Viewer::Reply Viewer::Choosing(const QString& button) {
  return [button](QWidget& parent) {
    for (QAbstractButton* candidate : parent.findChildren<QAbstractButton*>()) {
      if (candidate->isVisible() && candidate->text().remove('&') == button)
        return candidate->click();
    }
    ADD_FAILURE() << "no button " << button.toStdString();
    parent.close();
  };
}

void Viewer::Hover(QPoint place) {
  QMouseEvent event(QEvent::MouseMove, place, canvas().mapToGlobal(place), Qt::NoButton, {}, {});
  QApplication::sendEvent(&canvas(), &event);
}

QPoint Viewer::PlaceOf(const Point& cell) {
  const Pixel middle = view().MiddleOf(cell);
  return QPointF(middle.x, middle.y).toPoint();
}

}  // namespace lifescope::testing

#ifdef LIFESCOPE_SANITIZE_THREAD
// QProcess starts a child in shared memory, which ThreadSanitizer takes for a fork. So make it one.
extern "C" int __interceptor_clone(int (*)(void*), void*, int, void*, pid_t*, void*, pid_t*);
extern "C" int clone(int (*work)(void*), void* stack, int flags, void* argument, ...) noexcept {
  va_list more;
  va_start(more, argument);
  pid_t* handle = va_arg(more, pid_t*);
  va_end(more);
  return __interceptor_clone(work, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, handle,
                             nullptr, nullptr);
}
#endif

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  // Qt's file dialog keeps settings of its own, which must not be the user's.
  const lifescope::testing::TemporaryFolder home;
  qputenv("XDG_CONFIG_HOME", home.path().c_str());
  qputenv("XDG_DATA_HOME", home.path().c_str());
  std::filesystem::current_path(home.path());
  // Nor does the library find Golly's patterns, unless a test puts some here.
  qputenv("XDG_DATA_DIRS", home.path().c_str());
  qputenv("XDG_RUNTIME_DIR", home.path().c_str());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_SCALE_FACTOR", "1");
  qunsetenv("DBUS_SESSION_BUS_ADDRESS");
  const lifescope::viewer::Application application(argc, argv);
  QApplication::setQuitOnLastWindowClosed(false);
  return RUN_ALL_TESTS();
}
