#include <QSpinBox>
#include <QTabBar>

#include "app/viewer/viewer_fixture.h"
#include "editing/editing.h"

namespace lifescope::testing {
namespace {

class Tabbed : public Viewer {
 protected:
  void Draw(int cells) { Drag(PlaceOf({0, 0}), PlaceOf({cells - 1, 0})); }
};

TEST_F(Tabbed, EachKeepsItsPatternUndoViewSpeedAndSelection) {
  EXPECT_FALSE(Find("tabs").isVisible());
  Open("spaceships/glider");
  Press({"Ctrl+T"});
  EXPECT_TRUE(shown().IsEmpty());
  Draw(4);
  Press({"Ctrl+Tab"});
  Press({"Space, +, Ctrl+A, V"});
  WaitForAnalysis();
  Wheel(-3, {100, 100});
  const Viewport first_view = view();
  const std::optional<Rect> selection = document().selection();

  Press({"Ctrl+Tab"});
  EXPECT_EQ(shown().Population(), 4);
  EXPECT_EQ(document().pace().Speed(), 16);
  EXPECT_FALSE(document().selection() || parts().camera.motion());
  Press({"Ctrl+Z"});
  EXPECT_TRUE(shown().IsEmpty());

  auto& tabs = Find<QTabBar>("tabs");
  QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(0).center());
  Settle();
  EXPECT_EQ(shown().generation(), 1);
  EXPECT_EQ(view(), first_view);
  EXPECT_EQ(document().selection(), selection);
  EXPECT_EQ(document().pace().Speed(), 32);
  EXPECT_TRUE(parts().camera.motion());

  tabs.moveTab(0, 1);
  Settle();
  EXPECT_EQ(document().tabs()[1], &document().frame());
  Press({"Ctrl+W"});
  EXPECT_TRUE(shown().IsEmpty());
  Press({"Ctrl+Y"});
  EXPECT_EQ(shown().Population(), 4);
}

TEST_F(Tabbed, ClosingAsksAboutEveryTabWithWorkInIt) {
  Draw(3);
  Press({"Ctrl+D"});
  Press({"Ctrl+T"});
  Expect(Choosing("Don't Save"));
  Expect(Choosing("Cancel"));
  Press({"Ctrl+Q"});
  EXPECT_TRUE(replies.empty());
  ASSERT_TRUE(window->isVisible());
  EXPECT_EQ(document().tabs().size(), 3U);

  Expect(Choosing("Don't Save"));
  Press({"Ctrl+W"});
  EXPECT_EQ(document().tabs().size(), 2U);
  Expect(Choosing("Don't Save"));
  Press({"Ctrl+Q"});
  EXPECT_TRUE(replies.empty());
  EXPECT_FALSE(window->isVisible());
}

TEST_F(Tabbed, AllAreRecoveredAfterACrash) {
  for (int cells = 2; cells <= 6; ++cells) {
    Draw(cells);
    Press({"Ctrl+T"});
  }
  WaitForCopies({2, 3, 4, 5, 6});
  // What a crash would have left.
  std::map<std::string, std::string> left;
  for (const QString& name : RecoveryFiles()) {
    const std::string path = folder / ("recovery/" + name.toStdString());
    left[path] = ReadFile(path);
  }
  window.reset();
  for (const auto& [path, text] : left) WriteFile(path, text);
  Launch();
  EXPECT_THAT(Messages(), ::testing::HasSubstr("5 copies"));
  Choosing("Restore")(parts().banner);
  Settle();
  std::vector<BigInt> populations;
  for (const Frame* frame : document().tabs()) {
    populations.push_back(frame->snapshot.Population());
    EXPECT_TRUE(frame->has_unsaved_edits);
  }
  EXPECT_THAT(populations, ::testing::UnorderedElementsAre(2, 3, 4, 5, 6));
  EXPECT_EQ(RecoveryFiles().size(), 5);
}

TEST_F(Tabbed, AllShareOneBudgetThatPreferencesChangeAtOnce) {
  Launch(1);
  const auto fill = [&] {
    document().Edit({"Fill"},
                    [seed = document().frame().tab](Universe& universe, const Snapshot& present,
                                                    const std::stop_token& stop) {
                      return RandomFill(universe, present, {0, 0, 2048, 2048}, 50, seed, stop);
                    });
    Settle();
  };
  fill();
  ASSERT_FALSE(shown().IsEmpty());
  Press({"Ctrl+T"});
  fill();
  EXPECT_THAT(Messages(), ::testing::HasSubstr("budget"));
  Expect([](QWidget& dialog) {
    dialog.findChild<QSpinBox*>()->setValue(64);
    Choosing("Save")(dialog);
  });
  Press({"Ctrl+,"});
  fill();
  for (const Frame* frame : document().tabs()) EXPECT_GT(frame->snapshot.Population(), 2'000'000);
}

TEST_F(Tabbed, ACommandActsOnTheTabThatWasShownWhenItWasGiven) {
  Draw(3);
  Press({"Ctrl+T"});
  Open("spaceships/glider");
  // Neither the question nor the new pattern's speed may go to the tab with the drawing.
  parts().actions["file.new"]->trigger();
  parts().actions["tab.next"]->trigger();
  Settle();
  document().SetSpeed(7);
  EXPECT_EQ(shown().Population(), 3);
  parts().actions["tab.next"]->trigger();
  parts().actions["tab.close"]->trigger();
  Settle();
  ASSERT_EQ(document().tabs().size(), 1U);
  EXPECT_EQ(shown().Population(), 3);

  Press({"Ctrl+T"});
  document().Load("Opening", TextLoader("text", "#C [[ STEP 30 ]]\n2o$2o!"), {});
  parts().actions["tab.next"]->trigger();
  Settle();
  EXPECT_EQ(document().pace().Speed(), 128);
  Press({"Ctrl+Tab"});
  EXPECT_EQ(document().pace().FrameLength(), 30);
}

TEST_F(Tabbed, AClosedRunCanBeBroughtBack) {
  Open("spaceships/glider");
  GoTo("1000");
  const Cells run = ToCells(shown());
  Press({"Ctrl+W"});
  EXPECT_TRUE(shown().IsEmpty());
  Press({"Ctrl+Shift+T"});
  EXPECT_EQ(ToCells(shown()), run);
  EXPECT_EQ(shown().generation(), 1000);
  Press({"Ctrl+Shift+T"});
  EXPECT_EQ(Advice(), "There is no closed tab to bring back.");
}

}  // namespace
}  // namespace lifescope::testing
