#pragma once

#include <QApplication>
#include <QTest>
#include <deque>
#include <functional>
#include <memory>

#include "support/helpers.h"
#include "viewer/main_window.h"

namespace lifescope::testing {

// A whole window, driven through Qt's events.
class Viewer : public ::testing::Test {
 protected:
  void SetUp() override { Launch(); }
  void Launch(size_t mebibytes = 256);

  viewer::WindowParts& parts() { return window->parts(); }
  Document& document() { return parts().document; }
  viewer::Canvas& canvas() { return parts().canvas; }
  const Snapshot& shown() { return document().snapshot(); }
  const Viewport& view() { return parts().camera.view(); }
  template <typename Widget = QWidget>
  Widget& Find(const QString& name) {
    auto* found = window->findChild<Widget*>(name);
    if (found == nullptr) throw std::runtime_error("no widget " + name.toStdString());
    return *found;
  }

  void SetRule(const std::string& rule) {
    parts().workspace.Run("run.choose_rule", {{"rule", rule}});
  }

  // Throws if the condition takes absurdly long.
  static void WaitUntil(const std::function<bool()>& condition);
  // Waits for the worker's jobs and the camera.
  void Settle();
  void WaitForAnalysis();
  // Waits for recovery copies with these populations. The first copy may be of half a stroke.
  void WaitForCopies(const std::vector<BigInt>& populations);

  // Each of these settles.
  void Open(const std::string& library_name);
  void OpenText(const std::string& text);
  void Press(const QKeySequence& keys);
  void Click(const QString& button);
  void Drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
  void Wheel(int notches, QPoint at);
  void GoTo(const QString& generation);
  void RunPast(const BigInt& generation);

  // Each dialog that opens is given to the next of these.
  using Reply = std::function<void(QWidget&)>;
  void Expect(const Reply& reply) { replies.push_back(reply); }
  static Reply Typing(const QString& text);
  static Reply Choosing(const QString& button);

  // Unlike QTest::mouseMove, it leaves the platform's cursor, which outlives a test, where it is.
  void Hover(QPoint place);
  QPoint PlaceOf(const Point& cell);
  QImage Picture() { return canvas().grab().toImage(); }
  std::string Messages() { return parts().banner.Messages().join('\n').toStdString(); }
  std::string Advice() { return window->statusBar()->currentMessage().toStdString(); }
  QString PathOf(const std::string& name) { return QString::fromStdString(folder / name); }
  QStringList RecoveryFiles(const QString& pattern = "*.mc");

  TemporaryFolder folder;
  std::unique_ptr<viewer::Settings> settings;
  std::unique_ptr<viewer::MainWindow> window;
  std::deque<Reply> replies;
  // What to do with a dialog that no test expected.
  Reply unexpected = [](QWidget& dialog) {
    ADD_FAILURE() << "unexpected dialog: " << dialog.windowTitle().toStdString();
    dialog.close();
  };

 private:
  QTimer dialog_watch_;
};

}  // namespace lifescope::testing
