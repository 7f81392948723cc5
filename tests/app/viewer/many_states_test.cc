// Drawing, pasting, saving and exporting cells of many states.

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QHelpEvent>
#include <QLabel>
#include <QToolTip>

#include "app/viewer/viewer_fixture.h"
#include "support/state_model.h"
#include "viewer/widgets/readout.h"
#include "viewer/widgets/state_palette.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class ManyStates : public Viewer {
 protected:
  void OpenCells(const std::string& rule, const std::string& body) {
    OpenText("#CXRLE Pos=0,0\nx = 0, y = 0, rule = " + rule + "\n" + body);
  }
  void ClickCell(const Point& cell) { Drag(PlaceOf(cell), PlaceOf(cell)); }
  int brush() { return parts().brush.state(); }
  // With the pattern moved to the origin.
  States Shape() {
    const Rect box = shown().Bounds().value_or(Rect());
    return Shifted(ToStates(shown()), -Narrow(box.x), -Narrow(box.y));
  }
  viewer::Swatches& swatches() { return dynamic_cast<viewer::Swatches&>(Find("swatches")); }
};

TEST_F(ManyStates, ThePaletteAppearsOnlyWhenItApplies) {
  EXPECT_FALSE(Find("palette").isVisible());
  Press({"3"});
  EXPECT_THAT(Advice(), HasSubstr("only live and dead"));
  OpenCells("WireWorld", "A!");
  EXPECT_TRUE(Find("palette").isVisible());
  Press({"3, 4"});
  EXPECT_THAT(Advice(), HasSubstr("from 0 to 3"));
  EXPECT_EQ(Find<QComboBox>("states").currentText(), "3 Wire");
  SetRule("Life");
  Settle();
  EXPECT_FALSE(Find("palette").isVisible());
  EXPECT_EQ(brush(), 1);
}

TEST_F(ManyStates, AStrokeDrawsInTheChosenStateOrErasesIt) {
  OpenCells("WireWorld", "A!");
  Press({"3"});
  Drag(PlaceOf({0, 0}), PlaceOf({4, 0}));
  Press(QKeySequence(Qt::Key_Comma));
  ClickCell({1, 0});
  Hover(PlaceOf({3, 0}));
  EXPECT_THAT(Find<QLabel>("position").text().toStdString(), HasSubstr("3 Wire"));
  Press({"F3"});
  ClickCell({3, 0});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("CBC.C"));
  for (const char* theme : {"theme.light", "theme.dark"}) {
    parts().actions[theme]->trigger();
    EXPECT_EQ(Picture().pixel(PlaceOf({1, 0})), parts().theme.cells().OfStates(shown().rule())[2]);
  }
  Press({"Ctrl+Z, Ctrl+Z"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("CCCCC"));
}

TEST_F(ManyStates, EachOf256StatesCanBeClickedAndIsExportedInItsColour) {
  OpenCells("23/3/256", "A!");
  for (int state = 0; state < 256; ++state) {
    QTest::mouseClick(&swatches(), Qt::LeftButton, {}, swatches().AreaOf(state).center().toPoint());
    ASSERT_EQ(brush(), state);
  }
  Press(QKeySequence(Qt::Key_Period));
  EXPECT_EQ(brush(), 0);

  // With this many colours, a PNG cannot have a palette.
  std::string rule =
      "@RULE Many\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n@COLORS\n";
  States cells;
  for (int state = 1; state < 256; ++state) {
    rule += std::to_string(state) + " " + std::to_string(state % 8 * 32) + " " +
            std::to_string(state / 8 % 8 * 32) + " " + std::to_string(state / 64 * 80) + "\n";
    cells[{state % 16, state / 16}] = state;
  }
  OpenCells("Many", "A!\n" + rule);
  document().Edit({"Draw"},
                  [cells](Universe& universe, const Snapshot& present, const std::stop_token&) {
                    return universe.Union(present, ToSnapshot(universe, cells));
                  });
  Settle();
  Press({"F"});
  const std::vector<Colour> colours = parts().theme.cells().OfStates(shown().rule());
  Expect(Choosing("Export…"));
  Expect(Typing(PathOf("many.png")));
  Press({"Ctrl+E"});
  const QImage exported(PathOf("many.png"));
  ASSERT_EQ(exported.size(), canvas().size());
  for (const auto& [cell, state] : cells)
    ASSERT_EQ(exported.pixel(PlaceOf({cell.x, cell.y})), colours[state]);
}

