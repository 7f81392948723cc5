#include <QDropEvent>
#include <QImageReader>
#include <QLabel>
#include <QListWidget>
#include <QSpinBox>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Viewer, ABadFileLeavesThePatternAndItsTextStaysText) {
  Open("sir-robin");
  WriteFile(folder / "bad.rle", "x = 1, y = 1, rule = <b>bold\no!");
  window->files().OpenFile(folder / "bad.rle");
  Settle();
  EXPECT_THAT(Messages(), HasSubstr("bad.rle:1: cannot run rule '<b>bold'"));
  EXPECT_EQ(shown().Population(), 282);
  for (const QLabel* label : window->findChildren<QLabel*>())
    EXPECT_EQ(label->textFormat(), Qt::PlainText);
}

TEST_F(Viewer, AZipOfSeveralPatternsOffersAChoice) {
  const std::filesystem::path zip = SourcePath("tests/data/two_patterns.zip");
  Expect([](QWidget& dialog) {
    auto* list = dialog.findChild<QListWidget*>();
    EXPECT_EQ(list->count(), 2);
    EXPECT_EQ(list->item(1)->text(), "ships/glider.rle");
    list->setCurrentRow(1);
    Choosing("Open")(dialog);
  });
  window->files().OpenFile(zip);
  Settle();
  EXPECT_EQ(shown().Population(), 5);
  Expect(Choosing("Cancel"));
  window->files().OpenFile(zip);
  Settle();
  EXPECT_EQ(shown().Population(), 5);
  EXPECT_EQ(Messages(), "");
}

TEST_F(Viewer, DetailsAreEditedAndSaved) {
  OpenText("#CXRLE Pos=3,4 Gen=5\n#N Old\n#C note\n3o!");
  Press({"Alt+5"});
  QTest::keyClicks(&Find("Author"), "Jo");
  Settle();
  EXPECT_TRUE(window->isWindowModified());
  Expect(Typing(PathOf("saved.2")));
  Press({"Ctrl+S"});
  EXPECT_EQ(ReadFile(folder / "saved.2.rle"),
            "#CXRLE Pos=3,4 Gen=5\n#N Old\n#O Jo\n#C note\nx = 3, y = 1, rule = B3/S23\n3o!\n");
  EXPECT_FALSE(window->isWindowModified());
  EXPECT_THAT(settings->recent_files(), ::testing::ElementsAre(folder / "saved.2.rle"));
}

TEST_F(Viewer, SaveAsksBeforeDroppingWhatWasNotRead) {
  const std::string two_patterns = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n";
  WriteFile(folder / "two.rle", two_patterns);
  window->files().OpenFile(folder / "two.rle");
  Settle();
  EXPECT_THAT(Messages(), HasSubstr("only the first"));
  Expect(Choosing("Cancel"));
  Press({"Ctrl+S"});
  EXPECT_EQ(ReadFile(folder / "two.rle"), two_patterns);
  Expect(Choosing("Overwrite"));
  Press({"Ctrl+S"});
  EXPECT_NE(ReadFile(folder / "two.rle"), two_patterns);
}

TEST_F(Viewer, AsksBeforeLosingEdits) {
  Drag({300, 300}, {300, 300});
  Expect(Choosing("Cancel"));
  EXPECT_FALSE(window->close());
  WaitUntil([&] { return replies.empty(); });
  Expect(Choosing("Cancel"));
  Open("sir-robin");
  EXPECT_EQ(shown().Population(), 1);
  Expect(Choosing("Save"));
  Expect(Typing(PathOf("dot.mc")));
  window->close();
  WaitUntil([&] { return !window->isVisible(); });
  EXPECT_THAT(ReadFile(folder / "dot.mc"), HasSubstr("[M2]"));
}

TEST_F(Viewer, ASaveThatAnOpenOvertakesWritesNothing) {
  WriteFile(folder / "a.rle", "3o!");
  window->files().OpenFile(folder / "a.rle");
  Settle();
  window->files().OpenText("text", "2o$2o!");
  parts().actions["file.save"]->trigger();
  Settle();
  EXPECT_EQ(ReadFile(folder / "a.rle"), "3o!");
  EXPECT_THAT(Messages(), HasSubstr("Nothing was saved"));
}

TEST_F(Viewer, AFailedSaveKeepsTheWindowOpen) {
  std::filesystem::create_directory(folder / "gone");
  WriteFile(folder / "gone/a.rle", "3o!");
  window->files().OpenFile(folder / "gone/a.rle");
  Settle();
  std::filesystem::remove_all(folder / "gone");
  parts().actions["file.save"]->trigger();
  window->close();
  Settle();
  EXPECT_TRUE(window->isVisible());
  EXPECT_THAT(Messages(), HasSubstr("cannot write"));
}

TEST_F(Viewer, AFailedSaveOffersAnotherNameAndAGoodOneClearsItsMessage) {
  std::filesystem::create_directory(folder / "gone");
  WriteFile(folder / "gone/a.rle", "3o!");
  window->files().OpenFile(folder / "gone/a.rle");
  Settle();
  std::filesystem::remove_all(folder / "gone");
  Press({"Ctrl+S"});
  Expect(Typing(PathOf("b.rle")));
  parts().banner.findChild<QPushButton*>()->click();
  Settle();
  EXPECT_THAT(ReadFile(folder / "b.rle"), HasSubstr("3o!"));

  std::filesystem::rename(folder / "b.rle", folder / "c.rle");
  std::filesystem::create_directory(folder / "b.rle");
  Press({"Ctrl+S"});
  EXPECT_THAT(Messages(), HasSubstr("cannot write"));
  std::filesystem::remove(folder / "b.rle");
  Press({"Ctrl+S"});
  EXPECT_EQ(Messages(), "");
}

