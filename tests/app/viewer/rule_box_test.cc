// What becomes of a rule that has been typed, but not yet entered.

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class TypedRule : public Viewer {
 protected:
  QComboBox& box() { return Find<QComboBox>("rule"); }
  std::string Text() { return box().currentText().toStdString(); }
  void Type(const QString& text) {
    Press({"Ctrl+U"});
    QTest::keyClicks(box().lineEdit(), text);
    ClosePopup();
  }
  void ClosePopup() {
    if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
    QApplication::processEvents();
    Settle();
  }
  void UseAnotherWindow() {
    other_.show();
    other_.activateWindow();
    WaitUntil([&] { return other_.isActiveWindow(); });
  }

 private:
  QWidget other_;
};

TEST_F(TypedRule, WaitsForEnterWhileAMenuOrAnotherWindowIsUsed) {
  const std::vector<std::function<void()>> errands = {
      [&] { UseAnotherWindow(); }, [&] { window->menuBar()->actions().front()->menu()->popup({}); },
      [&] { box().showPopup(); },
      [&] {
        window->menuBar()->setFocus(Qt::MenuBarFocusReason);
        box().setFocus(Qt::MenuBarFocusReason);
      }};
  for (size_t errand = 0; errand < errands.size(); ++errand) {
    for (const auto& [typed, rule] : {std::pair("B2/S", "B2/S"), {"HighLife", "B36/S23"}}) {
      SCOPED_TRACE(errand);
      const Rule before = shown().rule();
      Type(typed);
      errands[errand]();
      ClosePopup();
      EXPECT_EQ(Text(), typed);
      EXPECT_EQ(shown().rule(), before);
      Press({"Return"});
      EXPECT_EQ(shown().rule().ToString(), rule);
    }
  }
}

TEST_F(TypedRule, IsDroppedWithItsAdviceWhenTheUserMovesOn) {
  const std::vector<std::function<void()>> moves = {
      [&] { Press({"Esc"}); }, [&] { Open("spaceships/glider"); }, [&] { Press({"Ctrl+T"}); },
      [&] { Press({"Ctrl+Tab"}); },
      [&] {
        Expect(Choosing("Use This Rule"));
        Press({"Ctrl+Shift+U"});
      },
      // A click that brings the window back may reach the canvas before the window is active.
      [&] {
        UseAnotherWindow();
        canvas().setFocus();
        Settle();
      }};
  for (size_t move = 0; move < moves.size(); ++move) {
    SCOPED_TRACE(move);
    Type("B36/S1");
    WaitUntil([&] { return Advice().starts_with("Enter changes the rule to B36/S1"); });
    moves[move]();
    EXPECT_EQ(Text(), "B3/S23");
    EXPECT_EQ(shown().rule(), Rule());
    EXPECT_EQ(window->focusWidget(), &canvas());
    EXPECT_FALSE(Advice().starts_with("Enter changes"));
  }
}

TEST_F(TypedRule, IsRedWhileItIsWrong) {
  const auto is_red = [&] {
    const QColor ink = box().lineEdit()->palette().color(QPalette::Text);
    return ink.red() > ink.green() + 80;
  };
  EXPECT_FALSE(is_red());
  Type("B9");
  Press({"Return"});
  EXPECT_TRUE(is_red());
  Press({"Esc"});
  EXPECT_FALSE(is_red());
}

}  // namespace
}  // namespace lifescope::testing
