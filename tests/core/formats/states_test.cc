// Cell states, bounded grids and rule files in pattern files.

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/numbers.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using StatesByPlace = std::map<std::pair<int64_t, int64_t>, int>;

StatesByPlace ListStates(const Snapshot& snapshot) {
  StatesByPlace states;
  snapshot.ForEachState([&](const Point& cell, int state) {
    states[{Narrow(cell.x), Narrow(cell.y)}] = state;
    return true;
  });
  return states;
}

LoadedPattern OpenText(const std::string& text, const ReadOptions& options = {}) {
  Universe universe = NewUniverse();
  return Must(ParsePattern(universe, text, "f", options));
}

std::string RefusalOf(const std::string& text, const ReadOptions& options = {}) {
  Universe universe = NewUniverse();
  return ErrorOf(ParsePattern(universe, text, "f", options));
}

std::string SavedAsRle(const LoadedPattern& pattern) {
  return Must(FormatPattern(Format::kRle, pattern.snapshot));
}

Rule MarkedRule(const std::string& text) { return Must(Rule::Parse(text)); }

TEST(FileStates, RleSpellsThemAsGollyDoes) {
  const std::string text = "x = 9, y = 3, rule = /2/256\n.A2XpA3pXyO2$qA!\n";
  const LoadedPattern loaded = OpenText(text);
  EXPECT_EQ(ListStates(loaded.snapshot), (StatesByPlace{{{1, 0}, 1},
                                                        {{2, 0}, 24},
                                                        {{3, 0}, 24},
                                                        {{4, 0}, 25},
                                                        {{5, 0}, 48},
                                                        {{6, 0}, 48},
                                                        {{7, 0}, 48},
                                                        {{8, 0}, 255},
                                                        {{0, 2}, 49}}));
  EXPECT_EQ(SavedAsRle(loaded), text);
  EXPECT_THAT(RefusalOf("x = 1, y = 1, rule = /2/256\nyP!"), HasSubstr("f:2: cell state 256"));
}

TEST(FileStates, MacrocellHasThemAtLevelOne) {
  const LoadedPattern loaded = OpenText("[M2]\n#R /2/256\n1 0 255 2 0\n2 1 0 0 1\n");
  EXPECT_EQ(ListStates(loaded.snapshot),
            (StatesByPlace{{{-1, -1}, 255}, {{-2, 0}, 2}, {{1, 1}, 255}, {{0, 2}, 2}}));
  EXPECT_THAT(Must(FormatPattern(Format::kMacrocell,
                                 OpenText("x = 1, y = 1, rule = R2,C0,S2,B3\no!").snapshot)),
              HasSubstr("\n1 0 0 1 0\n"));
  EXPECT_THAT(RefusalOf("[M2]\n#R /2/3\n1 0 3 0 0\n"), HasSubstr("f:3: cell state 3"));
  EXPECT_THAT(RefusalOf("[M2]\n1 0 1 0 0\n#R /2/3\n1 0 2 0 0\n"),
              HasSubstr("before the first node"));
}

TEST(FileStates, RandomRunsSurviveBothFormats) {
  for (int seed = 0; seed < SeedCount(16); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const int states = std::array{3, 4, 25, 26, 129, 256}[seed % 6];
    std::string text = absl::StrCat("#CXRLE Pos=-70,-9\nx = 0, y = 0, rule = /2/", states, "\n");
    StatesByPlace expected;
    for (int64_t item = 0, x = -70, y = -9; item < 2000; ++item) {
      const auto state = static_cast<int>(random() % states);
      const int length =
          item == 999 ? 20000 : 1 + static_cast<int>(random() % (1U << random() % 7));
      const std::string prefix(state > 24 ? 1 : 0, static_cast<char>('o' + (state - 1) / 24));
      absl::StrAppend(&text, length, prefix,
                      std::string(1, state == 0 ? '.' : static_cast<char>('A' + (state - 1) % 24)));
      for (int i = 0; i < length && state != 0; ++i) expected[{x + i, y}] = state;
      x += length;
      if (random() % 30 != 0) continue;
      text += "$";
      x = -70;
      ++y;
    }
    const Snapshot read = OpenText(text + "!").snapshot;
    ASSERT_TRUE(ListStates(read) == expected);
    for (const Format format : {Format::kRle, Format::kMacrocell}) {
      EXPECT_TRUE(OpenText(Must(FormatPattern(format, read))).snapshot.HasSameCells(read));
    }
  }
}

