// Choosing rules, and working on bounded grids and on hexagons.

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTreeWidget>

#include "app/viewer/viewer_fixture.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class RulesAndGrids : public Viewer {
 protected:
  void TypeRule(const QString& text) {
    Press({"Ctrl+U"});
    QTest::keyClicks(Find<QComboBox>("rule").lineEdit(), text);
    Press({"Return"});
  }
  template <typename Widget>
  static Widget& Field(QWidget& dialog, const QString& name) {
    for (Widget* field : dialog.findChildren<Widget*>()) {
      if (field->accessibleName() == name) return *field;
    }
    throw std::runtime_error("no field " + name.toStdString());
  }
  static void ChooseRow(QWidget& dialog, const QString& title) {
    auto& list = Field<QTreeWidget>(dialog, "Rules");
    const QList<QTreeWidgetItem*> rows = list.findItems(title, Qt::MatchRecursive);
    ASSERT_EQ(rows.size(), 1);
    list.setCurrentItem(rows[0]);
  }
  static void WaitForWords(QWidget& dialog, const QString& words) {
    WaitUntil([&] {
      return std::ranges::any_of(dialog.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->text().contains(words);
      });
    });
  }
};

TEST_F(RulesAndGrids, TheRuleBoxTakesEveryFamily) {
  for (const char* rule :
       {"345/2/4", "LifeSuper", "R2,C0,S6-9,B7-8", "W110", "JvN29", "WireWorld:K8*,6"}) {
    TypeRule(rule);
    EXPECT_EQ(shown().rule().ToString(), rule);
  }
  EXPECT_EQ(Messages(), "");
}

TEST_F(RulesAndGrids, TheRuleBoxCompletesAName) {
  Press({"Ctrl+U"});
  QTest::keyClicks(window->focusWidget(), "morl");
  QWidget* offers = QApplication::activePopupWidget();
  ASSERT_NE(offers, nullptr);
  QTest::keyClick(offers, Qt::Key_Down);
  QTest::keyClick(offers, Qt::Key_Return);
  Settle();
  EXPECT_EQ(shown().rule().ToString(), "B368/S245");
}

TEST_F(RulesAndGrids, AMissingRuleFileSaysWhereToPutIt) {
  const ScopedVariable data("XDG_DATA_HOME", folder.path());
  TypeRule("Mine");
  EXPECT_THAT(Messages(), HasSubstr("no file 'Mine.rule'; put that file beside the pattern or in " +
                                    folder / "lifescope/rules"));
  std::filesystem::create_directories(folder / "lifescope/rules");
  WriteFile(folder / "lifescope/rules/Mine.rule",
            "@RULE Mine\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none\n");
  Press({"Return"});
  EXPECT_EQ(shown().rule().states(), 5);
  EXPECT_EQ(Messages(), "");

  // Entering the name again takes up a change to the file.
  WriteFile(folder / "lifescope/rules/Mine.rule",
            "@RULE Mine\n@TABLE\nn_states:7\nneighborhood:Moore\nsymmetries:none\n");
  TypeRule("Mine");
  EXPECT_EQ(Find<QComboBox>("states").count(), 7);
  EXPECT_THAT(Messages(), HasSubstr("read again"));

  Press({"Ctrl+Z, Ctrl+Z"});
  Expect([](QWidget& dialog) {
    ChooseRow(dialog, "Mine");
    Choosing("Use This Rule")(dialog);
  });
  Press({"Ctrl+Shift+U"});
  EXPECT_EQ(shown().rule().ToString(), "Mine");
}

TEST_F(RulesAndGrids, ThePickerSetsARuleAndAGridInOneUndo) {
  OpenText("o20bo!");
  Expect([](QWidget& dialog) {
    ChooseRow(dialog, "Generations");
    WaitForWords(dialog, "Star Wars");
    Field<QComboBox>(dialog, "Grid").setCurrentIndex(static_cast<int>(Grid::Kind::kKleinBottle));
    Field<QSpinBox>(dialog, "Width").setValue(0);
    WaitForWords(dialog, "infinite side");
    Field<QSpinBox>(dialog, "Width").setValue(30);
    Field<QSpinBox>(dialog, "Height").setValue(20);
    Field<QComboBox>(dialog, "Twist or shift").setCurrentIndex(1);
    Field<QSpinBox>(dialog, "Shift by").setValue(1);
    WaitForWords(dialog, "has 4 states");
    Choosing("Use This Rule")(dialog);
  });
  Press({"Ctrl+Shift+U"});
  EXPECT_EQ(shown().rule().ToString(), "345/2/4:K30,20*+1");
  EXPECT_THAT(Messages(), HasSubstr("the pattern was moved by (-11, 0) onto the grid"));
  EXPECT_EQ(shown().Population(), 2);
  Press({"Ctrl+Z"});
  EXPECT_EQ(shown().rule(), Rule());
  EXPECT_EQ(shown().Population(), 2);
}

