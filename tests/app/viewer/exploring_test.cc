#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QToolButton>

#include "app/viewer/viewer_fixture.h"
#include "viewer/widgets/readout.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

// It fills the plane with chaos, so a long step never ends.
constexpr const char* kEndlessChaos = "x = 0, y = 0, rule = Seeds\n2o$b2o$3bo!";

TEST_F(Viewer, TheFirstFlight) {
  Expect(Typing(QString::fromStdString(SourcePath("patterns/sir-robin.rle"))));
  Press({"Ctrl+O"});
  EXPECT_EQ(shown().Population(), 282);
  EXPECT_TRUE(view().Shows(Must(shown().Bounds())));
  for (const auto& [button, speed] :
       {std::pair("faster", "32 /s"), std::pair("faster", "64 /s"), std::pair("slower", "32 /s")}) {
    Click(button);
    EXPECT_EQ(dynamic_cast<viewer::Readout&>(Find("Speed")).text(), speed);
  }
  RunPast(5);
  const Point grabbed = view().CellAt({200, 200});
  Drag({200, 200}, {300, 260}, Qt::RightButton);
  Wheel(2, {300, 260});
  EXPECT_EQ(view().CellAt({300, 260}), grabbed);

  const Snapshot flown = shown();
  Click("reset");
  EXPECT_TRUE(shown().IsEmpty());
  EXPECT_EQ(shown().generation(), 0);
  Press({"Ctrl+Z"});
  EXPECT_TRUE(shown().HasSameCells(flown));
  EXPECT_EQ(shown().generation(), flown.generation());

  Click("reset");
  Model glider{FromPicture(".O/..O/OOO")};
  for (const Cell& cell : glider.cells) Drag(PlaceOf({cell.x, cell.y}), PlaceOf({cell.x, cell.y}));
  RunPast(3);
  glider.Step(Must(shown().generation().ToInt64()));
  EXPECT_EQ(ToCells(shown()), glider.cells);
}

TEST_F(Viewer, FollowKeepsThePictureAtAnySpeedAndZoom) {
  Open("sir-robin");
  Press({"V"});
  WaitForAnalysis();
  for (const int notches : {0, -7, 9}) {
    Drag({100, 100}, {113, 93}, Qt::MiddleButton);
    Wheel(notches, {500, 300});
    const QImage first = Picture();
    document().SetSpeed(9 + notches / 3);
    RunPast(20);
    GoTo("6000");
    EXPECT_EQ(Picture(), first) << notches;
    Press({"Ctrl+R"});
  }
  Press({"P"});
  RunPast(50);
  EXPECT_EQ(document().pace().stride, 6);
}

TEST_F(Viewer, FollowFallsBackToKeepFitting) {
  Open("methuselahs/r-pentomino");
  Press({"V"});
  WaitForAnalysis();
  EXPECT_TRUE(parts().camera.keeps_fitting());
  document().Travel({"Step"}, {3000});
  Settle();
  EXPECT_TRUE(view().Shows(Must(shown().Bounds())));
}

TEST_F(Viewer, DoubleClickNamesAndFollowsOneObject) {
  OpenText("bo20b2o$2bo18b2o$3o19bo!");
  const Snapshot before = shown();
  const QPoint glider = canvas().mapTo(window.get(), PlaceOf({1, 2}));
  QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, glider);
  WaitUntil([&] { return parts().camera.motion().has_value(); });
  EXPECT_EQ(Must(parts().camera.motion()).displacement, (Point{1, 1}));
  EXPECT_THAT(Find<QLabel>("identity").text().toStdString(), HasSubstr("Glider"));
  EXPECT_TRUE(shown().HasSameCells(before));
}

TEST_F(Viewer, GoToArrivesInViewAndNumbersCopyWhole) {
  Open("sir-robin");
  for (const unsigned exponent : {12U, 100U}) {
    GoTo("10^" + QString::number(exponent));
    EXPECT_EQ(shown().generation(), TenTo(exponent));
    EXPECT_TRUE(view().Shows(Must(shown().Bounds())));
  }
  auto& readout = dynamic_cast<viewer::Readout&>(Find("Generation"));
  EXPECT_EQ(readout.text(), "1e100 …000");
  EXPECT_GE(readout.toolTip().count('0'), 100);
  QTest::mouseClick(&readout, Qt::LeftButton);
  EXPECT_EQ(QApplication::clipboard()->text().toStdString(), TenTo(100).ToString());
}

TEST_F(Viewer, GoesBackWithNothingRecordedAndAcrossEdits) {
  Universe universe = NewUniverse();
  const Snapshot acorn = LibraryPattern(universe, "methuselahs/acorn");
  Open("methuselahs/acorn");
  for (const BigInt& generation : {BigInt(1000), TenTo(12)}) {
    const Snapshot expected = Must(universe.Advance(acorn, generation - 1));
    GoTo(QString::fromStdString(generation.ToString()));
    Press({"B"});
    EXPECT_TRUE(shown().HasSameCells(expected));
    Press({"Space, X"});
    SetRule("HighLife");
    Press({"Space, Backspace, Backspace"});
    EXPECT_TRUE(shown().HasSameCells(expected));
    EXPECT_EQ(shown().rule(), Rule());
  }
}

TEST_F(Viewer, TheGraphIsATimeline) {
  Open("methuselahs/acorn");
  Press({"Alt+4"});
  GoTo("4000");
  QWidget& graph = Find("graph");
  QTest::mouseClick(&graph, Qt::LeftButton, {}, graph.rect().center());
  Settle();
  EXPECT_NEAR(shown().generation().ToDouble(), 2000, 300);
  Expect(Typing(PathOf("log")));
  parts().actions["file.export_csv"]->trigger();
  Settle();
  EXPECT_THAT(ReadFile(folder / "log.csv"), ::testing::StartsWith("generation,population\n0,7\n"));
}