TEST(FileStates, AHugeMacrocellIsNeverExpanded) {
  std::string text = "[M2] (Lifescope)\n# Population " + (BigInt(1) << 600).ToString() +
                     ", root of level 300\n#R WireWorld\n1 1 2 3 3\n";
  for (int level = 2; level <= 300; ++level) {
    const int below = level - 1;
    absl::StrAppend(&text, level, " ", below, " ", below, " ", below, " ", below, "\n");
  }
  const Snapshot huge = OpenText(text).snapshot;
  EXPECT_EQ(huge.Population(), BigInt(1) << 600);
  EXPECT_EQ(Must(FormatPattern(Format::kMacrocell, huge)), text);
}

TEST(FileStates, MarksAreDroppedOnlyOnRequest) {
  const std::string text = "#CXRLE Pos=0,0\nx = 6, y = 1, rule = LifeHistory:T20,20\nABCDEF!\n";
  const LoadedPattern marked = OpenText(text);
  EXPECT_EQ(SavedAsRle(marked), text);
  EXPECT_FALSE(marked.partial);
  EXPECT_THAT(marked.warnings, IsEmpty());

  const LoadedPattern plain = OpenText(text, {.marks = false});
  EXPECT_THAT(SavedAsRle(plain), EndsWith("rule = B3/S23:T20,20\nobobo!\n"));
  EXPECT_TRUE(plain.partial);
  EXPECT_THAT(plain.warnings, ElementsAre(HasSubstr("state 6")));
  // This base runs only without marks.
  EXPECT_THAT(SavedAsRle(OpenText("x = 3, y = 1, rule = B03/S2History\nABC!",
                                  {.rule = MarkedRule("B03/S2")})),
              EndsWith("B03/S2\nobo!\n"));
}

TEST(FileStates, AnotherRuleTakesThemAsItCan) {
  const auto under = [](const std::string& file_rule, const std::string& body,
                        const std::string& rule, bool marks) {
    const LoadedPattern loaded = OpenText("x = 0, y = 0, rule = " + file_rule + "\n" + body,
                                          {.rule = MarkedRule(rule), .marks = marks});
    const std::string text = SavedAsRle(loaded);
    return text.substr(text.find('\n') + 1) + std::to_string(loaded.warnings.size());
  };
  EXPECT_EQ(under("Unknown", "ABC!", "WireWorld", false), "ABC!\n0");
  EXPECT_EQ(under("Life", "ABC!", "WireWorld", false), "ABC!\n0");
  EXPECT_EQ(under("Unknown", "ABC!", "/2/3", false), "ABA!\n1");
  EXPECT_EQ(under("WireWorld", "ABC!", "Life", false), "3o!\n1");
  EXPECT_EQ(under("LifeHistory", "ABC!", "HighLife", true), "obo!\n1");
  EXPECT_EQ(under("345/2/4", "2A2B$2C2A!", "Life", true), "2o$2b2o!\n1");
  EXPECT_EQ(under("345/2/4", "ABCA!", "LifeHistory", true), "A2.A!\n1");
  EXPECT_EQ(under("345/20/4", "ABCA!", "Life", true), "o2bo!\n1");
  EXPECT_EQ(under("Unknown", "ABC!", "LifeHistory", false), "obo!\n0");
  EXPECT_EQ(under("Unknown", "ABC!", "LifeHistory", true), "ABC!\n0");
  EXPECT_EQ(under("Unknown", "OBO!", "Life", false), "obo!\n0");
  EXPECT_THAT(RefusalOf("x = 0, y = 0\nAC!", {.rule = Rule()}), HasSubstr("cell state 3"));
}

TEST(FileStates, OnlyFormatsThatHoldThemSaveThem) {
  const Snapshot wires = OpenText("x = 2, y = 1, rule = WireWorld\nAC!").snapshot;
  const Snapshot heads = OpenText("x = 2, y = 1, rule = WireWorld\nAA!").snapshot;
  for (const Format format : {Format::kPlaintext, Format::kLife106}) {
    EXPECT_THAT(ErrorOf(FormatPattern(format, wires)),
                HasSubstr("cannot hold cells in states above 1"));
  }
  EXPECT_TRUE(OpenText(Must(FormatPattern(Format::kLife106, heads))).snapshot.HasSameCells(heads));
}