TEST_F(RulesAndGrids, ThePickerOpensOnThePresentRuleAndGrid) {
  for (const char* rule : {"B36/S23:T30-4,20", "WireWorld:T0,7", "LifeHistory:K8*+1,6",
                           "B3/S23:K8,6*", "B3/S23:S9", "JvN29:C5,6", "B2/S"}) {
    TypeRule(rule);
    Expect(Choosing("Use This Rule"));
    Press({"Ctrl+Shift+U"});
    EXPECT_EQ(shown().rule().ToString(), rule);
  }
}

TEST_F(RulesAndGrids, NoEditLeavesCellsOffTheGrid) {
  TypeRule("Life:P6,4");
  Drag(PlaceOf({-8, 0}), PlaceOf({8, 0}));
  EXPECT_EQ(shown().Bounds(), (Rect{-3, 0, 6, 1}));
  EXPECT_EQ(Messages(), "");
  Expect(Choosing("Crop"));
  Press({">"});
  EXPECT_EQ(shown().Population(), 4);
  EXPECT_THAT(Messages(), HasSubstr("2 cells outside the grid were dropped"));
  Press({"Ctrl+X"});
  QApplication::clipboard()->setText("9o!");
  Press({"Ctrl+V"});
  Expect(Choosing("Crop"));
  Drag(PlaceOf({0, 1}), PlaceOf({0, 1}));
  EXPECT_EQ(shown().Bounds(), (Rect{-3, 1, 6, 1}));
  EXPECT_THAT(Messages(), HasSubstr("3 cells outside the grid were dropped"));
}

TEST_F(RulesAndGrids, NoEditDropsACellUnasked) {
  OpenText("#CXRLE Pos=-3,0\nx = 6, y = 1, rule = Life:P6,4\n6o!");
  const Snapshot before = shown();
  QApplication::clipboard()->setText("9o!");
  Press({"F4, Ctrl+A"});
  const std::vector<std::function<void()>> edits = {[&] { Press({">"}); },
                                                    [&] {
                                                      Drag(PlaceOf({0, 0}), PlaceOf({2, 0}));
                                                    },
                                                    [&] { TypeRule("Life:T4,4"); },
                                                    [&] { Press({"Ctrl+V, Return"}); }};
  for (const auto& edit : edits) {
    document().Select(before.Bounds());
    Expect(Choosing("Cancel"));
    edit();
    ASSERT_TRUE(replies.empty());
    EXPECT_TRUE(shown().HasSameCells(before) && shown().rule() == before.rule());
    EXPECT_EQ(document().selection(), before.Bounds());
    Expect(Choosing("Remove the Grid"));
    edit();
    EXPECT_EQ(shown().rule(), Rule());
    EXPECT_GE(shown().Population(), 6);
    Press({"Ctrl+Z"});
  }
  document().Select(before.Bounds());
  Press({"Shift+Left"});
  EXPECT_TRUE(shown().HasSameCells(before));
  EXPECT_EQ(Advice(), "1 cell would be outside the grid P6,4");
}

TEST_F(RulesAndGrids, APatternThatFitsIsMovedOntoANewGridWithItsLabels) {
  OpenText("#CXRLE Pos=200,100\n#C [[ LABEL 201 100 8 \"tip\" ]]\nx = 3, y = 3\nbo$2bo$3o!");
  TypeRule("Life:T20,20");
  EXPECT_EQ(shown().Population(), 5);
  EXPECT_THAT(Messages(), HasSubstr("was moved by (-201, -101) onto the grid"));
  EXPECT_EQ(document().script().labels.at(0).cell, (Point{0, -1}));
  Press({"Ctrl+Z"});
  EXPECT_EQ(shown().Bounds(), (Rect{200, 100, 3, 3}));
  EXPECT_EQ(document().script().labels.at(0).cell, (Point{201, 100}));
}

