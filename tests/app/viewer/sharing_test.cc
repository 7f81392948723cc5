// Posts, pictures and the library.

#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

#include "app/viewer/viewer_fixture.h"
#include "lifescope/library.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;
using Sharing = Viewer;

TEST_F(Sharing, APostOffersItsPatternsAndItsScriptSetsTheView) {
  QApplication::clipboard()->setText(
      "Look:[code]x = 3, y = 1\n3o![/code] my script [code]print(1)[/code] and [code]#N <b>Ship\nx "
      "= 3, y = 3\nbo$2bo$3o!\n"
      "#C [[ X 4 ZOOM 8 STEP 4 GPS 10 TRACK 1/4 1/4 AUTOSTART LABEL 9 9 8 \"<i>here\" ]][/code]");
  Expect([](QWidget& dialog) {
    auto* list = dialog.findChild<QListWidget*>();
    ASSERT_EQ(list->count(), 2);
    EXPECT_EQ(list->item(1)->text(), "<b>Ship");
    list->setCurrentRow(1);
    Choosing("Open")(dialog);
  });
  Press({"Ctrl+Shift+O"});
  EXPECT_EQ(shown().Population(), 5);
  EXPECT_FALSE(document().running());
  EXPECT_EQ(view().Scale(), 8);
  EXPECT_EQ(view().CellAt(view().middle()), (Point{5, 1}));
  EXPECT_EQ(document().pace().Speed(), 40);
  EXPECT_NE(Picture().copy(QRect(PlaceOf({9, 9}), QSize(10, 5))),
            Picture().copy(QRect(PlaceOf({19, 9}), QSize(10, 5))));
  Press({"Tab"});
  EXPECT_EQ(view().CellAt(view().middle()), (Point{6, 2}));
}

TEST_F(Sharing, ASaveAndAPostCanRecordTheView) {
  Open("spaceships/glider");
  Wheel(-4, {350, 200});
  Press({"+, +, +, +"});
  const Point middle = view().CellAt(view().middle());
  const auto expect_restored = [&] {
    EXPECT_EQ(view().Scale(), 4);
    EXPECT_EQ(view().CellAt(view().middle()), middle);
    EXPECT_EQ(document().pace().FrameLength(), 4);
  };
  Expect(Typing(PathOf("plain.rle")));
  Press({"Ctrl+S"});
  EXPECT_THAT(ReadFile(folder / "plain.rle"), ::testing::Not(HasSubstr("[[")));
  parts().actions["file.record_view"]->trigger();
  Press({"Ctrl+S, Ctrl+Shift+C, Ctrl+T, Ctrl+Shift+O"});
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), ::testing::StartsWith("[code]\n#"));
  expect_restored();
  Press({"Ctrl+T"});
  window->files().OpenFile(folder / "plain.rle");
  Settle();
  expect_restored();
}

TEST_F(Sharing, APostOfAFarPatternHasItsCellsUnderTheCamera) {
  OpenText("#CXRLE Pos=200,100\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
  Press({"Ctrl+Shift+C"});
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              ::testing::StartsWith("[code]\n#C [[ X 0 Y 0 "));
  // A file keeps its position, so there the camera must go to the cells.
  parts().actions["file.record_view"]->trigger();
  Expect(Typing(PathOf("far.rle")));
  Press({"Ctrl+S"});
  EXPECT_THAT(ReadFile(folder / "far.rle"), HasSubstr("Pos=200,100\n#C [[ Y 100 X 200 "));
}

TEST_F(Sharing, ALabelStaysOnItsCellInPostsSavesAndCopies) {
  OpenText(
      "#C [[ LABEL 11 11 16 \"block\" ]]\nx = 13, y = 13, rule = B3/S23\n3o$o$bo9$11b2o$11b2o!");
  GoTo("40");
  const auto expect_on_block = [&](const std::string& where) {
    ASSERT_EQ(document().script().labels.size(), 1U) << where;
    const Rect bounds = Must(shown().Bounds());
    EXPECT_EQ(bounds.width, 23) << where;
    EXPECT_EQ(document().script().labels[0].cell, bounds.Corner() + (Point{21, 21})) << where;
  };
  Press({"Ctrl+Shift+C, Ctrl+D"});
  expect_on_block("a duplicate");
  const std::array names = {"label.rle", "label.mc", "label.cells", "label.lif"};
  for (const char* name : names) {
    Expect(Typing(PathOf(name)));
    Press({"Ctrl+Shift+S"});
  }
  for (const char* name : names) {
    window->files().OpenFile(folder / name);
    Settle();
    expect_on_block(name);
  }
  Press({"Ctrl+Shift+O"});
  expect_on_block("a post");
}

