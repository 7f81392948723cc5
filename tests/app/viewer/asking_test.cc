// The Search panel.

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

#include "app/viewer/viewer_fixture.h"
#include "viewer/widgets/sketch_pad.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class SearchPanel : public Viewer {
 protected:
  void Choose(const QString& search) {
    if (!Find("solutions").isVisible()) Press({"Alt+0"});
    Find<QComboBox>("search_kind").setCurrentText(search);
    Settle();
  }
  void Start(const char* button = "ask") {
    Find<QPushButton>(button).click();
    Settle();
  }
  void Search(const char* button = "ask") {
    Start(button);
    WaitUntil([&] { return !parts().asker.busy(); });
  }
  void Paint(int brush, const Point& cell) {
    window->findChildren<QRadioButton*>().at(brush)->click();
    auto& pad = static_cast<viewer::SketchPad&>(Find("sketch"));
    QTest::mouseClick(&pad, Qt::LeftButton, {}, pad.AreaOf(cell).center());
  }
  void Use(int row) {
    auto& list = Find<QListWidget>("solutions");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(row)).center());
    Settle();
  }
  std::string Status() { return Find<QLabel>("search_status").text().toStdString(); }
  Cells After(int generations) {
    Model model{ToCells(shown())};
    model.Step(generations);
    return model.cells;
  }
};

TEST_F(SearchPanel, StabilisesTheSelectionAsItIsPaintedInOneStepOfUndo) {
  OpenText("4o26b2o$30b2o!");
  const Cells before = ToCells(shown());
  document().Select(Rect{0, 0, 4, 1});
  Choose("A still life that has it");
  Paint(0, {1, 3});
  Paint(1, {0, 1});
  Find<QCheckBox>("fewest").click();
  Search();
  Search("go_on");
  ASSERT_EQ(Find<QListWidget>("solutions").count(), 2) << Status();
  for (const int row : {0, 1}) {
    Use(row);
    const Cells cells = ToCells(shown());
    EXPECT_EQ(After(1), cells);
    EXPECT_THAT(cells, ::testing::IsSupersetOf(before));
    EXPECT_TRUE(cells.contains({1, 3}) && !cells.contains({0, 1}));
  }
  Press({"Ctrl+Z"});
  EXPECT_EQ(ToCells(shown()), before);
  EXPECT_THAT(
      static_cast<viewer::SketchPad&>(Find("sketch")).Painted(viewer::SketchPad::Paint::kOff),
      ::testing::ElementsAre(Point{0, 1}));
}

TEST_F(SearchPanel, SaysWhyALargeBoxCannotBePainted) {
  OpenText("4o86b2o$90b2o!");
  Choose("A still life that has it");
  EXPECT_TRUE(Find("too_large").isVisible());
  EXPECT_THAT(Find<QLabel>("too_large").text().toStdString(), HasSubstr("within 64 a side"));
  document().Select(Rect{0, 0, 4, 1});
  EXPECT_TRUE(Find("sketch").isVisible());
  EXPECT_FALSE(Find("too_large").isVisible());
  Search();
  document().Select(std::nullopt);
  EXPECT_TRUE(Find("too_large").isVisible());
  EXPECT_TRUE(Find("go_on").isVisible());
}

TEST_F(SearchPanel, PutsAParentOrGlidersInPlaceOfTheCellsAndKeepsLaterWork) {
  for (const char* search : {"A parent of it", "Gliders that make it"}) {
    OpenText("2o$o$b3o$3bo!");
    const Cells eater = ToCells(shown());
    Choose(search);
    Search();
    Use(0);
    EXPECT_EQ(After(100), eater) << search;
    Press({"Ctrl+Z"});
  }
  Press({"Ctrl+A, Shift+Right"});
  const Cells moved = ToCells(shown());
  Use(0);
  EXPECT_EQ(ToCells(shown()), moved);
  EXPECT_THAT(Advice(), HasSubstr("not the pattern that was searched"));
  Press({"Ctrl+Z, Ctrl+T"});
  Use(0);
  EXPECT_EQ(shown().Population(), 10);
}

TEST_F(SearchPanel, ResultsAreTriedInTurnAndKeepMarksAndTheSelection) {
  OpenText("x = 9, y = 5, rule = LifeHistory\n3A3.2A$ADA3.2A$A.C2$3D!");
  const Rect pi{0, 0, 3, 5};
  document().Select(pi);
  Choose("Catalysts for it");
  Find<QSpinBox>("count").setValue(1);
  Search();
  std::string warnings;
  for (const int row : {0, 1, 2}) {
    Use(row);
    warnings += Messages();
    EXPECT_EQ(shown().generation(), 0);
    EXPECT_EQ(std::pair(shown().StateAt({1, 1}), shown().StateAt({2, 2})), std::pair(4, 3));
    const Snapshot& solution = parts().asker.answer()->solutions[row].pattern;
    EXPECT_THAT(ToCells(shown()), ::testing::IsSupersetOf(ToCells(solution)));
    EXPECT_LE(shown().PopulationWithoutMarks(), solution.Population() + 4);
    RunPast(5);
    Press({"Esc"});
  }
  EXPECT_EQ(document().selection(), pi);
  EXPECT_THAT(warnings, HasSubstr("may spoil"));
}

TEST_F(SearchPanel, StopsOnEscapeAndKeepsItsPictures) {
  OpenText("3o$obo$obo!");
  Choose("Catalysts for it");
  Find<QLineEdit>("catalysts").setText("eater, 2o$2o!");
  Find<QSpinBox>("count").setValue(9);
  Start();
  WaitUntil([&] { return Find<QListWidget>("solutions").count() > 0; });
  Press({"Esc"});
  EXPECT_FALSE(parts().asker.busy());
  EXPECT_THAT(Status(), HasSubstr("Stopped after"));
  EXPECT_FALSE(parts().asker.pictures().at(0).isEmpty());
  const uint64_t done = parts().asker.answer()->tasks_done();
  Start("go_on");
  WaitUntil([&] { return parts().asker.answer()->tasks_done() > done; });
}

TEST_F(SearchPanel, SaysWhyItCannotSearch) {
  Choose("An oscillator or a ship in it");
  EXPECT_THAT(Status(), HasSubstr("Select the box"));
  document().Select(Rect{0, 0, 2, 2});
  Search();
  EXPECT_THAT(Status(), HasSubstr("There is no oscillator of period 2"));
  OpenText("2o$2o!");
  Choose("Gliders that change it");
  Find<QLineEdit>("target").setText("<b>beehiv");
  Search();
  EXPECT_THAT(parts().asker.failure().toStdString(), HasSubstr("library has no"));
}

}  // namespace
}  // namespace lifescope::testing