TEST(FileGrid, PlacesThePatternAsGollyDoes) {
  const std::map<std::string, Point> corners = {
      {"x = 3, y = 5, rule = Life:T10,10\no!", {-1, -2}},
      {"x = 11, y = 5, rule = Life:T10,9\no!", {-5, -4}},
      {"x = 0, y = 0, rule = Life:P0,9\no!", {0, -4}},
      {"x = 90, y = 2, rule = Life:P0,9\no!", {-45, -1}},
      {"#CXRLE Pos=0,0\nx = 3, y = 5, rule = Life:T10,10\no!", {0, 0}},
      {"#MCell 4\n#GAME Generations\n#RULE /2/3\n#BOARD 10x7\n#L 3A", {-1, 0}},
  };
  for (const auto& [text, corner] : corners) {
    const LoadedPattern loaded = OpenText(text);
    EXPECT_EQ(loaded.snapshot.Bounds()->Corner(), corner) << text;
    EXPECT_TRUE(OpenText(SavedAsRle(loaded)).snapshot.HasSameCells(loaded.snapshot)) << text;
  }
  EXPECT_EQ(OpenText("....OOOO\n", {.rule = MarkedRule("Life:T4,1")}).snapshot.Bounds(),
            (Rect{-2, 0, 4, 1}));
}

TEST(FileGrid, APatternThatIsOffItIsMovedOrElseKeptWhole) {
  for (const std::string side : {"4", "6"}) {
    for (const std::string& text : {"#CXRLE Pos=0,0\nx = 5, y = 1, rule = /2/3:P" + side + "\n5B!",
                                    "[M2]\n#R Life:P" + side + "\n*****$\n4 0 0 0 1\n",
                                    "#Life 1.05\n#R 23/3:P" + side + "\n#P 0 0\n*****\n"}) {
      const LoadedPattern loaded = OpenText(text);
      EXPECT_EQ(loaded.snapshot.Population(), 5) << text;
      EXPECT_EQ(loaded.snapshot.Bounds()->x, side == "4" ? 0 : -2) << text;
      EXPECT_THAT(loaded.warnings,
                  ElementsAre(HasSubstr(side == "4" ? "5 by 1 does not fit" : "moved by (-2, 0)")));
      EXPECT_FALSE(loaded.partial);
    }
  }
}

constexpr const char* kEmbeddedTable =
    "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

TEST(FileRule, FollowsTheCellsOrIsBesideThem) {
  const std::string cells = "x = 1, y = 1, rule = Mine\nB! A remark\n";
  const LoadedPattern embedded =
      OpenText(cells + "@RULE Mine\n  @TABLE is below\n" + kEmbeddedTable);
  EXPECT_EQ(embedded.snapshot.rule().states(), 3);
  EXPECT_THAT(embedded.info.comments, ElementsAre("A remark"));
  EXPECT_FALSE(embedded.partial);
  EXPECT_TRUE(OpenText(cells + "@RULE Other\n@RULE Mine\n" + kEmbeddedTable).partial);
  EXPECT_THAT(RefusalOf(cells + "@RULE Mine\n" + kEmbeddedTable + "1,2"),
              HasSubstr("f:8: a transition needs"));

  const TemporaryFolder folder;
  Universe universe = NewUniverse();
  WriteFile(folder / "p.rle", cells);
  EXPECT_THAT(ErrorOf(ReadPatternFile(universe, folder / "p.rle")), HasSubstr("'Mine.rule'"));
  WriteFile(folder / "Mine.rule", kEmbeddedTable);
  EXPECT_EQ(Must(ReadPatternFile(universe, folder / "p.rle")).snapshot.rule(),
            embedded.snapshot.rule());
  EXPECT_EQ(OpenText(cells, {.rule_folders = std::vector{folder.path()}}).snapshot.rule(),
            embedded.snapshot.rule());
}

