// The population graph shows only what has been counted.

#include "app/viewer/viewer_fixture.h"

namespace lifescope::testing {
namespace {

class PopulationGraph : public Viewer {
 protected:
  // Returns its caption.
  std::string Paint() {
    Find("graph").grab();
    return Find("graph").accessibleDescription().toStdString();
  }
  void WaitForCounts() {
    WaitUntil([&] { return !parts().population_counter.busy(); });
  }
  std::string Exported() {
    Expect(Typing(PathOf("figures")));
    parts().actions["file.export_csv"]->trigger();
    Settle();
    return ReadFile(folder / "figures.csv");
  }
};

TEST_F(PopulationGraph, FindsThePeakThatAJumpPassedOver) {
  OpenText("b2o$2o$bo!");
  GoTo("1200");
  Press({"Alt+4"});
  WaitForCounts();
  EXPECT_EQ(Paint(), "The peak is 319.");
}

TEST_F(PopulationGraph, HasEveryGenerationAcrossEditsAndLeavesOutMarks) {
  OpenText("x = 3, y = 3, rule = LifeHistory\n.2A$2A$.A!");
  Universe universe = NewUniverse();
  std::string expected = "generation,population\n";
  const auto jump = [&](int generations) {
    Snapshot cells = shown();
    for (int i = 0; i <= generations; ++i, cells = Must(universe.Advance(cells, 1)))
      expected +=
          cells.generation().ToString() + "," + cells.PopulationWithoutMarks().ToString() + "\n";
    GoTo("+" + QString::number(generations));
  };
  Press({"Alt+4"});
  jump(100);
  document().Select(Rect{-5, -5, 10, 10});
  Press({"Ctrl+F"});
  jump(70);
  WaitForCounts();
  EXPECT_EQ(Exported(), expected);
}

TEST_F(PopulationGraph, DrawsNoLineWhereItHasOnlySamples) {
  Open("guns/gosper-glider-gun");
  GoTo("1e12");
  Press({"Alt+4"});
  EXPECT_THAT(Paint(), ::testing::StartsWith("The peak is at least"));
  const QImage image = Find("graph").grab().toImage();
  const int row = image.height() * 2 / 3;
  int blank = 0;
  for (int x = 0; x < image.width(); ++x)
    blank += int{image.pixel(x, row) == image.pixel(image.width() - 1, row)};
  EXPECT_GT(blank, image.width() * 9 / 10);
}

}  // namespace
}  // namespace lifescope::testing
