// Finding objects: in the census, by a selection, and in soups.

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class Finder : public Viewer {
 protected:
  viewer::Finds& finds() { return parts().finds; }
  void ClickRow(const QString& list_name, int row) {
    auto& list = Find<QListWidget>(list_name);
    list.scrollToItem(list.item(row));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(row)).center());
    Settle();
  }
};

TEST_F(Finder, ACensusRowLightsItsObjectsAndStepsThroughThem) {
  Open("methuselahs/r-pentomino");
  Press({"F7"});
  WaitUntil([&] { return !parts().census.busy(); });
  ClickRow("census", 1);
  EXPECT_EQ(shown().generation(), 1103);
  ASSERT_EQ(finds().places().size(), 6U);
  EXPECT_EQ(finds().cells().Population(), 30);
  for (const size_t expected : {1, 2}) {
    expected == 1 ? Press({"F9"}) : ClickRow("census", 1);
    EXPECT_EQ(finds().current(), expected);
    EXPECT_TRUE(view().Shows(finds().places()[expected]));
  }
  Press({"Shift+F9, Shift+F9, Ctrl+C"});
  EXPECT_EQ(QApplication::clipboard()->text(), "xq4_153");
  Press({"Space"});
  EXPECT_THAT(finds().places(), ::testing::IsEmpty());
}

TEST_F(Finder, FindAllLightsEveryCopyOfTheSelection) {
  OpenText("3o5bo5b2o$8bo5b2o$8bo!");
  Press({"Ctrl+Shift+F"});
  EXPECT_THAT(Advice(), ::testing::HasSubstr("Select"));
  const QColor plain = Picture().pixelColor(PlaceOf({8, 1}));
  document().Select(Rect{-1, -1, 5, 3});
  Press({"Ctrl+Shift+F"});
  WaitUntil([&] { return !finds().busy(); });
  EXPECT_THAT(finds().places(), ::testing::ElementsAre(Rect{0, 0, 3, 1}, Rect{8, 0, 1, 3}));
  EXPECT_NE(Picture().pixelColor(PlaceOf({8, 1})), plain);
  Press({"Escape"});
  EXPECT_EQ(Picture().pixelColor(PlaceOf({8, 1})), plain);
}

class SoupSearch : public Finder {
 protected:
  void SearchUntil(uint64_t soups) {
    WaitUntil([&] { return parts().soups.tally() && parts().soups.tally()->soups >= soups; });
    parts().soups.Stop();
  }
  void SetUp() override {
    Finder::SetUp();
    Press({"Alt+7"});
    Find<QLineEdit>("soup_seed").setText("lifescope");
    parts().actions["analyse.search_soups"]->trigger();
    SearchUntil(200);
  }
  void ClickButton(const QString& text) {
    for (QPushButton* button : Find("panel.soups").findChildren<QPushButton*>()) {
      if (button->text() == text) button->click();
    }
  }
  QStringList Titles() {
    QStringList titles;
    for (const QListWidgetItem* row :
         Find<QListWidget>("soup_objects").findItems("", Qt::MatchContains))
      titles << row->text().section(" × ", 1);
    return titles;
  }
};

TEST_F(SoupSearch, AClickOpensASoupAtItsObjectAndOffersOthers) {
  ClickRow("soup_objects", static_cast<int>(Titles().indexOf("Glider")));
  WaitUntil([&] { return !finds().places().empty(); });
  Settle();
  EXPECT_EQ(finds().apgcode(), "xq4_153");
  EXPECT_TRUE(std::ranges::any_of(finds().places(),
                                  [&](const Rect& place) { return view().Shows(place); }));
  Universe universe = NewUniverse();
  const Snapshot third = Must(MakeSoup(universe, {"lifescope"}, 3));
  auto& samples = Find<QComboBox>("soup_samples");
  ASSERT_EQ(samples.count(), 10);
  samples.setCurrentIndex(2);
  Q_EMIT samples.activated(2);
  WaitUntil([&] { return document().frame().last_edit.HasSameCells(third); });

  ClickButton("Copy Address");
  EXPECT_EQ(QGuiApplication::clipboard()->text(), "C1/lifescope3/b3s23");
  Open("still-lifes/block");
  canvas().setFocus();
  Press({"Ctrl+Shift+O"});
  EXPECT_TRUE(shown().HasSameCells(third));
}

