#include "explorer/forum_post.h"
#include "explorer/journey_report.h"
#include "explorer/view_script.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::ElementsAre;

TEST(Post, IsSplitAtCodeBlocksAndHeaders) {
  EXPECT_THAT(SplitPost("Hi [CODE]3o![/code] and\n```rle\n2o!\n```\n[code=x]o!"),
              ElementsAre("3o!", "2o!\n", "o!"));
  EXPECT_THAT(SplitPost("See\nx = 1, y = 1\no!\n#C [[ ZOOM 2 ]]\n#N Two\n> x=2,y=1\n2o!"),
              ElementsAre("See\nx = 1, y = 1\no!\n#C [[ ZOOM 2 ]]\n", "#N Two\n> x=2,y=1\n2o!"));
  EXPECT_THAT(SplitPost("x = 1, y = 1\no!\n\n#C [[ ZOOM 2 ]]\nx = 2, y = 1\n2o!"),
              ElementsAre("x = 1, y = 1\no!\n\n", ::testing::StartsWith("#C [[")));
  EXPECT_THAT(SplitPost("~~~~\nSee [code]3o![/code]"), ElementsAre("3o!"));
  EXPECT_THAT(SplitPost("3o!\n~~~\nBye"), ElementsAre("3o!\n~~~\nBye"));
  EXPECT_THAT(SplitPost("3o!"), ElementsAre("3o!"));
}

ViewScript ScriptIn(std::vector<std::string> comments) {
  return ReadViewScript({.comments = std::move(comments)}, {100, 200, 10, 20});
}

TEST(ViewScript, GivesTheViewAndTheSpeed) {
  const ViewScript script =
      ScriptIn({"X 9 is prose. [[ THEME 6 x -3.4 Y 2",
                "zoom -4 STEP 30 GPS 10 TRACK 0.25 -1/6 COLOR LABEL Red",
                R"(LABEL 1 2 8 "a ]] ZOOM 9" T 100 ZOOM 32 LABEL 0 0 1 FIXED "b" ]] X 7)"});
  EXPECT_EQ(script.centre, (Point{102, 212}));
  EXPECT_EQ(script.zoom, -2 * Viewport::kOctave);
  EXPECT_EQ(Must(script.pace).FrameLength(), 30);
  EXPECT_EQ(Must(script.pace).Speed(), 300);
  EXPECT_EQ(Must(script.track).displacement, (Point{3, -2}));
  EXPECT_EQ(Must(script.track).period, 12);
  ASSERT_EQ(script.labels.size(), 2U);
  EXPECT_EQ(script.labels[0].cell, (Point{101, 202}));
  EXPECT_EQ(script.labels[0].text, "a ]] ZOOM 9");
}

TEST(ViewScript, PassesOverNonsense) {
  const ViewScript script =
      ScriptIn({R"([[ ZOOM 0 STEP 0 GPS -1 TRACK 1/0 1 X . Y 1e9 LABEL 1 2 3 "open)", "TRACK 1"});
  EXPECT_FALSE(script.centre || script.zoom || script.pace || script.track ||
               !script.labels.empty());
}

TEST(ViewScript, IsRecordedInPlaceOfTheLastAndBesideTheRest) {
  const Rect bounds{100, 200, 10, 20};
  PatternInfo info{.comments = {"Prose", "[[ THEME 6 ZOOM 4 T 9 ZOOM 8 ]]"}};
  for (const int zoom : {0, 1000, -100, -100 * Viewport::kOctave}) {
    const ViewScript view{Point{TenTo(40), -7}, zoom, Pace::OfSteps(35'328, 3),
                          Motion{{5, -1}, 33}};
    RecordView(view, bounds, info);
    EXPECT_THAT(info.comments,
                ElementsAre("Prose", ::testing::StartsWith("[[ X "), "[[ THEME 6 T 9 ZOOM 8 ]]"));
    const ViewScript read = ReadViewScript(info, bounds);
    EXPECT_EQ(read.centre, view.centre);
    EXPECT_EQ(read.zoom, zoom);
    EXPECT_EQ(Must(read.pace).Speed(), 3 * 35'328);
    EXPECT_EQ(Must(read.track).period, 33);
  }
}

TEST(Velocity, IsReadAsPeopleWriteIt) {
  const Motion motion = Must(ParseVelocity(" (-1024, -5120)c / 33,699,586"));
  EXPECT_EQ(motion.displacement, (Point{-1024, -5120}));
  EXPECT_EQ(motion.period, 33'699'586);
  EXPECT_EQ(Must(ParseVelocity("(1,0)")).period, 1);
  for (const char* bad : {"", "c/4", "(1)c/4", "(1,1)c/0", "(1,1)x/4", "(1,1", "(a,1)/2", ")1,("})
    EXPECT_FALSE(ParseVelocity(bad).ok()) << bad;
}

TEST(Journey, SaysItsRateAndTheTimeLeft) {
  EXPECT_EQ(RateAndTimeLeft(2000, Seconds(1.9995), 39'500),
            "1,000 generations a second, about 40 s left");
  EXPECT_THAT(RateAndTimeLeft(1000, Seconds(1), 600'000), ::testing::EndsWith("about 10 min left"));
  EXPECT_THAT(RateAndTimeLeft(1, Seconds(1), TenTo(500)),
              ::testing::EndsWith("days left at this rate"));
}

}  // namespace
}  // namespace lifescope::testing