TEST_F(Viewer, OpensSeveralFilesInTabs) {
  for (const int cells : {3, 4, 5})
    WriteFile(folder / std::to_string(cells), std::to_string(cells) + "o!");
  window->files().OpenFiles({folder / "3", folder / "missing", folder / "4", folder / "5"});
  WaitUntil([&] { return shown().Population() == 5; });
  Settle();
  EXPECT_THAT(Messages(), HasSubstr("missing"));
  std::vector<BigInt> populations;
  for (const Frame* tab : document().tabs()) populations.push_back(tab->snapshot.Population());
  EXPECT_THAT(populations, ::testing::ElementsAre(3, 4, 5));
}

TEST_F(Viewer, OpensDroppedTextAndFiles) {
  QMimeData text;
  text.setText("> x = 3, y = 1\n> 3o!");
  QMimeData file;
  file.setUrls({QUrl::fromLocalFile(QString::fromStdString(SourcePath("patterns/sir-robin.rle")))});
  for (const auto& [data, population] : {std::pair(&text, 3), std::pair(&file, 282)}) {
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, data, {}, {});
    QDropEvent drop({300, 300}, Qt::CopyAction, data, {}, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &drop);
    Settle();
    EXPECT_EQ(shown().Population(), population);
  }
}

TEST_F(Viewer, DropsADotAtTheEndOfANameToSave) {
  OpenText("3o!");
  for (const auto& [typed, saved] : {std::pair("a.", "a.rle"), {"b.mc.", "b.mc"}}) {
    Expect(Typing(PathOf(typed)));
    Press({"Ctrl+Shift+S"});
    EXPECT_TRUE(std::filesystem::exists(folder / saved)) << saved;
  }
}

TEST_F(Viewer, ExportsTheViewAndALoop) {
  Open("sir-robin");
  WaitForAnalysis();
  Expect(Choosing("Export…"));
  Expect(Typing(PathOf("view")));
  Press({"Ctrl+E"});
  const QImage still(PathOf("view.png"));
  ASSERT_EQ(still.size(), canvas().size());
  const Cell cell = *ToCells(shown()).begin();
  EXPECT_EQ(still.pixel(PlaceOf({cell.x, cell.y})), parts().theme.cells().cell);

  // With one frame more than the period, the last must be the first again.
  Expect([](QWidget& dialog) {
    dialog.findChildren<QSpinBox*>()[1]->setValue(7);
    Choosing("Export…")(dialog);
  });
  Expect(Typing(PathOf("loop")));
  Press({"Ctrl+Shift+E"});
  QImageReader loop(PathOf("loop.gif"));
  ASSERT_EQ(loop.imageCount(), 7);
  const QImage first = loop.read();
  for (int frame = 1; frame < 7; ++frame) EXPECT_EQ(loop.read() == first, frame == 6);
}

TEST_F(Viewer, RemembersPanelsAndThemeAndSurvivesDamagedSettings) {
  Press({"Alt+2, L"});
  parts().actions["theme.dark"]->trigger();
  window->close();
  Launch();
  EXPECT_TRUE(parts().theme.dark());
  EXPECT_TRUE(Find("panel.inspector").isVisible());
  EXPECT_FALSE(canvas().shows_grid());

  window.reset();
  settings.reset();
  WriteFile(folder / "settings.ini",
            "\xFF\x01[[\n[window]\npanels=@ByteArray(\\0\\0\\0\\xff\\xff)\ngeometry=7\n[engine]"
            "\nmemory_mib=-4\n");
  Launch();
  EXPECT_EQ(settings->engine_options().memory_bytes, 0U);
  EXPECT_TRUE(canvas().isVisible());
}

// tests/data/stored holds what each version wrote. Every later one must go on reading it.
TEST_F(Viewer, ReadsWhatVersionOneStored) {
  window.reset();
  settings.reset();
  std::filesystem::copy(
      SourcePath("tests/data/stored/v1"), folder.path(),
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
  Launch();
  EXPECT_TRUE(parts().theme.dark());
  EXPECT_TRUE(Find("panel.graph").isVisible());
  EXPECT_EQ(settings->engine_options().memory_bytes, size_t{512} << 20);
  Choosing("Restore")(parts().banner);
  Settle();
  EXPECT_EQ(document().frame().info->name, "Glider");
  EXPECT_EQ(shown().Population(), 5);
  EXPECT_TRUE(window->isWindowModified());
}

TEST_F(Viewer, RecoveryCopiesBelongToOneWindow) {
  Drag({300, 300}, {400, 300});
  WaitUntil([&] { return RecoveryFiles().size() == 1; });
  {
    viewer::MainWindow second(*settings, NewUniverse(), PathOf("recovery"));
    EXPECT_TRUE(second.parts().banner.Messages().isEmpty());
  }
  EXPECT_EQ(RecoveryFiles().size(), 1);
  WriteFile(folder / "recovery/v1-damaged.mc", "[M2]\n9 9");
  Launch();
  EXPECT_EQ(RecoveryFiles(), QStringList{"v1-damaged.mc"});
  Choosing("Restore")(parts().banner);
  Settle();
  EXPECT_THAT(Messages(), HasSubstr("v1-damaged.mc:2"));
}

}  // namespace
}  // namespace lifescope::testing