TEST_F(RulesAndGrids, AFileThatIsOffItsGridIsMovedOrAskedAbout) {
  OpenText("#CXRLE Pos=200,100\nx = 3, y = 1, rule = Life:T6,6\n3o!");
  EXPECT_EQ(shown().Population(), 3);
  EXPECT_THAT(Messages(), HasSubstr("was moved"));
  const std::string wide = "x = 9, y = 1, rule = B3/S23:T6,6\n9o!";
  WriteFile(folder / "wide.rle", wide);
  for (const auto& [answer, population] :
       {std::pair("Cancel", 3), std::pair("Remove the Grid", 9), std::pair("Crop", 6)}) {
    Expect(Choosing(answer));
    window->files().OpenFile(folder / "wide.rle");
    Settle();
    EXPECT_EQ(shown().Population(), population) << answer;
    EXPECT_EQ(shown().rule().grid().IsBounded(), population != 9) << answer;
    EXPECT_THAT(Messages(), ::testing::Not(HasSubstr("does not fit")));
  }
  // The file still has the cells that were cropped.
  Expect(Choosing("Cancel"));
  Press({"Ctrl+S"});
  EXPECT_EQ(ReadFile(folder / "wide.rle"), wide);
}

TEST_F(RulesAndGrids, AChangeOfRuleRevivesNoDyingCell) {
  OpenText("x = 4, y = 2, rule = 345/2/4\n2A2B$2C2A!");
  TypeRule("Life");
  EXPECT_EQ(shown().Population(), 4);
  EXPECT_THAT(Messages(), HasSubstr("4 cells that were dying or dead were dropped"));
}

TEST_F(RulesAndGrids, FitAndRandomFillUseAnEmptyGrid) {
  const Rect grid{-150, -100, 300, 200};
  TypeRule("Life:T300,200");
  Wheel(6, {30, 30});
  ASSERT_FALSE(view().Shows(grid));
  Press({"F"});
  EXPECT_TRUE(view().Shows(grid));
  EXPECT_GE(view().Scale(), 2);
  Expect(Typing("100"));
  Press({"Ctrl+5"});
  EXPECT_EQ(shown().Bounds(), grid);
  EXPECT_EQ(shown().Population(), 300 * 200);
}

TEST_F(RulesAndGrids, AnEmptyGridCanComeToLife) {
  OpenText(
      "x = 0, y = 0, rule = Spark:T5,4\n!\n@RULE "
      "Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,0,2\n");
  RunPast(0);
  EXPECT_EQ(shown().Population(), 20);
  Press({"Ctrl+R"});
  EXPECT_TRUE(shown().IsEmpty());
}

TEST_F(RulesAndGrids, TheCameraFollowsAShipRoundATorus) {
  for (const std::string grid : {":T200,160", ":T200+30,160", ":T200,160-30"}) {
    OpenText("#CXRLE Pos=0,0\nx = 3, y = 3, rule = Life" + grid + "\nbo$2bo$3o!");
    parts().camera.Follow({{1, 1}, 4}, Must(shown().Bounds()), 0, true);
    Settle();
    const Pixel before = view().PixelOf({0, 0});
    for (const char* generation : {"1000", "2440"}) {
      document().Travel({"Go"}, Must(ParseGeneration(generation)));
      Settle();
      ASSERT_EQ(Must(shown().Bounds()).width, 3);
      const Pixel after = view().PixelOf(Must(shown().Bounds()).Corner());
      EXPECT_NEAR(std::hypot(after.x - before.x, after.y - before.y), 0, 0.01) << grid;
    }
  }
}

TEST_F(RulesAndGrids, OnHexagonsThePointerAgreesWithThePicture) {
  TypeRule("B2/S34H");
  ASSERT_TRUE(view().lattice().is_hexagonal());
  Press({"L"});
  const Colour live = parts().theme.cells().cell;
  Random random(1);
  for (int i = 0; i < 12; ++i) {
    const QPoint place(100 + 60 * i + random.Between(0, 20), random.Between(250, 400));
    Drag(place, place);
    Hover({5, 5});
    ASSERT_EQ(Picture().pixel(place), live);
  }
  EXPECT_EQ(shown().Population(), 12);

  Press({"F4"});
  Drag(PlaceOf({-4, -6}), PlaceOf({2, 3}));
  EXPECT_EQ(document().selection(), (Rect{-4, -6, 7, 10}));
  Press({"K"});
  QApplication::clipboard()->setText("x = 1, y = 9, rule = B2/S34H\no8$o!");
  Press({"Ctrl+V"});
  Hover(PlaceOf({-9, -9}));
  const QImage with_ghost = Picture();
  EXPECT_NE(with_ghost.pixel(PlaceOf({-9, -5})), with_ghost.pixel(PlaceOf({-9, -6})));
  Press({"Return"});
  EXPECT_TRUE(shown().IsAlive({-9, -5}));
  TypeRule("Life");
  EXPECT_FALSE(view().lattice().is_hexagonal());
}

}  // namespace
}  // namespace lifescope::testing
