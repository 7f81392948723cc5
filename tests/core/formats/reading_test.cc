#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kGliderPicture = ".O/..O/OOO";

// Independent of the reader under test.
Cells DecodeBody(std::string_view body) {
  Cells cells;
  Cell pen{0, 0};
  int64_t count = 0;
  for (const char symbol : body) {
    if (IsDigit(symbol)) {
      count = count * 10 + (symbol - '0');
      continue;
    }
    const int64_t run = std::max<int64_t>(std::exchange(count, 0), 1);
    for (int64_t i = 0; symbol == 'o' && i < run; ++i) cells.insert({pen.x + i, pen.y});
    pen = symbol == '$' ? Cell{0, pen.y + run} : Cell{pen.x + run, pen.y};
  }
  return cells;
}

void ExpectRowHolds(const std::map<std::string, std::string>& row) {
  Universe universe = NewUniverse();
  const std::string bytes = ReadFile(SourcePath("tests/data/formats/" + row.at("file")));
  const absl::StatusOr<LoadedPattern> loaded = ParsePattern(universe, bytes, "-", {.marks = false});
  const std::string& note = row.at("note");
  if (row.at("outcome") == "error") {
    EXPECT_THAT(Lowercase(ErrorOf(loaded)), HasSubstr(note.substr(0, note.find(':'))));
    return;
  }
  ASSERT_TRUE(loaded.ok()) << loaded.status();
  const Snapshot& snapshot = loaded->snapshot;
  const Rect bounds = snapshot.Bounds().value_or(Rect());
  const std::map<std::string, std::string> found = {
      {"outcome", loaded->warnings.empty() ? "ok" : "warn"},
      {"rule", snapshot.rule().ToString()},
      {"generation", snapshot.generation().ToString()},
      {"population", snapshot.Population().ToString()},
      {"width", bounds.width.ToString()},
      {"height", bounds.height.ToString()},
      {"x", row.at("x") == "-" ? "-" : bounds.x.ToString()},
      {"y", row.at("y") == "-" ? "-" : bounds.y.ToString()},
      {"population_after_100", Must(universe.Advance(snapshot, 100)).Population().ToString()}};
  for (const auto& [column, value] : found) EXPECT_EQ(value, row.at(column)) << column;
  if (const size_t cells = note.find("cells="); cells != std::string::npos) {
    EXPECT_EQ(ToCells(Must(universe.Shift(snapshot, -bounds.Corner()))),
              DecodeBody(note.substr(cells + 6)));
  }
}

TEST(Reading, EverySampleFile) {
  const auto rows = ReadTable(SourcePath("tests/data/formats/expected.tsv"));
  ASSERT_EQ(rows.size(), 88U);
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("file"));
    ExpectRowHolds(row);
  }
}

TEST(Reading, EveryFormatSurvivesEveryWrapping) {
  Universe universe = NewUniverse();
  for (const std::string text :
       {"#N Glider\nx = 3, y = 3\nbo$2bo$\n3o!\n", "bo$2bo$3o!\n", "!Name: Glider\n.O\n..O\nOOO\n",
        ".*\n..*\n***\n", "#Life 1.05\n#P 1 1\n.*\n..*\n***\n", "#P\n.*\n..*\n***\n",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "[M2]\n.*$..*$***$\n4 0 0 0 1\n",
        "#MCell 4.00\n#L .A$2.A\n#L $3A\n", "xq4_456\n"}) {
    for (const std::string& wrapped :
         {text, absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
          absl::StrReplaceAll(text, {{"\n", "\r"}}),
          absl::StrReplaceAll(text, {{" ", "\xC2\xA0"}, {"\n", "\xE2\x80\x8B \t\n"}}),
          absl::StrReplaceAll(text, {{" ", "\xA0"}}), "\xEF\xBB\xBF" + text, AsUtf16(text, true),
          AsUtf16(text, false), "\n\n" + text + "\n\n\x1A",
          "> > " + absl::StrReplaceAll(text, {{"\n", "\n> > "}}),
          "Look! x = 1\n```life\n" + text + "```\nx = 1, y = 1\no!",
          "See [CODE]" + text + "[/code] and [code]o![/code]"}) {
      EXPECT_EQ(Picture(ToCells(Parsed(universe, wrapped))), kGliderPicture) << wrapped;
    }
  }
}

TEST(Reading, KeepsNameAuthorAndComments) {
  Universe universe = NewUniverse();
  const LoadedPattern loaded = Must(ParsePattern(
      universe, "Prose\n#N Caf\xE9\n#O \x93Jo\x94\n#C  indented ```\nx = 1, y = 1\no! after"));
  EXPECT_EQ(loaded.info.name, "Café");
  EXPECT_EQ(loaded.info.author, "“Jo”");
  EXPECT_THAT(loaded.info.comments, ElementsAre("Prose", " indented ```", "after"));
  EXPECT_FALSE(loaded.partial);
}

TEST(Reading, SaysWhenItKeptLessThanTheFileHeld) {
  Universe universe = NewUniverse();
  for (const char* name : {"rle_two_patterns.rle", "mc_timeline.mc", "rle_code_tags.txt"}) {
    EXPECT_TRUE(Must(ReadPatternFile(universe, SourcePath("tests/data/formats") / name)).partial)
        << name;
  }
}

