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
  void Type(const std::string& text) {
    for (const char letter : text) QTest::keyClick(window->windowHandle(), letter);
    Settle();
  }
  // Through the window, as a real click comes.
  void ClickAt(QWidget& widget, QPoint place) {
    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {},
                      widget.mapTo(window.get(), place));
    Settle();
  }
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

TEST_F(Keyboard, NeitherThePanelsKeyNorTabHandsTypingToThePattern) {
  Open("spaceships/glider");
  const Snapshot before = shown();
  Press({"Alt+5, Esc, Alt+5"});
  Type("my box");
  EXPECT_EQ(document().frame().info->name, "my boxGlider");
  for (int field = 0; field < 4; ++field) {
    QTest::keyClick(window->windowHandle(), Qt::Key_Tab);
    Type("x");
    EXPECT_TRUE(shown().HasSameCells(before));
  }
  EXPECT_EQ(document().frame().info->author, "x");
}

TEST_F(Keyboard, APanelWithATextFieldOpensForTyping) {
  Open("spaceships/glider");
  const Snapshot before = shown();
  for (const auto& [keys, field] :
       {std::pair("Alt+1", "search"), std::pair("Alt+5", "Name"),
        std::pair("Alt+6", "outcome_words"), std::pair("Alt+7", "soup_seed")}) {
    Press({keys});
    Type("my box");
    EXPECT_TRUE(Find<QLineEdit>(field).text().contains("my box")) << field;
    EXPECT_TRUE(shown().HasSameCells(before)) << field;
    Press({keys});
  }
  EXPECT_THAT(document().frame().info->name, ::testing::HasSubstr("Glider"));
}

TEST_F(Keyboard, NoKeyInATextFieldChangesThePattern) {
  // The author is too long to edit, and such a field takes fewer keys for itself.
  OpenText("#O " + std::string(9'000, 'x') + "\nbo$2bo$3o!");
  Press({"Space, X, Ctrl+A, Ctrl+C"});
  const Snapshot before = shown();
  for (const auto& [keys, field] :
       {std::pair("Alt+5", "Comments"), std::pair("Alt+5", "Name"), std::pair("Alt+5", "Author"),
        std::pair("Alt+1", "search"), std::pair("Alt+6", "outcome_words"),
        std::pair("Alt+7", "soup_seed"), std::pair("Ctrl+U", "rule")}) {
    Press({keys});
    Find(field).setFocus();
    for (const char* key : {"Ctrl+F", "Ctrl+I", "Ctrl+X", "Ctrl+Z", "Ctrl+Space", "Ctrl+R",
                            "Ctrl+5", "Ctrl+Shift+V", "Alt+J", "Del", "Shift+Left"}) {
      Press({key});
      ASSERT_TRUE(shown().HasSameCells(before) && shown().rule() == before.rule())
          << key << " in " << field;
    }
    Press({keys});
  }
  Press({"Esc, Ctrl+F"});
  EXPECT_EQ(shown().Population(), 9);
}

TEST_F(Keyboard, SpaceStepsAfterAClickInTheLibrary) {
  Open("spaceships/glider");
  Press({"Ctrl+L"});
  WaitUntil([&] { return parts().catalogue.complete(); });
  Type("gun");
  auto& list = *Find("panel.library").findChild<QListWidget*>();
  ClickAt(*list.viewport(), list.visualItemRect(list.item(0)).center());
  Press({"Space, Down"});
  EXPECT_EQ(shown().generation(), 1);
  EXPECT_EQ(list.currentRow(), 1);
  Press({"Return"});
  EXPECT_GT(shown().Population(), 5);
}

TEST_F(Keyboard, ANumberBoxTakesOnlyDigits) {
  Press({"Alt+6"});
  auto& radius = Find<QSpinBox>("radius");
  radius.setFocus();
  radius.selectAll();
  Press({"7, Space, Return"});
  EXPECT_EQ(radius.value(), 7);
  EXPECT_EQ(shown().generation(), 1);
}

TEST_F(Keyboard, AClickElsewhereOrClosingThePanelLeavesAField) {
  QPlainTextEdit& comments = FocusComments();
  ClickAt(*comments.viewport(), {5, 5});
  Type("a b");
  ClickAt(Find("faster"), {5, 5});
  Press({"Space"});
  EXPECT_EQ(shown().generation(), 1);
  Press({"Alt+7"});
  Find("panel.soups").close();
  Press({"Space"});
  EXPECT_EQ(shown().generation(), 2);
  EXPECT_THAT(Comments(), ::testing::ElementsAre("a b"));
}

}  // namespace
}  // namespace lifescope::testing