TEST_F(ManyStates, FillAndInvertUseTheChosenState) {
  OpenCells("WireWorld", "A.BC!");
  Press({"Ctrl+A, 3, Ctrl+I"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("ACB"));
  Press({"2, Ctrl+F"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("BBBB"));
  Expect(Typing("100"));
  Press({"3, Ctrl+5"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("CCCC"));
}

TEST_F(ManyStates, MarksSurviveAPasteIntoLifeARunAndACopy) {
  OpenText("2o$2o!");
  QApplication::clipboard()->setText("x = 3, y = 1, rule = LifeHistory\nCAA!");
  Press({"Ctrl+V"});
  ClickCell({6, 1});
  EXPECT_EQ(shown().rule().ToString(), "LifeHistory");
  EXPECT_EQ(Messages(), "");
  Press({"4"});
  ClickCell({9, 0});
  Press({"Space"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("AA....A..D/AA...DAB/......A"));
  EXPECT_EQ(dynamic_cast<viewer::Readout&>(Find("Population")).text(), "7");
  EXPECT_EQ(document().frame().log.back()->population, 7);
  Press({"Ctrl+C"});
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              HasSubstr("rule = LifeHistory\n2A4.A2.D$2A3.DAB$6.A!"));
  Press({"Backspace"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("AA.......D/AA...CAA"));
  Press({"Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z"});
  EXPECT_EQ(shown().rule(), Rule());
}

TEST_F(ManyStates, AnEmptyWindowTakesTheRuleOfAPasteThatNeedsIt) {
  QApplication::clipboard()->setText("x = 3, y = 1, rule = WireWorld\nBAC!");
  Press({"Ctrl+V, X, Return"});
  EXPECT_EQ(shown().rule().ToString(), "WireWorld");
  EXPECT_EQ(Shape(), StatesFromPicture("CAB"));
}

TEST_F(ManyStates, AltJTurnsHistoryOnAndOffOrSaysWhyNot) {
  OpenCells("B36/S23:T20,20", "3o!");
  Press({"Alt+J, Space"});
  EXPECT_EQ(shown().rule().ToString(), "B36/S23History:T20,20");
  EXPECT_TRUE(parts().actions["run.history"]->isChecked());
  Press({"Alt+J"});
  EXPECT_EQ(Shape(), StatesFromPicture("A/A/A"));
  EXPECT_THAT(Messages(), HasSubstr("trails were dropped from 2 cells"));
  Press({"Ctrl+Z"});
  EXPECT_EQ(Shape(), StatesFromPicture(".A/BAB/.A"));

  Expect(Choosing("Don't Save"));
  OpenCells("WireWorld", "A!");
  Press({"Alt+J"});
  EXPECT_THAT(Messages(), HasSubstr("History needs a rule of two states"));
  EXPECT_FALSE(parts().actions["run.history"]->isChecked());
}

constexpr const char* kMarkupRule =
    "@RULE "
    "<i>Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@NAMES\n1 "
    "<b>bold</b>\n";

TEST_F(ManyStates, NamesFromAFileAreNeverMarkup) {
  OpenCells("<i>Own", std::string("A!\n") + kMarkupRule);
  Hover(PlaceOf({0, 0}));
  EXPECT_THAT(Find<QLabel>("position").text().toStdString(), HasSubstr("1 <b>bold</b>"));
  EXPECT_EQ(Find<QLabel>("position").textFormat(), Qt::PlainText);
  QHelpEvent hover(QEvent::ToolTip, swatches().AreaOf(1).center().toPoint(), {});
  QApplication::sendEvent(&swatches(), &hover);
  EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("&lt;b&gt;bold"));
  QToolTip::hideText();
}

TEST_F(ManyStates, ARecoveryCopyKeepsStatesGridAndThePatternsOwnRule) {
  OpenCells("<i>Own", std::string("A.B!\n") + kMarkupRule);
  SetRule("<i>Own:T12,8");
  Settle();
  Must(window->StoreUnsavedWork());
  const QStringList copies = RecoveryFiles();
  ASSERT_EQ(copies.size(), 1);
  const std::string copy = ReadFile(folder / ("recovery/" + copies[0].toStdString()));
  window.reset();
  WriteFile(folder / "recovery/v1-left.mc", copy);
  Launch();
  Choosing("Restore")(parts().banner);
  Settle();
  EXPECT_EQ(shown().rule().ToString(), "<i>Own:T12,8");
  Press({"Space"});
  EXPECT_EQ(ToStates(shown()), StatesFromPicture("B.B"));
}

TEST_F(ManyStates, AThumbnailHasTheColoursOfEachTheme) {
  OpenCells("WireWorld", "3B$3B$3B!");
  const viewer::Thumbnail thumbnail = viewer::MakeThumbnail(shown());
  for (const bool dark : {false, true}) {
    const QImage image =
        viewer::ImageOf(thumbnail, dark ? Colours::Dark() : Colours::Light(), dark);
    EXPECT_EQ(image.pixel(image.rect().center()),
              (dark ? Colours::Dark() : Colours::Light()).OfStates(shown().rule())[2]);
    EXPECT_EQ(image.pixel(0, 0), 0U);
  }
}

}  // namespace
}  // namespace lifescope::testing