TEST_F(SoupSearch, PutsWhatMovesFirstAndFilters) {
  EXPECT_LT(Titles().indexOf("Glider"), Titles().indexOf("Ship-tie"));
  EXPECT_LT(Titles().indexOf("Beacon"), Titles().indexOf("Pond"));
  Find<QComboBox>("soup_kind").setCurrentText("Oscillators");
  EXPECT_TRUE(Titles().contains("Blinker") && !Titles().contains("Block") &&
              !Titles().contains("Glider"));
  Find<QLineEdit>("soup_cells").setText("6");
  EXPECT_TRUE(Titles().contains("Toad") && !Titles().contains("Blinker"));
  Find<QLineEdit>("soup_period").setText("19");
  EXPECT_TRUE(Titles().isEmpty());
}

TEST_F(SoupSearch, IsSavedOpenedAndResumed) {
  Expect(Typing(PathOf("kept")));
  ClickButton("Save…");
  const uint64_t saved = parts().soups.tally()->soups;
  Launch();
  Press({"Alt+7"});
  Expect(Typing(PathOf("kept.json")));
  ClickButton("Open…");
  WaitUntil([&] { return parts().soups.tally() != nullptr; });
  EXPECT_EQ(parts().soups.tally()->soups, saved);
  ClickButton("Resume");
  SearchUntil(saved + 1);
  Universe universe = NewUniverse();
  const SoupTally fresh =
      Must(SearchSoups(universe, {"lifescope"}, {parts().soups.tally()->soups}));
  EXPECT_EQ(ReadFile(folder / "kept.json"), Must(FormatTally(fresh)));

  const SoupTally other = Must(SearchSoups(universe, {"another program"}, {1}));
  Must(WriteTallyFile(folder / "kept.json", other));
  ClickButton("Resume");
  SearchUntil(fresh.soups + 1);
  EXPECT_TRUE(parts().soups.failure().contains("not overwritten"));
  EXPECT_EQ(ReadFile(folder / "kept.json"), Must(FormatTally(other)));
}

TEST_F(Finder, NGivesTheNextSoupWithTheSameSettings) {
  Expect([](QWidget& dialog) {
    dialog.findChild<QSpinBox*>()->setValue(20);
    dialog.findChild<QComboBox*>("symmetry")->setCurrentText("D8_1");
    Choosing("Fill")(dialog);
  });
  Press({"Ctrl+5"});
  const Cells first = ToCells(shown());
  Press({"Space, Space, N"});
  const Cells second = ToCells(shown());
  EXPECT_NE(second, first);
  EXPECT_EQ(shown().generation(), 0);
  EXPECT_EQ(Must(shown().Bounds()).width % 2, 1);
  for (int symmetry = 1; symmetry < 8; ++symmetry)
    EXPECT_EQ(lifescope::testing::Picture(Turned(second, symmetry)),
              lifescope::testing::Picture(second));
  Press({"Ctrl+Z"});
  EXPECT_EQ(shown().generation(), 2);

  Drag(PlaceOf({0, 0}), PlaceOf({5, 0}));
  const Cells drawn = ToCells(shown());
  Press({"N"});
  EXPECT_EQ(ToCells(shown()), drawn);

  Press({"Ctrl+T"});
  Press({"N"});
  EXPECT_LE(Must(shown().Bounds()).width, 19);
  EXPECT_EQ(lifescope::testing::Picture(Turned(ToCells(shown()), 4)),
            lifescope::testing::Picture(ToCells(shown())));
}

TEST_F(Finder, FollowKeepsTheEngineOfALongPufferInView) {
  OpenText("b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!");
  Press({"V"});
  WaitForAnalysis();
  GoTo("200");
  Settle();
  EXPECT_TRUE(view().Shows({8, Must(shown().Bounds()).y, 1, 1}));
}

TEST_F(Finder, FollowFliesWithAPufferWithoutStartingItsSearchAgain) {
  Open("puffers/blinker-puffer");
  Press({"Space, V"});
  WaitForAnalysis();
  EXPECT_EQ(Must(parts().camera.motion()).period, 8);
  EXPECT_EQ(Must(parts().analyst.latest()).generation, 0);
  GoTo("100000");
  Universe universe = NewUniverse();
  EXPECT_GT(Must(universe.Crop(shown(), view().VisibleCells())).Population(), 20);
}

}  // namespace
}  // namespace lifescope::testing