TEST(Reading, ErrorsNameFileLineAndCause) {
  Universe universe = NewUniverse();
  const std::map<std::string, std::string> errors = {
      {"x = 3, y = 3\nbo$\n2b?$3o!", "f:3: unexpected character '?'"},
      {"x = 3, y = 3\nb\x1Bo!", "f:2: unexpected character '\uFFFD'"},
      {"x = 3, y = 3\n0o!", "f:2: a run count of zero"},
      {"x = 3, y = 3\nob0o!", "f:2: a run count of zero"},
      {"x = 3, y = 3\nbO!", "f:2: B and O among other letters are cell states"},
      {"x = 1, y = 1\no!\n@RULE Mine", "f:1: cannot run rule 'Mine': f:3: it has neither"},
      {"x = 1, y = 1, rule = LifeHistory\nG!", "f:2: cell state 7"},
      {"#CXRLE Gen=1" + std::string(1200, '0') + "\no!", "f:1: the generation is past the limit"},
      {"#CXRLE Pos=0,1" + std::string(1200, '0') + "\no!", "f:1: the position is past the limit"},
      {"#CXRLE Pos=1,z\no!", "f:1: '1,z' is not a coordinate"},
      {"!\n.O\n O.", "f:3: unexpected character ' '"},
      {"[M2]\n4097 0 0 0 0", "f:2: a node's level"},
      {"[M2]\n4 0 0 0", "f:2: '4 0 0 0' is not a node"},
      {"#MCell 4\n#GAME Generations", "f:2: cannot run a rule"},
      {"yl144_1_16", "holds no cells"},
      {"PK\x03\x04", "zip"},
      {" \n\t\n", "empty"},
  };
  for (const auto& [text, error] : errors) {
    EXPECT_THAT(ErrorOf(ParsePattern(universe, text, "f")), HasSubstr(error));
  }
}

TEST(Reading, ARuleOptionOpensWhatWouldBeRefused) {
  Universe universe = NewUniverse();
  const Rule highlife = Must(Rule::Parse("HighLife"));
  const LoadedPattern loaded =
      Must(ParsePattern(universe, "x = 1, y = 1, rule = B3/S23:Q9,9\no!", "f", {.rule = highlife}));
  EXPECT_EQ(loaded.snapshot.rule(), highlife);
}

TEST(Reading, LongRunsAndLinesNeedLittleMemory) {
  Universe universe = NewUniverse(4);
  EXPECT_EQ(Parsed(universe, "3b999999999o!").Bounds(), (Rect{3, 0, 999999999, 1}));
  std::string line = "x = 0, y = 0\n";
  for (int i = 0; i < 600000; ++i) line += "2ob10o";
  EXPECT_EQ(Parsed(universe, line + "!").Population(), 12 * 600000);
}

TEST(Reading, DeadRunsAddUpPast64Bits) {
  Universe universe = NewUniverse();
  std::string body = "o";
  for (int i = 0; i < 20; ++i) body += "999999999999999999b";
  const Snapshot snapshot = Parsed(universe, body + "o$bo!");
  EXPECT_EQ(snapshot.Population(), 3);
  EXPECT_TRUE(snapshot.IsAlive({(TenTo(18) - 1) * 20 + 1, 0}));
  EXPECT_TRUE(snapshot.IsAlive({1, 1}));
}

TEST(Reading, JoinsGzipMembers) {
  Universe universe = NewUniverse();
  const std::string members = Gzipped("bo$2b") + Gzipped("o$3o!");
  EXPECT_EQ(Picture(ToCells(Parsed(universe, members))), kGliderPicture);
  EXPECT_EQ(Picture(ToCells(Parsed(universe, members + "junk"))), kGliderPicture);
  EXPECT_THAT(ErrorOf(ParsePattern(universe, members + "\x1F\x8Bjunk")), HasSubstr("gzip"));
}

TEST(Reading, CanBeStopped) {
  Universe universe = NewUniverse();
  const std::stop_source source;
  const ReadOptions options{.stop = source.get_token(),
                            .progress = [&](double) { source.request_stop(); }};
  EXPECT_TRUE(absl::IsCancelled(ParsePattern(universe, "3o!", "f", options).status()));
}

TEST(Reading, ARuleIsTakenFromWhereverItIsStated) {
  Universe universe = NewUniverse();
  for (const std::string header : {"rule = B36/S23\nx = 3, y = 1", "rule = B36/S23, x = 3, y = 1",
                                   "x = 3, y = 1, rules = HighLife", "x = 3, y = 1, r = B36/S23"}) {
    EXPECT_EQ(Parsed(universe, header + "\n3o!").rule().ToString(), "B36/S23") << header;
  }
}

TEST(Reading, WhatIsStatedAndNotDoneGetsAWarning) {
  Universe universe = NewUniverse();
  for (const auto& [text, warning, population] :
       std::vector<std::tuple<std::string, std::string, int>>{
           {"!Name: a\n!Rule: B36/S23\nOOO", "names the rule 'B36/S23'", 3},
           {"#C rule = HighLife\nx = 3, y = 1\n3o!", "names the rule 'HighLife'", 3},
           {"!Name: a\n.O\n!Name: b\nOOO", "more than one pattern", 1},
           {"3o!\n2o$2o!", "more than one pattern", 3},
           {"x = 9, y = 3\nbo$2bo ... 3o$o!", "'...'", 6},
           {"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#DIV #SYSTEM,act=1\n#L 3A", "diversities", 3},
           {"x = 0, y = 0\n!\n[[ RANDOMIZE ]]", "random cells", 0}}) {
    const LoadedPattern loaded = Must(ParsePattern(universe, text, "-"));
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr(warning))) << text;
    EXPECT_EQ(loaded.snapshot.Population(), population) << text;
  }
}

}  // namespace
}  // namespace lifescope::testing
