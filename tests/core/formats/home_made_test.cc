#include "absl/strings/str_cat.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST(HomeMade, EveryWayToWriteAGlider) {
  using enum Format;
  const std::map<std::string, Format> texts = {
      {".X.\n..x\nXXX", kPlaintext},
      {"!Name: Glider\n.x\n..x\nxxx", kPlaintext},
      {".#.\n..#\n###", kPlaintext},
      {"# A glider\n.#.\n..#\n###", kPlaintext},
      {"#####\n.x.\n..x\nxxx", kPlaintext},
      {" #\n  #\n###", kPlaintext},
      {". # .\n. . #\n# # #", kPlaintext},
      {"-+-\n--+\n+++", kPlaintext},
      {"_O_\n__O\nOOO", kPlaintext},
      {".0.\n..0\n000", kPlaintext},
      {"·█·\n··█\n███", kPlaintext},
      {"010\n001\n111", kPlaintext},
      {"0,1,0\n0,0,1\n1,1,1", kPlaintext},
      {"0\t1\t0\n0\t0\t1\n1\t1\t1", kPlaintext},
      {"[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]\n]", kPlaintext},
      {"4 3\n0100\n0010\n1110", kPlaintext},
      {"3 4\n\n.*..\n..*.\n***.", kPlaintext},
      {"3x3\n.O\n..O\nOOO", kPlaintext},
      {"bob\nbbo\nooo", kPlaintext},
      {"1 0\n2 1\n0 2\n1 2\n2 2", kCoordinates},
      {"# A glider\n-1,0\n0,1\n-2,2\n-1,2\n0,2", kCoordinates},
      {"x;y\n1;0\n2;1\n0;2\n1;2\n2;2", kCoordinates},
      {"\"1\",\"0\"\n2,1\n0,2\n1,2\n2,2", kCoordinates},
      {"[(1, 0), (2, 1),\n (0, 2), (1, 2), (2, 2)]", kCoordinates},
      {"[[1,0],[2,1],[0,2],[1,2],[2,2]]", kCoordinates},
      {"#Life 1.02\n1 0\n2 1\n0 2\n1 2\n2 2", kCoordinates},
      {"#Life 1.05\n#P 0 0\n1 0\n2 1\n0 2\n1 2\n2 2", kLife105},
      {"#P 0 0\n.O\n#P 0 1\n..O\nOOO", kLife105},
      {"#P\n *\n  *\n***", kLife105},
      {"#A\n1 0\n2 1\n#P 0 2\n***", kXlife},
      {"#R\n1 0\n#R 2 1\n0 0\n-2 1\n-1 1\n0 1", kXlife},
      {"#B g\n#P\n.*\n..*\n***\n#E\n#I :g", kXlife},
      {"#I :g 5 5 1\n#B g\n#P\n.**\n*.*\n..*\n#E", kXlife},
      {"#I :g 0 0 0 -1\n#B g\n#P\n***\n..*\n.*\n#E", kXlife},
      {"#I :g 0 0 -2\n#B g\n#I :h 0 0 2 -1\n#E\n#B h\n#P\n***\n..*\n.*\n#E", kXlife},
      {"! A glider\n.O\n2.O\n3O", kDblife},
      {"1k1h@!\n.O\n..O\nOOO", kDblife},
      {"#N Glider #O Guy x = 3, y = 3 bo$2bo$3o!", kRle},
      {"#C Wrapped x = 3, y = 3, rule = B3/S23 bo$\n2bo$3o!", kRle},
      {"Try this: x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", kRle},
      {"#C x = 9, y = 9 9o$9o!\nx = 3, y = 3\nbo$2bo$3o!", kRle},
  };
  Universe universe = NewUniverse();
  for (const auto& [text, format] : texts) {
    SCOPED_TRACE(text);
    const absl::StatusOr<LoadedPattern> loaded = ParsePattern(universe, text);
    EXPECT_EQ(loaded.status(), absl::OkStatus());
    if (!loaded.ok()) continue;
    EXPECT_EQ(Picture(ToCells(loaded->snapshot)), ".O/..O/OOO");
    EXPECT_EQ(loaded->format, format);
  }
}

TEST(HomeMade, ProseNeverBecomesCells) {
  Universe universe = NewUniverse();
  for (const char* text :
       {"Let x = 3, y = 4 and go!", "With x = 1, y = 2!", "Set x = 1, y = 2\nboo!", "xx",
        "1999 2024", "Totals\n1 2\n3 4", "1,000\n2,500", "1.5 2.5\n3.5 4.5", "1 2 3\n4 5 6",
        "----\n----", "# Title\n## Part", "#####\n# Notes\n#####", "x marks\nthe spot",
        "(see 1, 2)\n(and 3, 4)", "[]\n{}", "-- \n+", "1.\n2.\n3.", "12/25\n12/26", "- x\n- x x"}) {
    EXPECT_THAT(ErrorOf(ParsePattern(universe, text)), HasSubstr("format")) << text;
  }
}

