// The first screen, the split window, keys, labels, rule files and parts that snap.

#include <QClipboard>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class Tools : public Viewer {
 protected:
  void ClickAt(QPoint place) {
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, place);
    Settle();
  }
  QPoint OnScreen(const Point& cell) { return canvas().mapTo(window.get(), PlaceOf(cell)); }
  void LaunchWith(const std::string& stored) {
    window.reset();
    settings.reset();
    WriteFile(folder / "settings.ini", stored);
    Launch();
  }

  ScopedVariable data_folder{"XDG_DATA_HOME", folder / "data"};
};

TEST_F(Tools, TheFirstScreenOffersPatternsUntilTheFirstStroke) {
  WaitUntil([&] { return !Find("stop").isEnabled(); });
  ClickAt(PlaceOf({0, -5}));
  EXPECT_FALSE(Find("welcome").isVisible());
  Launch();
  Click("Pulsar");
  WaitUntil([&] { return shown().generation() > 0; });
  EXPECT_TRUE(Find("stop").isEnabled());
  EXPECT_FALSE(Find("welcome").isVisible());
}

TEST_F(Tools, PanelsTabsAndCaptionsLeaveTheCellsWhereTheyAre) {
  OpenText("bo$2bo$3o!");
  Wheel(-3, {100, 100});
  const QPoint place = OnScreen({0, 0});
  const int height = canvas().height();
  for (const char* keys : {"Alt+2", "Alt+4", "Ctrl+D", "Ctrl+C, Ctrl+V", "Escape", "Alt+2"}) {
    Press({keys});
    EXPECT_LE((OnScreen({0, 0}) - place).manhattanLength(), 1) << keys;
    EXPECT_GT(canvas().height(), height / 2) << keys;
  }
}

TEST_F(Tools, EachPaneHasItsOwnCameraAndTab) {
  OpenText("bo$2bo$3o!");
  WaitForAnalysis();
  Press({"Ctrl+\\, V"});
  const QPoint left(50, 200);
  const QPoint right(canvas().width() - 50, 200);
  ClickAt(right);
  GoTo("4000");
  EXPECT_EQ(shown().Population(), 5);
  EXPECT_FALSE(parts().camera.motion());
  Press({"M, Ctrl+T"});
  ClickAt(right);
  EXPECT_EQ(shown().Population(), 1);
  ClickAt(left);
  EXPECT_EQ(shown().Population(), 5);
  EXPECT_TRUE(parts().camera.motion() && view().Shows(Must(shown().Bounds())));
  Press({"Ctrl+\\"});
  EXPECT_EQ(view().width(), canvas().width());
}

TEST_F(Tools, AKeyIsTakenFromItsOwnerAndKept) {
  OpenText("bo$2bo$3o!");
  Expect([](QWidget& dialog) {
    dialog.findChild<QLineEdit*>()->setText("One Generation");
    dialog.findChild<QKeySequenceEdit*>()->setKeySequence({"Ctrl+D"});
    EXPECT_THAT(dialog.findChild<QLabel*>("conflict")->text().toStdString(),
                HasSubstr("Duplicate Tab"));
    Choosing("Assign")(dialog);
    dialog.close();
  });
  Press({"F1"});
  Launch();
  Press({"Space, Ctrl+D"});
  EXPECT_EQ(shown().generation(), 1);
  EXPECT_EQ(document().tabs().size(), 1U);
}

TEST_F(Tools, AStoredKeyMapOpensWholeOrNotAtAll) {
  const std::string stored = ReadFile(SourcePath("tests/data/stored/keys-v1/settings.ini"));
  LaunchWith(stored);
  Press({"G, Ctrl+D, Ctrl+R, Space"});
  EXPECT_EQ(shown().generation(), 2);
  EXPECT_EQ(parts().keys.KeysOfScript("/home/me/shift.py"), "Ctrl+Alt+S");
  EXPECT_EQ(Messages(), "");
  for (const char* damage : {"view.fit=Ctrl+Nonsense\n", "view.fit=G\n", "view.fit=Alt+F\n",
                             "view.fit=\n", "version=2\n"}) {
    LaunchWith(stored + damage);
    Press({"G, Space"});
    EXPECT_EQ(shown().generation(), 1) << damage;
    EXPECT_THAT(Messages(), HasSubstr("usual keys"));
  }
}

