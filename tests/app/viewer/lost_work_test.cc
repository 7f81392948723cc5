// No action, dialog or failure may lose a user's work, or replace a file unasked.

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <future>

#include "app/viewer/viewer_fixture.h"
#include "editing/editing.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

// Its background is on in odd generations.
constexpr const char* kStrobing = "x = 4, y = 3, rule = B017/S1\n2obo$b2o$o2bo!";

class LostWork : public Viewer {
 protected:
  void DrawALine() { Drag({300, 300}, {400, 300}); }
  // Long enough for the window to consider its recovery copy several times.
  static void LetRecoveryRun() { QTest::qWait(200); }
  // Returns whether closing the window asked a question, which is answered with Cancel.
  bool ClosingAsks() {
    Expect(Choosing("Cancel"));
    window->close();
    WaitUntil([&] { return replies.empty() || !window->isVisible(); });
    Settle();
    return std::exchange(replies, {}).empty();
  }
};

TEST_F(LostWork, RedoAfterAnOpenKeepsTheFile) {
  DrawALine();
  Press({"Ctrl+Z"});
  Open("sir-robin");
  document().Redo();
  Settle();
  EXPECT_EQ(shown().Population(), 282);
}

TEST_F(LostWork, QuittingAfterResetAsksAndCanSaveWhatWasWiped) {
  DrawALine();
  const Snapshot drawn = shown();
  Click("reset");
  Click("reset");
  Press({"Space"});
  ASSERT_TRUE(ClosingAsks());
  EXPECT_TRUE(shown().IsEmpty());
  Expect(Choosing("Save"));
  Expect(Typing(PathOf("wiped.rle")));
  window->close();
  WaitUntil([&] { return !window->isVisible(); });
  Universe universe = NewUniverse();
  EXPECT_TRUE(Parsed(universe, ReadFile(folder / "wiped.rle")).HasSameCells(drawn));
}

TEST_F(LostWork, ADrawingOutlivesItsRun) {
  for (const bool reset : {false, true}) {
    Launch();
    QApplication::clipboard()->setText("6bo$2o$bo3b3o!");
    Press({"Ctrl+V"});
    Drag({300, 300}, {300, 300});
    Press({"Esc"});
    const Snapshot diehard = shown();
    ASSERT_EQ(diehard.Population(), 7);
    GoTo("200");
    if (reset) Click("reset");
    WaitUntil([&] { return RecoveryFiles().size() == 1; });
    Universe universe = NewUniverse();
    const std::string copy = folder / ("recovery/" + RecoveryFiles()[0].toStdString());
    EXPECT_TRUE(Parsed(universe, ReadFile(copy)).HasSameCells(diehard));
    const std::string name = reset ? "wiped.rle" : "run.rle";
    Expect(Choosing("Save"));
    Expect(Typing(PathOf(name)));
    window->close();
    WaitUntil([&] { return !window->isVisible(); });
    EXPECT_TRUE(Parsed(universe, ReadFile(folder / name)).HasSameCells(diehard));
  }
}

TEST_F(LostWork, AFileDoesNotStandForAnEarlierGeneration) {
  DrawALine();
  GoTo("3");
  Expect(Typing(PathOf("later.rle")));
  Press({"Ctrl+S"});
  EXPECT_FALSE(document().frame().has_unsaved_edits);
  Press({"Ctrl+R"});
  EXPECT_TRUE(ClosingAsks());
}

TEST_F(LostWork, ResetKeepsTheRecoveryCopy) {
  DrawALine();
  const Snapshot drawn = shown();
  WaitForCopies({drawn.Population()});
  Click("reset");
  LetRecoveryRun();
  ASSERT_EQ(RecoveryFiles().size(), 1);
  Universe universe = NewUniverse();
  const std::string copy = ReadFile(folder / ("recovery/" + RecoveryFiles()[0].toStdString()));
  EXPECT_TRUE(Parsed(universe, copy).HasSameCells(drawn));
}

TEST_F(LostWork, EveryWipedDrawingIsAskedAboutAndKeepsItsCopy) {
  const std::vector<std::function<void()>> wipings = {
      [&] { Click("reset"); }, [&] { Press({"Ctrl+R"}); }, [&] { Press({"Ctrl+X"}); },
      [&] { Press({"Ctrl+A, Del, K"}); }, [&] { Click("reset"); }};
  std::vector<Snapshot> drawings;
  for (const auto& wipe : wipings) {
    Press({"Space"});
    Drag({100, 300}, {200 + 50 * static_cast<int>(drawings.size()), 300});
    drawings.push_back(shown());
    wipe();
    ASSERT_TRUE(shown().IsEmpty());
  }
  DrawALine();
  WaitUntil([&] { return RecoveryFiles().size() == 6; });

  // Cancelling at the last question discards nothing.
  for (int i = 0; i < 5; ++i) Expect(Choosing("Don't Save"));
  ASSERT_TRUE(ClosingAsks());
  LetRecoveryRun();
  EXPECT_EQ(RecoveryFiles().size(), 6);

  Expect(Choosing("Don't Save"));
  for (size_t i = drawings.size(); i-- > 0;) {
    Expect(Choosing("Save"));
    Expect(Typing(PathOf(std::to_string(i) + ".rle")));
  }
  window->close();
  WaitUntil([&] { return !window->isVisible(); });
  Universe universe = NewUniverse();
  for (size_t i = 0; i < drawings.size(); ++i)
    EXPECT_TRUE(
        Parsed(universe, ReadFile(folder / (std::to_string(i) + ".rle"))).HasSameCells(drawings[i]))
        << i;
}