TEST(HomeMade, WhatIsAmbiguousOrIncompleteIsRefusedByCause) {
  const std::string block = "\n#B g\n#P\n**\n#E";
  const std::map<std::string, std::string> errors = {
      {"0 1\n1 0\n1 1", "coordinates or a picture"},
      {"xox\noxo", "both 'o' and 'x'"},
      {"10\n11\n100", "rows differ in length"},
      {"obo\nbbbo", "rows differ in length"},
      {"# Note\n#\n.#.\n###", "both a live cell and the start of a comment"},
      {"0 01\n1 10", "unevenly spaced"},
      {"4 4\n010\n001\n111", "line 1 gives a size of 4 by 4, but the picture is 3 by 3"},
      {"3 4\n5 6\n7", "f:3: '7' is not a coordinate pair"},
      {"(3, 4)\n(5, 6", "f:2: '(5, 6' is not a coordinate pair"},
      {"#I glider 1 2", "f:1: #I includes 'glider', which is in another file"},
      {"#Life 1.05\n#P\n**\n#I glider", "f:4: #I includes 'glider'"},
      {"#I :h" + block, "no #B line has that name"},
      {"#I :g 0 0 0 1 9" + block, "delay"},
      {"#I :g 0 0 1 -1" + block, "ambiguous"},
      {"#I :g 0 zero" + block, "#I takes a name"},
      {"#I :g" + block + block, "two blocks called 'g'"},
      {"#I :g\n#B g\n#I :g 1 1\n#E", "in itself"},
      {"#I :g\n#B g\n#P\n**", "has no #E"},
      {block, "only blocks"},
      {"!\n1k1h@!\n3O\n2k@!", "f:4: unexpected character 'k'"},
      {"!\n2000000000O", "limit"},
      {"x = 1, y = 1, rule = Life without taxes\no!", "'Life without taxes'"},
      {"x = 1, y = 1, rule = B3/S23 :Q9\no!", "bounded"},
      {"x = 1, y = 1, rule = B3/S2 9\no!", "'9'"},
      {"#R B3/S29\no!", "'9'"},
      {"[M2]\n#RAbsent\n", "'Absent.rule'"},
  };
  Universe universe = NewUniverse();
  for (const auto& [text, error] : errors) {
    EXPECT_THAT(ErrorOf(ParsePattern(universe, text, "f")), HasSubstr(error)) << text;
  }
}

TEST(HomeMade, ARuleIsToldFromARemark) {
  const std::map<std::string, std::string> rules = {
      {"x = 1, y = 1, rule = B36/S23 (HighLife)\no!", "B36/S23"},
      {"x = 1, y = 1, rule = B36/S23 History of a seed\no!", "B36/S23"},
      {"x = 1, y = 1, rule = B36/ S23 seed\no!", "B36/S23"},
      {"x = 1, y = 1, rule = Day and Night\no!", "B3678/S34678"},
      {"#R Day & Night\n#R stands for rubble\no!", "B3678/S34678"},
      {"#R23/36\no!", "B36/S23"},
      {"#C Lost x = 1, y = 2, rule = B36/S23\no$o!", "B36/S23"},
      {"#Life 1.05\n#Rabbits\n#P\n*", "B3/S23"},
      {"#Life 1.05\n#R 23/36\n#N A name\n#P\n*", "B36/S23"},
      {"#Life 1.06\n#Rule: HighLife\n0 0", "B36/S23"},
      {"[M2]\n#RWireWorld\n#G12\n#Generated by hand\n#Random soup\n", "WireWorld"},
  };
  Universe universe = NewUniverse();
  for (const auto& [text, rule] : rules) {
    const absl::StatusOr<LoadedPattern> loaded = ParsePattern(universe, text);
    EXPECT_EQ(loaded.ok() ? loaded->snapshot.rule().ToString() : ErrorOf(loaded), rule) << text;
  }
  EXPECT_EQ(Parsed(universe, "[M2]\n#R Life\n#G12\n").generation(), 12);
  EXPECT_THAT(Must(ParsePattern(universe, "#R Rubble\no!")).warnings,
              ::testing::ElementsAre(HasSubstr("'Rubble' after #R is not a known rule")));
}

TEST(HomeMade, PositionsAndCommentsAreKept) {
  Universe universe = NewUniverse();
  EXPECT_EQ(Parsed(universe, "!\n7k8h@!\nO\n12\n3.2O").Bounds(), (Rect{-8, -7, 5, 14}));
  const LoadedPattern joined =
      Must(ParsePattern(universe, "#CXRLE Pos=4,5 #N Pair #C Two cells x = 2, y = 1 2o!"));
  EXPECT_EQ(joined.snapshot.Bounds(), (Rect{4, 5, 2, 1}));
  EXPECT_EQ(joined.info, (PatternInfo{"Pair", "", {"Two cells"}}));
}

TEST(HomeMade, NestedBlocksAreAssembledOnlyOnce) {
  std::string text = "#I :b60\n#B b0\n#P\n*\n#E\n";
  for (int i = 0; i < 60; ++i) {
    absl::StrAppend(&text, "#B b", i + 1, "\n#I :b", i, "\n#I :b", i, " ", int64_t{1} << i,
                    " 0\n#E\n");
  }
  Universe universe = NewUniverse();
  EXPECT_EQ(Parsed(universe, text).Population(), BigInt(1) << 60);
}

}  // namespace
}  // namespace lifescope::testing
