// A builder's jobs: timing, placing and combining.

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QSpinBox>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class Building : public Viewer {
 protected:
  void Carry(const std::string& text, const Point& cell) {
    QApplication::clipboard()->setText(QString::fromStdString(text));
    Hover(PlaceOf(cell));
    Press({"Ctrl+V"});
  }
  std::string Verdict() {
    Settle();
    WaitUntil([&] { return !parts().foresight.busy(); });
    return parts().foresight.verdict().toStdString();
  }
  std::string ShownPicture() { return lifescope::testing::Picture(ToCells(shown())); }

  const Cells glider = FromPicture(".O./..O/OOO");
};

TEST_F(Building, OneGliderIsTimedAndNudgedApartFromAnother) {
  OpenText("bo9bo$2bo7bo$3o7b3o!");
  Model left{glider};
  Model right{Shifted(FromPicture(".O./O../OOO"), 10, 0)};
  const auto expect_both = [&] {
    Cells both = left.cells;
    both.insert(right.cells.begin(), right.cells.end());
    EXPECT_EQ(ToCells(shown()), both);
    EXPECT_EQ(shown().generation(), 0);
  };
  document().Select(Rect{-2, -2, 7, 7});
  Press({"S"});
  EXPECT_EQ(document().selection(), (Rect{0, 0, 3, 3}));
  WaitUntil([&] { return Find<QLabel>("position").text().startsWith("3 × 3 at 0, 0: 5 cells"); });
  Press({"Ctrl+Space, Ctrl+Space, Ctrl+Space, Shift+Space"});
  left.Step(3);
  right.Step();
  expect_both();
  // It passes through the other glider and leaves that whole.
  for (int i = 0; i < 16; ++i) Press({"Shift+Right"});
  Press({"Shift+Up"});
  left.cells = Shifted(left.cells, 16, -1);
  expect_both();
  Press({"Ctrl+Z"});
  left.cells = Shifted(left.cells, -16, 1);
  expect_both();
}

TEST_F(Building, KeysThatAreTypedAheadOfAPasteActOnItsGhost) {
  OpenText("bo$2bo$3o!");
  QApplication::clipboard()->setText("3o!");
  Hover(PlaceOf({1, 1}));
  for (const char* id : {"edit.cut", "edit.paste", "edit.flip_x", "edit.nudge_left", "run.toggle"})
    parts().actions[id]->trigger();
  Settle();
  EXPECT_EQ(ToCells(shown()), Shifted(FromPicture(".O./O../OOO"), -1, 0));
  EXPECT_FALSE(document().running());
}

TEST_F(Building, TheGhostIsAdvancedRewoundAndNudged) {
  Carry("bo$2bo$3o!", {1, 1});
  Press({"Space, Space, Shift+Left, Return"});
  Model later{Shifted(glider, -1, 0)};
  later.Step(2);
  EXPECT_EQ(ToCells(shown()), later.cells);
  EXPECT_EQ(shown().generation(), 0);

  Press({"Ctrl+Z, Ctrl+V"});
  Press({"Backspace, Backspace, Backspace, Return"});
  Model earlier{ToCells(shown())};
  earlier.Step(3);
  EXPECT_EQ(earlier.cells, glider);

  Press({"Ctrl+Z"});
  Carry("b2o$2o$bo!", {1, 1});
  Press({"Backspace"});
  EXPECT_THAT(Advice(), HasSubstr("where the ghost begins"));
  Press({"Return"});
  EXPECT_EQ(ToCells(shown()), FromPicture(".OO/OO./.O."));
}

TEST_F(Building, PasteModesCombineAsTheirNamesSay) {
  OpenText("2o3bo!");
  for (const char* expected : {"OOO..O", "OO..O", "O.O..O", "O....O", "OOO..O"}) {
    Carry("obo!", {1, 0});
    Press({"Return"});
    EXPECT_EQ(ShownPicture(), expected);
    Press({"Ctrl+Z, Shift+M"});
  }
}