TEST_F(LostWork, WipedWorkThatLosesItsMemoryIsOfferedAtTheNextStart) {
  Launch(16);
  document().Edit({"Fill"},
                  [](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
                    return RandomFill(universe, present, {0, 0, 1500, 1500}, 50, 1, stop);
                  });
  WaitUntil([&] { return RecoveryFiles().size() == 1; });
  Click("reset");
  DrawALine();
  document().Compute(
      "Evicting",
      [&](const Runner::JobContext&) -> absl::StatusOr<int> {
        while (document().evictor().GiveUp(Expendable::kOldUndos)) {
        }
        return 0;
      },
      [](int) {});
  Settle();
  ASSERT_TRUE(document().frame().wiped.empty());
  LetRecoveryRun();
  Launch();
  EXPECT_THAT(Messages(), HasSubstr("There is a copy"));
}

TEST_F(LostWork, SavingLaterWorkDoesNotAnswerForWhatWasWiped) {
  DrawALine();
  Click("reset");
  Drag({300, 400}, {350, 400});
  Expect(Typing(PathOf("later.rle")));
  Press({"Ctrl+S"});
  EXPECT_TRUE(ClosingAsks());
}

TEST_F(LostWork, OneAnswerCanDiscardAllOfATabsWork) {
  for (int i = 0; i < 3; ++i) {
    DrawALine();
    Click("reset");
  }
  Expect(Choosing("Save None"));
  Press({"Ctrl+N"});
  EXPECT_FALSE(ClosingAsks());
}

TEST_F(LostWork, WorkThatIsCutAndPastedIsNotWiped) {
  DrawALine();
  Press({"Ctrl+X, Ctrl+V, Return"});
  Expect(Typing(PathOf("moved.rle")));
  Press({"Ctrl+S"});
  EXPECT_FALSE(ClosingAsks());
}

TEST_F(LostWork, GoingBackPastOneOfTwoEditsWipesIt) {
  DrawALine();
  Press({"Space"});
  Drag({300, 400}, {350, 400});
  Press({"Ctrl+R"});
  Expect(Typing(PathOf("first.rle")));
  Press({"Ctrl+S"});
  EXPECT_TRUE(ClosingAsks());
}

TEST_F(LostWork, QuittingAfterCuttingEverythingAsks) {
  DrawALine();
  Press({"Ctrl+X"});
  EXPECT_TRUE(ClosingAsks());
}

TEST_F(LostWork, QuittingAfterRewindingPastTheOnlyEditAsks) {
  Press({"Space"});
  DrawALine();
  Press({"Ctrl+R"});
  EXPECT_TRUE(ClosingAsks());
}

TEST_F(LostWork, QuittingAfterResettingASavedPatternDoesNotAsk) {
  Open("sir-robin");
  Click("reset");
  EXPECT_FALSE(ClosingAsks());
}

TEST_F(LostWork, NewAsksAboutAnEditThatIsStillWaitingForTheWorker) {
  std::promise<void> proceed;
  document().Compute(
      "Busy",
      [waiting = proceed.get_future().share()](const Runner::JobContext&) -> absl::StatusOr<int> {
        waiting.wait();
        return 0;
      },
      [](int) {});
  QTest::mouseClick(&canvas(), Qt::LeftButton, {}, {300, 300});
  Expect(Choosing("Cancel"));
  parts().actions["file.new"]->trigger();
  proceed.set_value();
  Settle();
  EXPECT_TRUE(replies.empty());
  EXPECT_EQ(shown().Population(), 1);
}

TEST_F(LostWork, SavingUnderABareNameAsksBeforeReplacing) {
  WriteFile(folder / "precious.rle", "3o!");
  DrawALine();
  Expect(Typing(PathOf("precious")));
  unexpected = [](QWidget& dialog) { dialog.close(); };
  Press({"Ctrl+S"});
  EXPECT_EQ(ReadFile(folder / "precious.rle"), "3o!");
  EXPECT_TRUE(window->isWindowModified());
}

TEST_F(LostWork, ACopyAtAnOddGenerationOfAStrobingRuleKeepsItsPhase) {
  OpenText(kStrobing);
  Press({"Space, Ctrl+C, Space, Space"});
  const std::string expected = lifescope::testing::Picture(ToCells(shown()));
  Press({"Ctrl+Shift+O, Space, Space"});
  EXPECT_EQ(lifescope::testing::Picture(ToCells(shown())), expected);

  Click("reset");
  Press({"Ctrl+V, Return"});
  Press({"Space, Space"});
  EXPECT_EQ(lifescope::testing::Picture(ToCells(shown())), expected);
}

