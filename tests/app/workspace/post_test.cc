#include "documents/journey_report.h"
#include "documents/saving.h"
#include "documents/view_script.h"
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

Snapshot SolidBox(const Rect& box) { return Must(NewUniverse().PaintRect({}, box, 1)); }

ViewScript ScriptIn(std::vector<std::string> comments) {
  return ReadViewScript({.comments = std::move(comments)}, SolidBox({100, 200, 10, 20}));
}

TEST(ViewScript, GivesTheViewAndTheSpeed) {
  const ViewScript script =
      ScriptIn({"X 9 is prose. [[ THEME 6 x -3.4 Y 2",
                "zoom -4 STEP 30 GPS 10 TRACK 0.25 -1/6 COLOR LABEL Red",
                R"(LABEL 1 2 8 "a ]] ZOOM 9" T 100 ZOOM 32 LABEL 0 0 1 FIXED "b" ]] X 7)"});
  EXPECT_EQ(script.centre, (Point{2, 12}));
  EXPECT_EQ(script.zoom, -2 * Viewport::kOctave);
  EXPECT_EQ(Must(script.pace).FrameLength(), 30);
  EXPECT_EQ(Must(script.pace).Speed(), 300);
  EXPECT_EQ(Must(script.track).displacement, (Point{3, -2}));
  EXPECT_EQ(Must(script.track).period, 12);
  ASSERT_EQ(script.labels.size(), 2U);
  EXPECT_EQ(script.labels[0].cell, (Point{1, 2}));
  EXPECT_EQ(script.labels[0].text, "a ]] ZOOM 9");
}

TEST(ViewScript, PassesOverNonsense) {
  const ViewScript script =
      ScriptIn({R"([[ ZOOM 0 STEP 0 GPS -1 TRACK 1/0 1 X . Y 1e9 LABEL 1 2 3 "open)", "TRACK 1"});
  EXPECT_FALSE(script.centre || script.zoom || script.pace || script.track ||
               !script.labels.empty());
}

TEST(ViewScript, IsRecordedInPlaceOfTheLastAndBesideTheRest) {
  const Snapshot cells = SolidBox({100, 200, 10, 20});
  PatternInfo info{.comments = {"Prose", "[[ THEME 6 ZOOM 4 T 9 ZOOM 8 ]]"}};
  for (const int zoom : {0, 1000, -100, -100 * Viewport::kOctave}) {
    const ViewScript view{Point{TenTo(40), -7}, zoom, Pace::OfSteps(35'328, 3),
                          Motion{{5, -1}, 33}};
    RecordView(view, cells, info);
    EXPECT_THAT(info.comments,
                ElementsAre("Prose", ::testing::StartsWith("[[ Y "), "[[ THEME 6 T 9 ZOOM 8 ]]"));
    const ViewScript read = ReadViewScript(info, cells);
    EXPECT_EQ(read.centre, view.centre);
    EXPECT_EQ(read.zoom, zoom);
    EXPECT_EQ(Must(read.pace).Speed(), 3 * 35'328);
    EXPECT_EQ(Must(read.track).period, 33);
  }
}

TEST(ViewScript, ThatRelease2SavedShowsTheSamePlaceAlsoWhenSavedAgain) {
  Universe universe = NewUniverse();
  const auto [cells, info, format, warnings, partial] =
      Must(ReadPatternFile(universe, SourcePath("tests/data/stored/v2/view.rle")));
  EXPECT_EQ(ReadViewScript(info, cells).centre, (Point{204, 99}));
  const PatternInfo saved = InfoToWrite(info, AnchorOf(cells, info), cells);
  EXPECT_THAT(saved.comments, ElementsAre("[[ Y 98 X 203 ZOOM 16 STEP 1 GPS 10 ]]"));
  EXPECT_EQ(ReadViewScript(saved, cells).centre, (Point{204, 99}));
}

TEST(ViewScript, MovesEveryPlaceAndNothingElse) {
  PatternInfo info{.comments = {R"(X 1 [[ X -0.25 Y 1/2 LABEL 1 2 8 "X 3" COLOR LABEL 1 2 3)",
                                "ARROW 0 0 5 5 4 POLYLINE 0 0 1 1 2 2 4 T 9 X 7 ]]"}};
  MoveScript({10, -20}, {1, -1}, info);
  EXPECT_THAT(info.comments,
              ElementsAre(R"(X 1 [[ X 0.75 Y -1/2 LABEL 11 -18 8 "X 3" COLOR LABEL 1 2 3)",
                          "ARROW 10 -20 15 -15 4 POLYLINE 10 -20 11 -19 12 -18 4 T 9 X 8 ]]"));
}

TEST(ViewScript, KeepsLookingAtTheSameCellsWhenThePatternHasChanged) {
  const ScriptAnchor anchor = AnchorOf(SolidBox({0, 0, 10, 10}), {});
  const Snapshot later = SolidBox({-30, -30, 50, 40}).WithGeneration(400);
  const auto centre_of = [&](const std::string& script) {
    return ReadViewScript(InfoToWrite({.comments = {script}}, anchor, later), later).centre;
  };
  EXPECT_EQ(centre_of("[[ X 1 Y 2 ]]"), (Point{6, 7}));
  EXPECT_EQ(centre_of("[[ X 1 Y 2 TRACK 1/4 -1/2 ]]"), (Point{106, -193}));
}

TEST(Post, AsksOfLifeViewerOnlyWhatItCanDo) {
  Universe universe = NewUniverse();
  const auto post = [&](const Snapshot& cells, const ViewScript& view) {
    return Must(FormatPost(universe, cells, {}, {}, view, {}));
  };
  const Snapshot far = SolidBox({TenTo(30), 7, 2, 2});
  EXPECT_EQ(post(far, {Point{TenTo(30) + 3, 7}, 7 * Viewport::kOctave, Pace::OfSteps(35'328, 3)}),
            "[code]\n#C [[ X 2 Y -1 ZOOM 64 STEP 64 GPS 60 ]]\nx = 2, y = 2, rule = "
            "B3/S23\n2o$2o!\n[/code]\n");
  EXPECT_THAT(post(far, {Point{}, 0, Pace::OfSteps(1, 0.25)}),
              ::testing::HasSubstr("[[ STEP 1 GPS 1 ]]"));

  const Snapshot on_torus = SolidBox({5, 6, 2, 2}).WithRule(Must(Rule::Parse("Life:T40,40")));
  EXPECT_THAT(post(on_torus, {Point{6, 7}}), ::testing::HasSubstr("Pos=5,6\n#C [[ X 6 Y 7 ]]"));

  const Snapshot odd =
      Parsed(universe, "#CXRLE Gen=1\nx = 4, y = 3, rule = B017/S1\n2obo$b2o$o2bo!");
  const Snapshot read = Parsed(universe, post(odd, {}));
  EXPECT_EQ(read.generation(), 2);
  EXPECT_EQ(Picture(ToCells(read)), Picture(ToCells(Must(universe.Advance(odd, 1)))));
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
