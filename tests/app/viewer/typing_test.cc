// Keys go where the user is looking: to a text field, or else to the pattern.

#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSpinBox>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class Keyboard : public Viewer {
 protected:
  QPlainTextEdit& FocusComments() {
    Press({"Alt+5"});
    auto& comments = Find<QPlainTextEdit>("Comments");
    comments.setFocus();
    return comments;
  }
  const std::vector<std::string>& Comments() { return document().frame().info->comments; }
};

TEST_F(Keyboard, APasteIntoTheCommentsIsMeasuredWithoutWhatItReplaces) {
  std::string lines;
  for (int line = 0; line < 5'000; ++line) lines += "#C line\n";
  OpenText(lines + "3o!");
  FocusComments();
  QApplication::clipboard()->setText("one\ntwo");
  Press({"Ctrl+V"});
  EXPECT_EQ(Comments().size(), 5'000U);
  QApplication::clipboard()->setText("hi");
  Press({"Ctrl+V"});
  EXPECT_EQ(Comments().front(), "hiline");
  Press({"Ctrl+A, Ctrl+V"});
  EXPECT_THAT(Comments(), ::testing::ElementsAre("hi"));
}

}  // namespace
}  // namespace lifescope::testing