TEST_F(Building, XorTakesAMarkForADeadCell) {
  OpenText("x = 3, y = 1, rule = LifeHistory\nBAA!");
  Carry("x = 3, y = 1, rule = LifeHistory\nABA!", {1, 0});
  Press({"Shift+M, Return"});
  EXPECT_EQ(shown().StateAt({0, 0}), 1);
  EXPECT_EQ(shown().StateAt({1, 0}), 1);
  EXPECT_EQ(shown().StateAt({2, 0}), 0);
}

TEST_F(Building, UndoAndRedoTakeTheSelectionWithItsCells) {
  OpenText("3o!");
  document().Select(Rect{0, 0, 3, 1});
  Press({"Shift+Down, Shift+Down"});
  Press({"Ctrl+Z"});
  EXPECT_EQ(document().selection(), (Rect{0, 0, 3, 1}));
  Press({"Ctrl+Y"});
  EXPECT_EQ(document().selection(), (Rect{0, 2, 3, 1}));
  Press({"Shift+Right"});
  EXPECT_EQ(shown().Bounds(), (Rect{1, 2, 3, 1}));
}

TEST_F(Building, ForesightShowsTheLaneAndTheEndBeforeTheDrop) {
  Open("guns/gosper-glider-gun");
  Wheel(-2, canvas().rect().center());
  const QColor plain = Picture().pixelColor(PlaceOf({31, 17}));
  Carry("2o$o$b3o$3bo!", {0, 20});
  EXPECT_EQ(Verdict(), "Growing by 5 cells every 30 generations (no reaction)");
  EXPECT_TRUE(parts().foresight.path().IsAlive({31, 17}));
  EXPECT_NE(Picture().pixelColor(PlaceOf({31, 17})), plain);
  Hover(PlaceOf({27, 14}));
  EXPECT_EQ(Verdict(), "Oscillator, period 30, at generation 1 (the ghost survives)");
  EXPECT_FALSE(parts().foresight.path().IsAlive({31, 17}));
  Press({"Escape"});
  EXPECT_EQ(Verdict(), "");
  EXPECT_EQ(Picture().pixelColor(PlaceOf({31, 17})), plain);
}

TEST_F(Building, ForesightFollowsADraggedSelection) {
  OpenText("3o7bo!");
  Press({"F4"});
  document().Select(Rect{10, 0, 1, 1});
  QTest::mousePress(&canvas(), Qt::LeftButton, {}, PlaceOf({10, 0}));
  QTest::mouseMove(&canvas(), PlaceOf({3, 0}));
  EXPECT_EQ(Verdict(), "Deletes the blinker; makes a beehive, at generation 2");
  QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, PlaceOf({3, 0}));
  EXPECT_EQ(Verdict(), "");
}

TEST_F(Building, OneClickUsesAPlacementAndTheNextReplacesIt) {
  Open("guns/gosper-glider-gun");
  Wheel(-2, canvas().rect().center());
  Find<QSpinBox>("radius").setValue(2);
  Carry("2o$o$b3o$3bo!", {33, 21});
  Press({"Ctrl+Return"});
  WaitUntil([&] { return !parts().placements.busy(); });
  auto& list = Find<QListWidget>("outcomes");
  EXPECT_GT(list.count(), 2);
  Find<QComboBox>("filter").setCurrentText("The ghost survives");
  ASSERT_EQ(list.count(), 1);
  EXPECT_EQ(list.item(0)->text(), "Oscillator, period 30");
  const auto click = [&] {
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(0)).center());
    Settle();
    return ToCells(shown());
  };
  const Cells first = click();
  Model model{click()};
  EXPECT_NE(model.cells, first);
  EXPECT_EQ(model.cells.size(), 36U + 7);
  model.Step(120);
  const Cells settled = model.cells;
  model.Step(30);
  EXPECT_EQ(model.cells, settled);

  Press({"Space"});
  const Cells stepped = ToCells(shown());
  EXPECT_EQ(click(), stepped);
  EXPECT_THAT(Messages(), HasSubstr("has changed since"));
  Press({"Ctrl+Z, Ctrl+Z"});
  EXPECT_EQ(shown().Population(), 36);
}