TEST(FileRule, SurvivesSavingWhateverItsProseHolds) {
  std::string long_line = "var a={0";
  for (int i = 0; i < 5000; ++i) long_line += ", 1";
  const std::string file = "@RULE Mine\r\n[CODE]\n```\nx = 1, y = 1\n\x1B[31m Caf\xE9\n" +
                           std::string(kEmbeddedTable) + long_line +
                           "}\n2,a,0,0,0,\t1\n@NAMES\n2 Wire\n";
  const Rule rule = Must(Rule::Parse("Mine", {.files = {{"Mine.rule", file}}}));
  const Snapshot saved = OpenText("x = 1, y = 1, rule = /2/3\nB!").snapshot.WithRule(rule);
  const PatternInfo info{.name = "Café", .author = "", .comments = {"@RULE Mine"}};
  for (const Format format : {Format::kRle, Format::kMacrocell}) {
    const std::string text = Must(FormatPattern(format, saved, info));
    EXPECT_THAT(text, Not(HasSubstr("\x1B")));
    const LoadedPattern loaded = OpenText(text);
    EXPECT_EQ(loaded.snapshot.rule(), rule);
    EXPECT_EQ(loaded.snapshot.rule().StateName(2), "Wire");
    EXPECT_EQ(loaded.info, info);
    EXPECT_THAT(loaded.warnings, IsEmpty());
    if (format == Format::kRle) continue;
    for (const auto line : absl::StrSplit(text, '\n')) EXPECT_LT(line.size(), 8000U);
  }
  EXPECT_THAT(ErrorOf(FormatPattern(Format::kLife106, Snapshot().WithRule(rule))),
              HasSubstr("the rule's file"));
}

TEST(MCell, EachGameGivesItsRule) {
  const std::string life = "NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,RS2,R\n#RULE S3,RB3,HI";
  const std::map<std::string, std::string> rules = {
      {"#RULE 23/36\n#RULE 2/2\n#GOLLY Seeds", "B36/S23"},
      {"#GOLLY Seeds\n#RULE 23/36", "B2/S"},
      {"#BOARD 30x20\n#WRAP 1", "B3/S23:T30,20"},
      {"#GAME Generations\n#RULE 345/2/4\n#BOARD 30x20\n#WRAP 1", "345/2/4:T30,20"},
      {"#GAME Larger than Life\n#BOARD 30x20\n#RULE R2,C0,M1,S9..11,B7..11,NM",
       "R2,C0,M1,S9..11,B7..11,NM:P30,20"},
      {"#GAME Rules table\n#RULE 1,0,0,0\n#GOLLY WireWorld", "WireWorld"},
      {"#GAME Vote for Life\n#RULE 46789", "B4678/S35678"},
      {"#GAME Weighted Life\n#RULE " + life + "0", "Life"},
      {"#GAME Weighted Life\n#RULE " + life + "5", "23/3/5"},
      {"#GAME Weighted Life\n#RULE NN1,WW1,EE1,SS1,ME-2,RS-2,RS1,RB2", "B2/S03V"},
  };
  for (const auto& [keywords, rule] : rules) {
    EXPECT_EQ(OpenText("#MCell 4\n" + keywords + "\n#L A").snapshot.rule(), MarkedRule(rule))
        << keywords;
  }
  // A cell is born only south-east of a live one.
  Universe universe = NewUniverse();
  const Snapshot drifter = Parsed(universe, "#MCell 4\n#GAME Weighted Life\n#RULE NW1,RB1\n#L A");
  EXPECT_EQ(Must(universe.Advance(drifter, 3)).Bounds(), (Rect{3, 3, 1, 1}));
}

TEST(MCell, RefusesARuleByNameUnlessItIsReplaced) {
  const std::map<std::string, std::string> errors = {
      {"#GAME Cyclic CA\n#RULE R1/T3/C3/NM", "f:3: cannot run a rule of the family 'Cyclic CA'"},
      {"#GAME Rules table\n#RULE 1,0,0", "#GOLLY"},
      {"#GAME Vote for Life\n#RULE 5x", "only digits"},
      {"#GAME Weighted Life\n#RULE QQ1", "'qq1'"},
      {"#GAME Generations\n#RULE /2/3\n#BOARD big", "bounded"},
  };
  for (const auto& [keywords, error] : errors) {
    const std::string text = "#MCell 4\n" + keywords + "\n#L AB";
    EXPECT_THAT(RefusalOf(text), HasSubstr(error));
    EXPECT_THAT(SavedAsRle(OpenText(text, {.rule = MarkedRule("/2/3")})), EndsWith("\nAB!\n"));
  }
  EXPECT_THAT(RefusalOf("#MCell 4\n#L AB\n#GAME Generations\n#RULE /2/3"),
              HasSubstr("before the first #L"));
}

}  // namespace
}  // namespace lifescope::testing
