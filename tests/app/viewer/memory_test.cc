// The budget bounds the whole window, and memory that is only convenient is given up when the
// pattern needs it.

#include <QClipboard>

#include "app/viewer/viewer_fixture.h"
#include "editing/editing.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class Memory : public Viewer {
 protected:
  // Replaces the pattern by a soup, which takes `side` squared bits since nothing in it repeats.
  void Fill(int side, int seed) {
    document().Edit({"Fill"},
                    [=](Universe& universe, const Snapshot& present,
                        const std::stop_token& stop) -> absl::StatusOr<Snapshot> {
                      return RandomFill(universe, present, {0, 0, side, side}, 50, seed, stop);
                    });
    Settle();
  }
  void FreezeCells() { OpenText("x = 0, y = 0, rule = B/S012345678\n!"); }
  bool OutOfMemory() { return Messages().find("The pattern is intact") != std::string::npos; }
};

TEST_F(Memory, EditsAtEarlierGenerationsAreGivenUp) {
  Launch(2);
  FreezeCells();
  for (int round = 0; round < 20; ++round) {
    Fill(1000, round);
    Press({"Space"});
    ASSERT_FALSE(OutOfMemory()) << round;
  }
  EXPECT_EQ(shown().generation(), 20);
  const Snapshot last = shown();
  Press({"Backspace"});
  EXPECT_TRUE(shown().HasSameCells(last));
}

TEST_F(Memory, RedosAreGivenUp) {
  Launch(4);
  for (int round = 0; round < 7; ++round) Fill(1600, round);
  for (int round = 0; round < 7; ++round) Press({"Ctrl+Z"});
  Fill(3600, 99);
  EXPECT_FALSE(OutOfMemory());
  EXPECT_GT(shown().Population(), 6'000'000);
}

TEST_F(Memory, ThePatternUnderTheLastClickIsGivenUp) {
  Launch(4);
  Fill(3800, 1);
  Press({"F5"});
  Drag({300, 300}, {300, 300});
  Press({"Ctrl+Z"});
  Fill(8, 1);
  Fill(3800, 2);
  EXPECT_FALSE(OutOfMemory());
}

TEST_F(Memory, ACarriedPasteIsGivenUp) {
  Launch(4);
  Fill(3800, 1);
  Press({"Ctrl+C, Ctrl+Z"});
  Fill(8, 1);
  Press({"Ctrl+V"});
  ASSERT_FALSE(OutOfMemory());
  ASSERT_TRUE(parts().ghost.carried());
  Fill(3800, 2);
  EXPECT_FALSE(OutOfMemory());
  EXPECT_FALSE(parts().ghost.carried());
  // The run may be out of memory by the time that the key has settled.
  bool has_run = false;
  QObject watch;
  viewer::On(document().run_changed, &watch, [&] { has_run |= document().running(); });
  Press({"Return"});
  EXPECT_TRUE(has_run);
}

TEST_F(Memory, TrailsAreGivenUp) {
  if (!kResidentMemoryIsOurs) GTEST_SKIP() << "under a sanitizer these steps take minutes";
  Launch(8);
  Press({"H"});
  Fill(2800, 1);
  for (int step = 0; step < 8; ++step) Press({"Space"});
  EXPECT_FALSE(OutOfMemory());
  EXPECT_EQ(shown().generation(), 8);
}

TEST_F(Memory, NewOpenAndResetGiveMemoryBackToTheSystem) {
  if (!kResidentMemoryIsOurs) GTEST_SKIP();
  Launch(1024);
  const size_t idle = ResidentMebibytes();
  for (const char* action : {"file.new", "file.open_clipboard", "run.reset"}) {
    QApplication::clipboard()->setText("3o!");
    // Hashlife leaves a result behind for every part of every generation that it passes.
    document().Edit(
        {"Fill"},
        [](Universe& universe, const Snapshot& present,
           const std::stop_token& stop) -> absl::StatusOr<Snapshot> {
          Snapshot soup = Must(RandomFill(universe, present, {0, 0, 4000, 4000}, 50, 1, stop));
          for (int i = 0; i < 100; ++i) soup = Must(universe.Shift(soup, {1, i % 3 == 0}));
          return soup;
        });
    Settle();
    ASSERT_GT(ResidentMebibytes(), idle + 150);
    unexpected = Choosing("Don't Save");
    parts().actions[action]->trigger();
    WaitForAnalysis();
    EXPECT_LT(ResidentMebibytes(), idle + 64) << action;
  }
}

TEST_F(Memory, AnalysisAndThumbnailsComeOutOfTheOneBudget) {
  if (!kResidentMemoryIsOurs) GTEST_SKIP();
  constexpr size_t kBudget = 384;
  Launch(kBudget);
  const PeakMemory peak;
  // Fills the budget with squares that are no longer in use.
  document().Edit(
      {"Fill"},
      [](Universe& universe, const Snapshot& present,
         const std::stop_token& stop) -> absl::StatusOr<Snapshot> {
        Snapshot soup = Must(RandomFill(universe, present, {0, 0, 12000, 12000}, 50, 1, stop));
        for (int i = 0; i < 22; ++i) soup = Must(universe.Shift(soup, {1, 0}));
        return soup;
      });
  Settle();
  Press({"Alt+1, F7"});
  parts().analyst.IdentifyPresent({}, /*max_generations=*/8);
  WaitUntil([&] { return !parts().analyst.busy(); });
  EXPECT_LT(peak.RiseInMebibytes(), kBudget + 64);
}

TEST_F(Memory, AHugeCutStaysInTheBudgetLosesNothingAndGivesAdviceThatWorks) {
  if (!kResidentMemoryIsOurs) GTEST_SKIP();
  constexpr size_t kBudget = 48;
  Launch(kBudget);
  const PeakMemory peak;
  Fill(10000, 1);
  const Snapshot soup = shown();
  QApplication::clipboard()->setText("as it was");
  Press({"Ctrl+X"});
  EXPECT_LT(peak.RiseInMebibytes(), kBudget + 64);
  EXPECT_TRUE(shown().HasSameCells(soup));
  EXPECT_TRUE(QApplication::clipboard()->text() == "as it was");
  EXPECT_THAT(Messages(), HasSubstr("macrocell"));
  Expect(Typing(PathOf("soup.mc")));
  Press({"Ctrl+S"});
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Memory, AFailedAllocationInTheWindowIsAMessage) {
  OpenText("3o!");
  const QObject scope;
  bool failed = false;
  viewer::On(document().frame_changed, &scope, [&failed] {
    if (!std::exchange(failed, true)) throw std::bad_alloc();
  });
  Press({"Space"});
  WaitUntil([&] { return OutOfMemory(); });
  Press({"Space"});
  EXPECT_EQ(shown().generation(), 2);
  EXPECT_EQ(shown().Population(), 3);
}

}  // namespace
}  // namespace lifescope::testing
