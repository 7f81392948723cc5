// A save never replaces, unasked, what something else has written to the file.

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class ChangedFile : public Viewer {
 protected:
  static constexpr const char* kTheirs = "5o!";

  void SetUp() override {
    Launch();
    WriteFile(path, "3o!");
    OpenAndEdit();
  }
  void OpenAndEdit() {
    window->files().OpenFile(path);
    Settle();
    Drag({100, 100}, {100, 100});
  }
  // Neither the size nor the time gives the change away.
  void ChangeOnDisk() const {
    const auto time = last_write_time(path);
    WriteFile(path, kTheirs);
    last_write_time(path, time);
  }
  static BigInt PopulationIn(const std::filesystem::path& file) {
    Universe universe = NewUniverse();
    return Parsed(universe, ReadFile(file)).Population();
  }

  const std::filesystem::path path = folder / "shared.rle";
};

TEST_F(ChangedFile, IsOverwrittenOnlyWhenTheUserSaysSo) {
  ChangeOnDisk();
  Expect(Choosing("Cancel"));
  Press({"Ctrl+S"});
  EXPECT_EQ(ReadFile(path), kTheirs);
  EXPECT_TRUE(window->isWindowModified());
  Expect(Choosing("Overwrite"));
  Press({"Ctrl+S"});
  EXPECT_TRUE(replies.empty());
  EXPECT_EQ(PopulationIn(path), 4);
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(ChangedFile, IsKeptBySaveAsOnTheWayOut) {
  ChangeOnDisk();
  Expect(Choosing("Save"));
  Expect(Choosing("Save As…"));
  Expect(Typing(PathOf("mine.rle")));
  window->close();
  WaitUntil([&] { return !window->isVisible(); });
  ASSERT_EQ(ReadFile(path), kTheirs);
  EXPECT_EQ(PopulationIn(folder / "mine.rle"), 4);
}

TEST_F(ChangedFile, KeepsItsTabOpenOnCancel) {
  ChangeOnDisk();
  Expect(Choosing("Save"));
  Expect(Choosing("Cancel"));
  Press({"Ctrl+W"});
  EXPECT_EQ(ReadFile(path), kTheirs);
  EXPECT_EQ(shown().Population(), 4);
}

TEST_F(ChangedFile, MayBeTheWorkOfAnotherTab) {
  Press({"Ctrl+T"});
  OpenAndEdit();
  Drag({200, 100}, {200, 100});
  Press({"Ctrl+S, Ctrl+Tab"});
  Expect(Choosing("Cancel"));
  Press({"Ctrl+S"});
  EXPECT_EQ(PopulationIn(path), 5);
}

TEST_F(ChangedFile, IsNoticedByAReopenedTab) {
  Press({"Ctrl+S, Ctrl+W"});
  WriteFile(path, kTheirs);
  Expect(Choosing("Cancel"));
  Press({"Ctrl+Shift+T, Ctrl+S"});
  EXPECT_EQ(ReadFile(path), kTheirs);
}

TEST_F(ChangedFile, IsNotOneThatWeSavedOrThatWasTouchedOrRemoved) {
  last_write_time(path, last_write_time(path) - std::chrono::hours(1));
  for (int i = 0; i < 2; ++i) parts().actions["file.save"]->trigger();
  Settle();
  EXPECT_EQ(PopulationIn(path), 4);
  remove(path);
  Press({"Ctrl+Z, Ctrl+S"});
  EXPECT_EQ(PopulationIn(path), 3);
}

}  // namespace
}  // namespace lifescope::testing