TEST_F(Building, LinesAndRectanglesAreOneStepEach) {
  Press({"Shift+R"});
  Drag(PlaceOf({3, 2}), PlaceOf({0, 0}));
  EXPECT_EQ(ShownPicture(), "OOOO/O..O/OOOO");
  Press({"Ctrl+Z, Shift+L"});
  QTest::mousePress(&canvas(), Qt::LeftButton, {}, PlaceOf({0, 0}));
  QMouseEvent move(QEvent::MouseMove, PlaceOf({2, 3}), PlaceOf({2, 3}), Qt::NoButton,
                   Qt::LeftButton, Qt::ShiftModifier);
  QApplication::sendEvent(&canvas(), &move);
  QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, PlaceOf({2, 3}));
  Settle();
  EXPECT_EQ(ToCells(shown()), FromPicture("O../.O./..O"));
}

TEST_F(Building, ARecentStampComesBack) {
  for (const char* text : {"3o!", "2o$2o!", "2o$2o!"}) {
    Carry(text, {0, 0});
    Press({"Escape"});
  }
  Expect([](QWidget& dialog) {
    auto* list = dialog.findChild<QListWidget*>();
    EXPECT_EQ(list->count(), 2);
    list->setCurrentRow(1);
    Choosing("Paste")(dialog);
  });
  Press({"Ctrl+Shift+V, Return"});
  EXPECT_EQ(ShownPicture(), "OOO");
}

TEST_F(Building, ARightClickOffersWhatIsUnderThePointerAndADragDoesNot) {
  OpenText("2o5b3o$2o!");
  Drag(PlaceOf({0, 5}), PlaceOf({2, 5}), Qt::RightButton);
  EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
  const auto choose = [&](const Point& cell, const QString& text) {
    QTest::mouseClick(&canvas(), Qt::RightButton, {}, PlaceOf(cell));
    QWidget* menu = QApplication::activePopupWidget();
    ASSERT_NE(menu, nullptr);
    const QList<QAction*> entries = menu->actions();
    const auto entry = std::ranges::find(entries, text, &QAction::iconText);
    ASSERT_NE(entry, entries.end());
    menu->hide();
    (*entry)->trigger();
    WaitForAnalysis();
  };
  WaitForAnalysis();
  choose({8, 0}, "Select This Object");
  EXPECT_EQ(document().selection(), (Rect{7, 0, 3, 1}));
  choose({8, 0}, "Clear Inside");
  EXPECT_EQ(ShownPicture(), "OO/OO");
}

TEST_F(Building, AnyActionIsFoundByName) {
  OpenText("3o$o!");
  Expect(Typing("flip top"));
  Press({"Ctrl+Shift+P"});
  EXPECT_EQ(ToCells(shown()), FromPicture("O../OOO"));
}

TEST_F(Building, AMessageShowsBothEndsOfALongPath) {
  parts().banner.Show(viewer::Banner::Kind::kFailure,
                      "C:" + QString("\\folder").repeated(40) + "\\gun.rle: locked");
  const auto& label = *parts().banner.findChild<QLabel*>();
  EXPECT_TRUE(label.text().startsWith("C:\\folder") && label.text().endsWith("\\gun.rle: locked"));
  EXPECT_LT(label.text().size(), 90);
}

TEST_F(Building, AMessageDoesNotMoveTheCells) {
  Settle();
  const QPoint before = canvas().mapToGlobal(PlaceOf({0, 0}));
  Carry("x = 3, y = 1, rule = B36/S23\n3o!", {0, 0});
  EXPECT_THAT(Messages(), HasSubstr("another rule"));
  EXPECT_TRUE(parts().banner.isVisible());
  EXPECT_EQ(canvas().mapToGlobal(PlaceOf({0, 0})), before);
}

}  // namespace
}  // namespace lifescope::testing
