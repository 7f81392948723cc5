// Patterns as they are posted: among other blocks, under a rule file, or in a script.

#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

LoadedPattern OpenPost(const std::string& text) {
  Universe universe = NewUniverse();
  return Must(ParsePattern(universe, text));
}

std::string PictureOfPost(const LoadedPattern& post) { return Picture(ToCells(post.snapshot)); }

TEST(Posts, TheFirstBlockThatIsAPatternOpensWithAWarning) {
  for (const std::string other : {"1 2\n3 4\n5 6", "print(1)", "0110\n1001"}) {
    for (const std::string& text :
         {"Counts:\n[code]" + other + "[/code] and [code]x = 3, y = 1\n3o![/code]",
          "```\n" + other + "\n```\nThen\n```\n3o!\n```\n",
          "[code]3o![/code][code]" + other + "[/code]",
          "x = 3, y = 1\n3o!\n[code]" + other + "[/code]"}) {
      const LoadedPattern post = OpenPost(text);
      EXPECT_EQ(PictureOfPost(post), "OOO") << text;
      EXPECT_THAT(post.warnings, ElementsAre(HasSubstr("more than one"))) << text;
      EXPECT_TRUE(post.partial);
    }
  }
  EXPECT_THAT(OpenPost("Look: [code]3o![/code] Bye").warnings, IsEmpty());
}

TEST(Posts, ARuleFileMayBeAboveThePatternOrInABlockOfItsOwn) {
  const std::string rule =
      "@RULE Mine\n# R is red\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
  const std::string cells = "#N Pair\n#CXRLE Pos=4,5\nx = 2, y = 1, rule = Mine\nAB!\n";
  for (const std::string& text :
       {rule + cells, "[code]" + rule + "[/code]\n[code]" + cells + "[/code]",
        "[code]" + cells + "[/code]\n[code]" + rule + "[/code]"}) {
    const LoadedPattern post = OpenPost(text);
    EXPECT_EQ(post.snapshot.StateAt({5, 5}), 2) << text;
    EXPECT_EQ(post.info, PatternInfo{.name = "Pair"}) << text;
    EXPECT_THAT(post.warnings, IsEmpty()) << text;
    EXPECT_FALSE(post.partial) << text;
  }
  Universe universe = NewUniverse();
  EXPECT_THAT(ErrorOf(ParsePattern(universe, rule)), HasSubstr("only a rule file"));
}

TEST(Posts, WhatFollowsAHeaderCanStillNameTheRule) {
  const std::map<std::string, std::pair<std::string, size_t>> rules_and_warnings = {
      {"x = 3, y = 1\n#r 23/36\n3o!", {"B36/S23", 0}},
      {"x = 3, y = 1,\nrule = B36/S23\n3o!", {"B36/S23", 0}},
      {"x = 9, y = 9, rule = B36/S23\n\nx = 3, y = 1\n3o!", {"B36/S23", 0}},
      {"x = 9, y = 9, rule = B2/S\nx = 3, y = 1, rule = B36/S23\n3o!", {"B36/S23", 1}},
      {"x = 3, y = 1\n3o!\n#r 23/36", {"B3/S23", 1}},
  };
  for (const auto& [text, expected] : rules_and_warnings) {
    const LoadedPattern post = OpenPost(text);
    EXPECT_EQ(PictureOfPost(post), "OOO") << text;
    EXPECT_EQ(std::pair(post.snapshot.rule().ToString(), post.warnings.size()), expected) << text;
  }
}

TEST(Posts, ANegativeGenerationKeepsItsPhase) {
  const LoadedPattern life = OpenPost("#CXRLE Gen=-5\nx = -3, y = -1\n3o!");
  EXPECT_EQ(life.snapshot.generation(), 0);
  EXPECT_THAT(life.warnings, ElementsAre("generation -5 was taken as 0"));
  EXPECT_EQ(OpenPost("#CXRLE Gen=-5\nx = 3, y = 1, rule = B03/S23\n3o!").snapshot.generation(), 1);
}