TEST_F(LostWork, APasteAmongCellsOfTheOtherPhaseIsBroughtIntoStep) {
  OpenText(kStrobing);
  Press({"Space, Ctrl+C, Space"});
  const Cells even = ToCells(shown());
  parts().camera.CentreOn({1000, 0});
  Settle();
  Press({"Ctrl+V"});
  Drag(PlaceOf({1000, 0}), PlaceOf({1000, 0}));
  Cells pasted = ToCells(shown());
  std::erase_if(pasted, [&](const Cell& cell) { return even.contains(cell); });
  EXPECT_EQ(lifescope::testing::Picture(pasted), lifescope::testing::Picture(even));
}

TEST_F(LostWork, ASaveThatWouldEvolveDifferentlyIsRefused) {
  OpenText(kStrobing);
  Press({"Space, X"});
  for (const char* name : {"odd.lif", "odd.cells"}) {
    Expect(Typing(PathOf(name)));
    Press({"Ctrl+Shift+S"});
    EXPECT_THAT(Messages(), HasSubstr("save as RLE (.rle) or macrocell (.mc) instead"));
    EXPECT_FALSE(std::filesystem::exists(folder / name));
    Press({"Esc"});
    EXPECT_TRUE(window->isWindowModified()) << name;
  }
}

TEST_F(LostWork, HugeDetailsAreShownInPartAndSavedWhole) {
  const std::string huge(1 << 20, 'x');
  std::string many_lines;
  for (int line = 0; line < 100'000; ++line) many_lines += "#C line\n";
  for (const std::string& comments : {"#C " + huge + "\n", many_lines}) {
    OpenText("#N " + huge + "\n" + comments + "3o!");
    PatternInfo expected = *document().frame().info;
    expected.author = "Jo";
    // Laying out all of it is what would take minutes.
    ASSERT_LT(Find<QPlainTextEdit>("Comments").document()->characterCount(), 50'000);
    Find("panel.details").show();
    for (const char* field : {"Name", "Author", "Comments"}) QTest::keyClicks(&Find(field), "Jo");
    Expect(Typing(PathOf(std::to_string(comments.size()))));
    Press({"Ctrl+S"});
    EXPECT_TRUE(ReadFile(folder / (std::to_string(comments.size()) + ".rle")) ==
                Must(FormatPattern(Format::kRle, shown(), expected)));
  }
}

TEST_F(LostWork, EditingTheAuthorLeavesTheOtherDetailsExactlyAsTheyWere) {
  OpenText("#N " + std::string(40'000, 'x') + "\n#C no\u00A0break\n3o!");
  const PatternInfo before = *document().frame().info;
  QTest::keyClicks(&Find("Author"), "Jo");
  Settle();
  EXPECT_TRUE(*document().frame().info == (PatternInfo{before.name, "Jo", before.comments}));
}

TEST_F(LostWork, AFailedRecoveryCopyIsTriedAgainOnlyAfterAnotherEdit) {
  WriteFile(folder / "recovery", "a file where the folder should be");
  DrawALine();
  WaitUntil([&] { return !Messages().empty(); });
  EXPECT_THAT(Messages(), HasSubstr("No recovery copy"));
  std::filesystem::remove(folder / "recovery");
  LetRecoveryRun();
  EXPECT_EQ(RecoveryFiles().size(), 0);
  Drag({300, 400}, {400, 400});
  WaitUntil([&] { return RecoveryFiles().size() == 1; });
}

TEST_F(LostWork, RecoveryCopiesArePrivate) {
  using std::filesystem::perms;
  const auto expect_private = [&] {
    EXPECT_EQ(std::filesystem::status(folder / "recovery").permissions(), perms::owner_all);
    for (const QString& name : RecoveryFiles()) {
      EXPECT_EQ(std::filesystem::status(folder / ("recovery/" + name.toStdString())).permissions(),
                perms::owner_read | perms::owner_write);
    }
  };
  DrawALine();
  WaitUntil([&] { return RecoveryFiles().size() == 1; });
  expect_private();

  WriteFile(folder / "recovery/v1-old.mc", "[M2]\n*$\n");
  for (const char* name : {"recovery", "recovery/v1-old.mc"})
    std::filesystem::permissions(folder / name, perms::all);
  Launch();
  ASSERT_EQ(RecoveryFiles().size(), 1);
  expect_private();
}

TEST_F(LostWork, HalfWrittenRecoveryCopiesOfDeadWindowsAreRemoved) {
  std::filesystem::create_directory(folder / "recovery");
  WriteFile(folder / "recovery/.lifescope-1a2b.tmp", "[M2]");
  Launch();
  EXPECT_EQ(RecoveryFiles("*.tmp").size(), 0);

  // This one might belong to the window that is alive.
  DrawALine();
  WaitUntil([&] { return RecoveryFiles().size() == 1; });
  WriteFile(folder / "recovery/.lifescope-3c4d.tmp", "[M2]");
  const viewer::MainWindow second(*settings, NewUniverse(), PathOf("recovery"));
  EXPECT_TRUE(RecoveryFiles("*.tmp").contains(".lifescope-3c4d.tmp"));
}

}  // namespace
}  // namespace lifescope::testing