TEST_F(Sharing, APictureShowsTheSelectionAtAChosenSizeAndDelay) {
  OpenText("3o5bo$o!");
  document().Select(Rect{0, 0, 3, 2});
  const auto export_as = [&](const char* keys, const char* name) {
    Expect([](QWidget& dialog) {
      for (QSpinBox* box : dialog.findChildren<QSpinBox*>())
        box->setValue(box->accessibleName() == "Delay" ? 250 : 5);
      Choosing("Export…")(dialog);
    });
    Expect(Typing(PathOf(name)));
    Press({keys});
  };
  export_as("Ctrl+E", "still.png");
  const QImage image(PathOf("still.png"));
  ASSERT_EQ(image.size(), QSize(15, 10));
  for (int i = 0; i < 150; ++i)
    ASSERT_EQ(image.pixel(i % 15, i / 15) == Colours::Light().cell,
              shown().IsAlive({i % 15 / 5, i / 75}))
        << i;
  export_as("Ctrl+Shift+E", "film.gif");
  const std::string film = ReadFile(folder / "film.gif");
  EXPECT_EQ(film.at(film.find("\x21\xF9\x04") + 4), 25);
}

TEST_F(Sharing, TheLibraryHasFoldersAndPutsNamesFirst) {
  std::filesystem::create_directories(folder / "golly/Patterns/Life/Odd");
  WriteFile(folder / "golly/Patterns/Life/Odd/row.rle", "7o!");
  const ScopedVariable data_folders("XDG_DATA_DIRS", folder.path());
  Press({"Ctrl+L"});
  WaitUntil([&] { return parts().catalogue.complete(); });
  EXPECT_EQ(parts().catalogue.entries().size(), LibraryFiles().size() + 1);
  auto& list = *Find("panel.library").findChild<QListWidget*>();
  const auto choose = [&](const char* name) {
    ASSERT_EQ(list.findItems(name, Qt::MatchExactly).size(), 1) << name;
    list.setCurrentItem(list.findItems(name, Qt::MatchExactly).first());
    Press({"Return"});
  };
  for (const char* name : {"A builder's parts", "Eaters"}) choose(name);
  EXPECT_EQ(list.count(), 5);
  Press({"Backspace, Backspace"});
  for (const char* name : {"Golly's patterns", "Life", "Odd", "row.rle"}) choose(name);
  EXPECT_EQ(shown().Population(), 7);
  for (const auto& [typed, first] : {std::pair("eater 2", "Eater 2"), std::pair("snark", "Snark"),
                                     std::pair("and", "AND gate")}) {
    Find<QLineEdit>("search").setText(typed);
    EXPECT_EQ(list.item(0)->text(), first);
  }
}

TEST_F(Sharing, EachPatternOfTheShelfOpensWithItsOwnViewAndSpeed) {
  for (const LibraryFile& file : LibraryFiles()) {
    if (!file.path.starts_with("showcase/")) continue;
    OpenText(std::string(file.text));
    EXPECT_EQ(view().zoom(), document().script().zoom) << file.path;
    EXPECT_GT(document().pace().Speed(), 16) << file.path;
  }
}

TEST_F(Sharing, APostHoldsARuleFromTheUsersOwnFolder) {
  const ScopedVariable data("XDG_DATA_HOME", folder.path());
  std::filesystem::create_directories(folder / "lifescope/rules");
  WriteFile(
      folder / "lifescope/rules/Mine.rule",
      "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n");
  OpenText("x = 1, y = 1, rule = Mine\nA!");
  Press({"Ctrl+Shift+C"});
  std::filesystem::remove(folder / "lifescope/rules/Mine.rule");
  Press({"Ctrl+N, Ctrl+Shift+O, Space"});
  EXPECT_EQ(Messages(), "This pattern came with its own rule, Mine.");
  EXPECT_EQ(shown().StateAt({0, 0}), 2);
}

TEST_F(Sharing, ASavedPostOpensAtItsFirstPatternAndIsNotOverwrittenUnasked) {
  const std::string post =
      "[code]\ngen pop\n1 5\n2 6\n[/code]\n[code]\nx = 3, y = 1\n3o!\n[/code]\n[code]\nx = 4, y = "
      "1\n4o!\n[/code]\n";
  WriteFile(folder / "post.rle", post);
  window->files().OpenFile(folder / "post.rle");
  Settle();
  EXPECT_EQ(shown().Population(), 3);
  EXPECT_THAT(Messages(), HasSubstr("only block 2 was opened"));
  Expect(Choosing("Cancel"));
  Press({"Ctrl+S"});
  EXPECT_EQ(ReadFile(folder / "post.rle"), post);
}

TEST_F(Sharing, CellsThatAScriptPastesArePostedOnce) {
  QApplication::clipboard()->setText("[code]x = 1, y = 1\n!\n#C [[ PASTE 3o! 10 10 ]][/code]");
  Press({"Ctrl+Shift+O, Space, Ctrl+Shift+C"});
  EXPECT_EQ(shown().Bounds(), (Rect{11, 9, 1, 3}));
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), ::testing::Not(HasSubstr("PASTE")));
}

}  // namespace
}  // namespace lifescope::testing
