// Running a pattern, and keeping it in sight.

#include <QToolBar>

#include "app/viewer/viewer_fixture.h"
#include "editing/editing.h"
#include "viewer/widgets/readout.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;
using Watching = Viewer;

TEST_F(Watching, TheViewStaysUnlessThatLeavesItEmpty) {
  Open("guns/gosper-glider-gun");
  const Viewport before = view();
  GoTo("3000");
  EXPECT_EQ(view(), before);
  // These fly apart, so the view is left empty although it is inside their bounds.
  OpenText("3o$o$bo3$6bo$7bo$5b3o!");
  GoTo("3000");
  EXPECT_TRUE(view().Shows(Must(shown().Bounds())));
}

TEST_F(Watching, ALongJumpShowsItsWay) {
  SetRule("B34/S34");
  document().Edit({"Fill"},
                  [](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
                    return RandomFill(universe, present, {-100, -100, 200, 200}, 50, 1, stop);
                  });
  Settle();
  const Viewport before = view();
  document().Travel({"Go"}, {TenTo(12)}, [&] { parts().camera.RevealIfLost(); });
  WaitUntil([&] {
    return shown().generation() > 0 &&
           !document().runner().progress().value_or(Runner::Progress()).remark.empty();
  });
  EXPECT_THAT(Must(document().runner().progress()).remark, HasSubstr("generations a second"));
  const BigInt passed = shown().generation();
  Press({"Escape"});
  EXPECT_GE(shown().generation(), passed);
  EXPECT_EQ(view(), before);
}

TEST_F(Watching, SparseCellsAreBrightInAColourOfChoice) {
  OpenText("2o$2o100000$100000b2o$100000b2o!");
  const auto has_pixel = [&](QRgb colour) {
    const QImage picture = Picture();
    const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
    return std::count(pixels, pixels + picture.sizeInBytes() / 4, colour) > 0;
  };
  const QRgb blue = parts().theme.cells().cell;
  EXPECT_EQ(blue, Colours::Light().cell);
  EXPECT_TRUE(has_pixel(blue));
  parts().actions["contrast.plain"]->trigger();
  EXPECT_FALSE(has_pixel(blue));
  parts().actions["contrast.high"]->trigger();
  parts().actions["colour.green"]->trigger();
  Launch();
  OpenText("2o$2o100000$100000b2o$100000b2o!");
  EXPECT_NE(parts().theme.cells().cell, blue);
  EXPECT_TRUE(has_pixel(parts().theme.cells().cell));
}

TEST_F(Watching, ATypedStepHoldsUntilTheNextPattern) {
  Open("oscillators/pulsar");
  Expect(Typing("35,328"));
  Press({"Ctrl+Shift+G, Tab"});
  EXPECT_EQ(shown().generation(), 35'328);
  Press({"+"});
  EXPECT_EQ(document().pace().Speed(), 32 * 35'328);
  RunPast(200'000);
  // A stop may fall within a step, but the next run ends on one.
  viewer::On(document().frame_changed, &canvas(), [&, from = shown().generation()] {
    if (document().running() && shown().generation() > from) {
      EXPECT_EQ(shown().generation() % 35'328, 0);
    }
  });
  RunPast(500'000);
  Open("spaceships/glider");
  EXPECT_EQ(document().pace().Speed(), 16);
}

TEST_F(Watching, FollowSaysWhatItWaitsForAndTakesATypedVelocity) {
  Open("methuselahs/acorn");
  parts().actions["view.follow"]->trigger();
  EXPECT_THAT(parts().captions.advice().toStdString(), HasSubstr("Follow is waiting"));
  Expect(Typing("(-1024,-5120)c/33699586"));
  Press({"Shift+V"});
  const Point before = view().CellAt(view().middle());
  document().Travel({"Go"}, {33'699'586});
  WaitForAnalysis();
  EXPECT_EQ(view().CellAt(view().middle()) - before, (Point{-1024, -5120}));
  parts().camera.CentreOn({TenTo(20), 0});
  EXPECT_EQ(canvas().overlays().Caption(), "The pattern is out of view.  F finds it.");
}

TEST_F(Watching, ARunCanStopWhenNothingMoreWillHappen) {
  parts().actions["run.stop_when_settled"]->trigger();
  // The second run is under way before its end is known.
  for (const bool known : {true, false}) {
    Open("methuselahs/diehard");
    if (known) WaitForAnalysis();
    document().SetSpeed(12);
    Click("start");
    WaitUntil([&] { return !document().running(); });
    Settle();
    EXPECT_EQ(shown().generation(), 130);
    EXPECT_THAT(Advice(), HasSubstr("nothing new happens after generation 130"));
    RunPast(200);
    Press({"Ctrl+N"});
  }
}

TEST_F(Watching, TheInspectorDoesNotTakeThePresentForWhenAshSettled) {
  Open("methuselahs/acorn");
  GoTo("5300");
  parts().analyst.IdentifyPresent();
  WaitForAnalysis();
  EXPECT_EQ(Find<QLabel>("headline").text(), "Already settled by generation 5,300");
}

TEST_F(Watching, TheGenerationShowsSingleSteps) {
  Open("oscillators/blinker");
  auto& readout = dynamic_cast<viewer::Readout&>(Find("Generation"));
  GoTo("89460000001");
  EXPECT_EQ(readout.text(), "89,460,000,001");
  GoTo("+1e30");
  EXPECT_THAT(readout.text().toStdString(), ::testing::EndsWith("e30 …001"));
  Click("restart");
  EXPECT_EQ(readout.text(), "0");
}

TEST_F(Watching, EveryControlShowsAt800PointsAndPanelsShareASide) {
  window->resize(800, 600);
  Press({"Alt+2, Alt+3"});
  EXPECT_EQ(window->width(), 800);
  for (const QToolBar* bar : window->findChildren<QToolBar*>()) {
    for (QAction* action : bar->actions())
      EXPECT_TRUE(bar->widgetForAction(action)->isVisible()) << action->objectName().toStdString();
  }
  EXPECT_TRUE(Find("panel.inspector").isVisible() && Find("panel.census").isVisible());
}

}  // namespace
}  // namespace lifescope::testing