TEST_F(Tools, ALabelIsAddedDraggedAndEdited) {
  OpenText("bo$2bo$3o!");
  Press({"Shift+T"});
  const std::vector<ViewScript::Label>& labels = document().script().labels;
  Expect(Typing("in"));
  ClickAt(PlaceOf({4, 4}));
  WaitUntil([&] { return labels.size() == 1; });
  Drag(PlaceOf({4, 4}), PlaceOf({-3, 6}));
  Expect(Typing("<b>out"));
  ClickAt(PlaceOf({-3, 6}));
  WaitUntil([&] { return labels.at(0).text == "<b>out"; });
  EXPECT_EQ(labels.at(0).cell, (Point{-3, 6}));
  EXPECT_EQ(shown().Population(), 5);
}

TEST_F(Tools, APastedRuleIsInstalledAndReadAgainWhenItChanges) {
  const std::string table =
      "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";
  QApplication::clipboard()->setText(QString::fromStdString(table));
  Expect(Choosing("Install"));
  Press({"Ctrl+V"});
  OpenText("x = 1, y = 1, rule = Fade\nA!");
  EXPECT_EQ(Messages(), "");
  WriteFile(folder / "data/lifescope/rules/Fade.rule", table + "@COLORS\n1 1 2 3\n");
  WaitUntil([&] { return shown().rule().StateColour(1) == 0xFF010203; });
  Press({"Ctrl+T"});
  OpenText("x = 1, y = 1, rule = Other\nA!\n@RULE Other" + table.substr(10));
  EXPECT_THAT(Messages(), HasSubstr("its own rule, Other"));
}

TEST_F(Tools, APictureBecomesCells) {
  QImage image(4, 3, QImage::Format_RGB32);
  image.fill(Qt::black);
  for (const QPoint pixel : {QPoint(1, 0), {2, 1}, {0, 2}, {1, 2}, {2, 2}})
    image.setPixelColor(pixel, Qt::yellow);
  ASSERT_TRUE(image.save(PathOf("glider.png")));
  Expect(Choosing("Stamp"));
  window->files().OpenFile(folder / "glider.png");
  Settle();
  Press({"Return"});
  EXPECT_EQ(testing::Picture(ToCells(shown())), testing::Picture(FromPicture(".O./..O/OOO")));
}

TEST_F(Tools, AGhostSnapsToTheStreamUntilItIsLetGo) {
  OpenText("bo$2bo$3o!");
  Wheel(-4, canvas().rect().center());
  QApplication::clipboard()->setText(
      QString::fromStdString(ReadFile(SourcePath("patterns/parts/reflectors/snark.rle"))));
  Hover(PlaceOf({-30, 30}));
  Press({"Ctrl+V"});
  EXPECT_FALSE(parts().ghost.fit());
  Hover(PlaceOf({32, 30}));
  Settle();
  const std::string first = parts().captions.advice().toStdString();
  Press({"X"});
  EXPECT_THAT(first + parts().captions.advice().toStdString(),
              ::testing::AllOf(HasSubstr("northeast"), HasSubstr("southwest")));
  Press({"Shift+S"});
  EXPECT_FALSE(parts().ghost.fit());
  Press({"Shift+S"});
  const Snapshot snark = Must(parts().ghost.fit()).cells;
  ClickAt(PlaceOf({32, 30}));
  GoTo("1000");
  EXPECT_EQ(shown().Population(), 57);
  EXPECT_EQ(Must(NewUniverse().Difference(shown(), snark)).Population(), 5);
}

TEST_F(Tools, TheTransitionsPanelKeepsAPatternWorking) {
  OpenText("bo$2bo$3o!");
  WaitForAnalysis();
  Press({"Alt+9"});
  for (QPushButton* button : window->findChildren<QPushButton*>()) {
    if (button->text() == "Random") button->click();
  }
  Settle();
  EXPECT_NE(shown().rule(), Rule());
  GoTo("400");
  EXPECT_EQ(shown().Bounds(), (Rect{100, 100, 3, 3}));
  QTest::mouseClick(&Find("transitions"), Qt::LeftButton, {}, {5, 5});
  Settle();
  EXPECT_TRUE(shown().rule().ToString().starts_with("B0"));
}

TEST_F(Tools, TheLibraryPutsTheClassicFirst) {
  parts().catalogue.Load({});
  EXPECT_EQ(parts().catalogue.entries()[parts().catalogue.Search("gun").front()].title,
            "Gosper glider gun");
}

}  // namespace
}  // namespace lifescope::testing
