#include <sys/stat.h>

#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QXmlStreamReader>

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

// "café.rle" in Latin-1, which is not valid UTF-8.
constexpr const char* kLatinName = "caf\xE9.rle";

class FileNames : public Viewer {
 protected:
  void DropFile(const std::string& path) {
    QMimeData data;
    data.setData("text/uri-list",
                 "file://" + QByteArray::fromStdString(path).toPercentEncoding("/") + "\r\n");
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, {}, {});
    QDropEvent drop({300, 300}, Qt::CopyAction, &data, {}, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &drop);
    Settle();
  }
  std::string SuggestionOf(const QKeySequence& keys) {
    QString suggested;
    Expect([&](QWidget& dialog) {
      suggested = dialog.findChild<QLineEdit*>()->text();
      dialog.close();
    });
    Press(keys);
    return suggested.toStdString();
  }
};

TEST_F(FileNames, ANameThatIsNotUtf8IsDroppedSavedBackAndRemembered) {
  WriteFile(folder / kLatinName, "3o!");
  DropFile(folder / kLatinName);
  ASSERT_EQ(shown().Population(), 3);
  Press({">, Ctrl+S"});
  EXPECT_THAT(ReadFile(folder / kLatinName), HasSubstr("o$o$o!"));

  Launch();
  QMenu& recent = window->files().recent_menu();
  Q_EMIT recent.aboutToShow();
  recent.actions().first()->trigger();
  Settle();
  EXPECT_EQ(lifescope::testing::Picture(ToCells(shown())), "O/O/O");
}

TEST_F(FileNames, TheLibraryOpensANameThatIsNotUtf8) {
  std::filesystem::create_directory(folder / "mine");
  WriteFile(folder / ("mine/" + std::string(kLatinName)), "7o!");
  WriteFile(folder / "mine/cafe.rle", "o!");
  settings->Set("library/folders", QStringList{PathOf("mine")});
  Press({"Ctrl+L"});
  QTest::keyClicks(&Find("search"), "caf .rle");
  auto* list = Find("panel.library").findChild<QListWidget*>();
  WaitUntil([&] { return list->count() > 0; });
  ASSERT_EQ(list->count(), 2);
  Press({"Return"});
  EXPECT_EQ(shown().Population(), 7);
}

TEST_F(FileNames, SuggestionsKeepEveryDotOfTheName) {
  WriteFile(folder / "gun.v2.rle", "3o!");
  DropFile(folder / "gun.v2.rle");
  EXPECT_EQ(SuggestionOf({"Ctrl+Shift+S"}), "gun.v2.rle");
  Expect(Choosing("Export…"));
  EXPECT_EQ(SuggestionOf({"Ctrl+E"}), "gun.v2.png");
  Must(WritePatternFile(folder / "p46.1.mc.gz", shown()));
  DropFile(folder / "p46.1.mc.gz");
  EXPECT_EQ(SuggestionOf({"Ctrl+Shift+S"}), "p46.1.mc");
}

TEST_F(FileNames, OpeningAPipeWithNoWriterCanBeCancelled) {
  OpenText("3o!");
  ASSERT_EQ(mkfifo((folder / "pipe.rle").c_str(), 0600), 0);
  const auto begin_opening = [&] {
    window->files().OpenFile(folder / "pipe.rle");
    WaitUntil([&] { return Find("progress").isVisible(); });
  };
  begin_opening();
  Press({"Esc"});
  EXPECT_EQ(shown().Population(), 3);
  WaitUntil([&] { return !Find("progress").isVisible(); });
  begin_opening();
  window->close();
  WaitUntil([&] { return !window->isVisible(); });
}

// The system's database gives *.rle to image/rle, at the default weight of 50.
TEST(MimeTypes, OurClaimOnRleFilesOutweighsTheImageFormat) {
  QXmlStreamReader xml(QByteArray::fromStdString(ReadFile(SourcePath("resources/lifescope.xml"))));
  int weight = 0;
  while (!xml.atEnd()) {
    if (xml.readNext() == QXmlStreamReader::StartElement &&
        xml.attributes().value("pattern") == QString("*.rle")) {
      weight = xml.attributes().value("weight").toInt();
    }
  }
  EXPECT_FALSE(xml.hasError());
  EXPECT_GT(weight, 50);
}

}  // namespace
}  // namespace lifescope::testing