TEST_F(Viewer, StaysAliveInAStepThatNeverEnds) {
  OpenText(kEndlessChaos);
  document().Travel({"Step"}, {TenTo(12)});
  WaitUntil([&] { return Find("progress").isVisible(); });
  const QImage before = Picture();
  QTest::keyClick(window->windowHandle(), Qt::Key_Left);
  EXPECT_NE(Picture(), before);
  EXPECT_TRUE(document().runner().HasJobs());
  Click("stop");
  EXPECT_LT(shown().generation(), TenTo(12));
  EXPECT_EQ(Messages(), "");
  document().Travel({"Step"}, {TenTo(12)});
  window->close();
  WaitUntil([&] { return !window->isVisible(); });
}

TEST_F(Viewer, PausesAtTheBudgetWithThePatternIntact) {
  Launch(1);
  // So many explosions fill the budget sooner than one would.
  Random random(1);
  std::string list = "#Life 1.06\n";
  for (int site = 0; site < 64; ++site) {
    for (const Cell& cell : Shifted(random.Soup(8, 8), site % 8 * 300, site / 8 * 300))
      list += std::to_string(cell.x) + " " + std::to_string(cell.y) + "\n";
  }
  OpenText(list);
  SetRule("Seeds");
  Settle();
  const Snapshot start = shown();
  document().SetSpeed(20);
  Click("start");
  WaitUntil([&] { return !document().running(); });
  EXPECT_THAT(Messages(), HasSubstr("memory budget of 1 MiB"));
  EXPECT_THAT(Find<QLabel>("memory").text().toStdString(), HasSubstr("MiB"));
  Universe roomy = NewUniverse();
  EXPECT_TRUE(shown().HasSameCells(Must(roomy.Advance(start, shown().generation()))));
}

TEST_F(Viewer, NothingOfAnEarlierPatternIsShownAfterAnOpen) {
  document().SetSpeed(12);
  OpenText(kEndlessChaos);
  Click("start");
  WaitUntil([&] { return shown().generation() > 50; });
  // The glance may be over by now.
  parts().analyst.GoOn();
  ASSERT_TRUE(parts().analyst.busy());
  Open("still-lifes/block");
  int stale = 0;
  const QObject scope;
  viewer::On(document().frame_changed, &scope, [&] { stale += int{shown().Population() != 4}; });
  EXPECT_THAT(Find<QLabel>("headline").text().toStdString(),
              ::testing::AnyOf("", "Block: still life"));
  RunPast(100);
  WaitForAnalysis();
  EXPECT_EQ(stale, 0);
  EXPECT_EQ(Find<QLabel>("headline").text(), "Block: still life");
}

TEST_F(Viewer, StillCellsNeverWobbleAndZoomNeverDrifts) {
  OpenText("#CXRLE Pos=" + TenTo(30).ToString() + ",-" + TenTo(30).ToString() + "\n2o$2o!");
  Wheel(-1, {123, 77});
  const Viewport start = view();
  const QImage first = Picture();
  for (int frame = 0; frame < 5; ++frame) {
    Press({"Space"});
    EXPECT_EQ(Picture(), first);
  }
  Wheel(-200, {123, 77});
  EXPECT_NE(Picture(), first);
  Wheel(200, {123, 77});
  EXPECT_EQ(view(), start);
}

TEST_F(Viewer, TheLibraryOpensByNameAndTheCensusCounts) {
  Press({"Ctrl+L"});
  QTest::keyClicks(&Find("search"), "r-pent");
  Press({"Return"});
  EXPECT_EQ(document().frame().info->name, "R-pentomino");
  Press({"F7"});
  const auto* census = Find("panel.census").findChild<QListWidget*>();
  WaitUntil([&] { return census->count() > 0; });
  EXPECT_EQ(census->item(0)->text(), "8 × Block");
}

TEST_F(Viewer, EveryActionIsInAMenuWithATipAndAcceptsAnEmptyUniverse) {
  OpenText("o!");
  Press({"Space"});
  unexpected = [](QWidget& dialog) { dialog.close(); };
  QSet<QString> keys;
  for (QAction* action : parts().actions.all()) {
    SCOPED_TRACE(action->objectName().toStdString());
    EXPECT_TRUE(std::ranges::any_of(action->associatedObjects(),
                                    [](QObject* owner) { return owner->inherits("QMenu"); }));
    EXPECT_FALSE(action->statusTip().isEmpty());
    for (const QKeySequence& key : action->shortcuts()) {
      EXPECT_FALSE(keys.contains(key.toString()));
      keys << key.toString();
    }
    if (action->objectName() == "file.quit" || action->objectName().contains("clipboard") ||
        action->objectName() == "edit.paste")
      continue;
    action->trigger();
    Settle();
    EXPECT_EQ(Messages(), "");
  }
  EXPECT_LE(window->minimumSizeHint().width(), 1024);
  EXPECT_LE(window->minimumSizeHint().height(), 640);
}

TEST_F(Viewer, ArrowsInTheLibrarySearchWalkTheListAndDoNotPan) {
  Press({"Ctrl+L"});
  const Viewport before = view();
  Press({"Down, Down, Up"});
  EXPECT_EQ(Find("panel.library").findChild<QListWidget*>()->currentRow(), 1);
  EXPECT_EQ(view(), before);
}

}  // namespace
}  // namespace lifescope::testing
