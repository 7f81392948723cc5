#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Viewer, AStrokeIsOneSolidLineAndOneUndoEvenInARun) {
  OpenText("x = 0, y = 0, rule = B/S012345678\no!");
  Click("start");
  WaitUntil([&] { return shown().generation() > 0; });
  QTest::mousePress(&canvas(), Qt::LeftButton, {}, PlaceOf({-10, 0}));
  for (const int x : {10, -5, 10}) QTest::mouseMove(&canvas(), PlaceOf({x, 0}));
  QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, PlaceOf({10, 0}));
  Settle();
  const BigInt drawn_at = shown().generation();
  WaitUntil([&] { return shown().generation() > drawn_at + 1; });
  EXPECT_EQ(lifescope::testing::Picture(ToCells(shown())), std::string(21, 'O'));
  Press({"Ctrl+Z"});
  EXPECT_EQ(shown().Population(), 1);
}

TEST_F(Viewer, DrawingWhenZoomedOutSaysToZoomIn) {
  Wheel(-12, {200, 200});
  Drag({200, 200}, {200, 200});
  EXPECT_THAT(Advice(), HasSubstr("Zoom in"));
  EXPECT_TRUE(shown().IsEmpty());
}

TEST_F(Viewer, EditsAndCopiesAtAnyCoordinate) {
  Open("sir-robin");
  GoTo("1e12");
  Press({"Ctrl+A, Ctrl+C"});
  const std::string copied = QApplication::clipboard()->text().toStdString();
  Universe universe = NewUniverse();
  EXPECT_EQ(Parsed(universe, copied).Population(), 290);
  EXPECT_LT(copied.size(), 800U);

  const Point far{BigInt(1) << 100, BigInt(1) << 100};
  parts().camera.CentreOn(far);
  Settle();
  Drag(PlaceOf(far), PlaceOf(far));
  EXPECT_TRUE(shown().IsAlive(far));
}

TEST_F(Viewer, SelectMoveTurnAndClear) {
  OpenText("3o5bo$o!");
  const auto picture = [&] { return lifescope::testing::Picture(ToCells(shown())); };
  Press({"F4"});
  Drag(PlaceOf({0, 0}), PlaceOf({2, 1}));
  EXPECT_EQ(document().selection(), (Rect{0, 0, 3, 2}));
  Press({"X"});
  EXPECT_EQ(picture(), "OOO.....O/..O");
  Drag(PlaceOf({1, 0}), PlaceOf({3, 1}));
  EXPECT_EQ(picture(), "......O/OOO/..O");
  Press({"Del"});
  EXPECT_EQ(picture(), "O");
  Press({"Ctrl+Z, Shift+Del, >"});
  EXPECT_EQ(picture(), ".O/.O/OO");
  Press({"Ctrl+X"});
  EXPECT_TRUE(shown().IsEmpty());
}

TEST_F(Viewer, APasteTurnsBeforeItDropsAndOffersItsRule) {
  QApplication::clipboard()->setText("x = 3, y = 2, rule = HighLife\n3o$o!");
  Press({"Ctrl+V, >, Y"});
  EXPECT_TRUE(shown().IsEmpty());
  Press({"Return"});
  EXPECT_EQ(lifescope::testing::Picture(ToCells(shown())), ".O/.O/OO");
  EXPECT_THAT(Messages(), HasSubstr("B36/S23"));
  Choosing("Switch Rule")(parts().banner);
  Settle();
  EXPECT_EQ(shown().rule().ToString(), "B36/S23");
}

TEST_F(Viewer, TheRuleBoxChecksAsYouType) {
  Press({"Ctrl+U"});
  QLineEdit* field = Find<QComboBox>("rule").lineEdit();
  QTest::keyClicks(field, "B9");
  WaitUntil([&] { return Advice().find("'9' is not a neighbour count") != std::string::npos; });
  Press({"Return"});
  EXPECT_EQ(shown().rule(), Rule());
  Press({"Backspace, 2, Return"});
  EXPECT_EQ(shown().rule().ToString(), "B2/S");
  EXPECT_FALSE(document().running());
}

}  // namespace
}  // namespace lifescope::testing