TEST(Posts, ShortCommentsCountByTheirOwnSize) {
  std::string text;
  for (int i = 0; i < 600'000; ++i) text += "#C x\n";
  EXPECT_EQ(OpenPost(text + "3o!").info.comments.size(), 600'000U);
  EXPECT_THAT(OpenPost(text + text + "3o!").warnings, ElementsAre(HasSubstr("1,000,000 lines")));
}

TEST(Pastes, AreMadeAsLifeViewerMakesThem) {
  // Each follows a paste of two cells, from (0, 0).
  const std::map<std::string, Cells> results = {
      {"PASTE o$o! 5 -1", {{0, 0}, {1, 0}, {5, -1}, {5, 0}}},
      {"PASTE o$\n#C bo! 0 2 FLIPX", {{0, 0}, {1, 0}, {0, 2}, {-1, 3}}},
      {"RLE bar 2o! 1 0 PASTE bar 0 3 RCW", {{0, 0}, {1, 0}, {0, 4}, {0, 5}}},
      {"PASTEMODE XOR PASTE 2o! 1 0", {{0, 0}, {2, 0}}},
      {"PASTEMODE COPY PASTE obo! -1 0", {{-1, 0}, {1, 0}}},
      {"PASTEMODE AND PASTE obo!", {{0, 0}}},
      {"COLOR PASTE 1 2 3 LABEL 0 0 1 \"PASTE o! 9 9\" ]] PASTE o! 9 9 [[", {{0, 0}, {1, 0}}},
  };
  for (const auto& [script, cells] : results) {
    const LoadedPattern post =
        OpenPost("x = 2, y = 1\n!\n#C [[ PASTE 2o! ]]\n#C [[ " + script + " ]]");
    EXPECT_EQ(ToCells(post.snapshot), cells) << script;
    EXPECT_THAT(post.warnings, IsEmpty()) << script;
  }
  EXPECT_THAT(
      OpenPost("#C [[ PASTE o! ]]\n#C [[ PASTE o! 1 1 ZOOM 4 ]]\nx = 0, y = 0\n!").info.comments,
      ElementsAre("[[ ZOOM 4 ]]"));
}

TEST(Pastes, ThatCannotBeMadeAreNamed) {
  for (const auto& [script, population] :
       std::map<std::string, int>{{"PASTET 30 PASTE o! 5 5", 2},
                                  {"PASTET 0 30 PASTE o! 5 5", 3},
                                  {"PASTET EVERY 9 PASTE o! 5 5", 3},
                                  {"PASTET EVERY 9 1 PASTE o! 5 5", 2},
                                  {"PASTE o! 5 5 XT 3 4", 3},
                                  {"RLE a 3o! PASTE a[1] 5 5", 2},
                                  {"PASTE RANDCELLS 9 9", 2},
                                  {"PASTE unknown 5 5", 2},
                                  {"PASTEMODE NAND PASTE o!", 2}}) {
    const LoadedPattern post =
        OpenPost("x = 2, y = 1\n!\n#C [[ PASTE 2o! ]]\n#C [[ " + script + " ]]");
    EXPECT_EQ(post.snapshot.Population(), population) << script;
    EXPECT_EQ(post.warnings.size(), 1U) << script;
    EXPECT_THAT(post.info.comments, ElementsAre(HasSubstr(script)));
  }
}

TEST(Pastes, AreNotAddedToAFilesOwnCells) {
  const LoadedPattern post = OpenPost("x = 2, y = 1\n!\n#C [[ PASTET EVERY 9 PASTE o! 5 5 ]]");
  const Snapshot edited = OpenPost("3o!").snapshot;
  for (const Format format :
       {Format::kRle, Format::kMacrocell, Format::kPlaintext, Format::kLife106}) {
    const LoadedPattern again = OpenPost(Must(FormatPattern(format, edited, post.info)));
    EXPECT_EQ(PictureOfPost(again), "OOO");
    EXPECT_EQ(again.info, post.info);
    EXPECT_THAT(again.warnings, ElementsAre(HasSubstr("were not added")));
  }
  EXPECT_TRUE(OpenPost("#CXRLE Gen=40\n#C [[ PASTE o! ]]\nx = 0, y = 0\n!").snapshot.IsEmpty());
}

}  // namespace
}  // namespace lifescope::testing
