#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lifescope/rule.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Folders = std::vector<std::filesystem::path>;

// Four lines. Rules are told apart here by their number of states.
std::string TableHead(int states) {
  return absl::StrCat("@TABLE\nn_states:", states, "\nneighborhood:vonNeumann\nsymmetries:none\n");
}

absl::StatusOr<Rule> ParseRuleFile(const std::string& text, const std::string& grid = "") {
  return Rule::Parse("Mine" + grid, {.files = {{"Mine.rule", text}}, .folders = Folders()});
}

TEST(RuleFile, ErrorsNameFileLineAndCause) {
  const std::string tree = "@TREE\nnum_states=2\nnum_neighbors=4\n";
  const std::map<std::string, std::string> errors = {
      {"@RULE Mine\nOnly prose", "1: it has neither a @TABLE nor a @TREE"},
      {"@TABLE\nn_states:257", "2: n_states must be from 2 to 256"},
      {"@TABLE\n\n# Hm\nneighborhood:round", "4: there is no neighborhood 'round'"},
      {"@TABLE\ncolour:red", "2: there is no setting 'colour'"},
      {"@TABLE\nneighborhood:hexagonal\nsymmetries:rotate4",
       "3: the hexagonal neighborhood has no"},
      {"@TABLE\nn_states:2\n0,0,0,0,0,0", "3: a table must open with"},
      {TableHead(2) + "0,1,0,0,0", "5: a transition needs 6 entries"},
      {TableHead(2) + "0,1,0,0,0,2", "5: '2' is neither a variable nor a state from 0 to 1"},
      {TableHead(2) + "0,1,0,\x1B,0,1", "5: '\uFFFD' is neither"},
      {TableHead(2) + "var a", "5: a variable looks like"},
      {TableHead(2) + "var a={0,1}\r\n0,1,0,0,0,a", "6: the new state 'a' is a variable that no"},
      {TableHead(2) + "010001\nn_states:3", "6: 'n_states' cannot be set after"},
      {TableHead(2) + "010001\nsymmetries:rotate4", "6: the symmetries cannot change"},
      {TableHead(3) + "0,{1,2},0,0,0,1", "5: a transition cannot hold a set"},
      {"@TREE\nnum_states=1", "2: num_states must be from 2 to 256"},
      {"@TREE\nnum_states=2\nnum_neighbors=6", "3: num_neighbors must be 4 or 8"},
      {tree + "1 0 0", "4: expected num_nodes="},
      {tree + "num_nodes=1\n1 0", "5: a node is a level from 1 to 5 and 2 numbers"},
      {tree + "num_nodes=1\n1 0 2", "5: there is no state 2"},
      {tree + "num_nodes=2\n1 0 1\n3 0 0", "6: node 0 is not an earlier node of level 2"},
      {tree + "num_nodes=2\n1 0 1", "5: the tree should have 2 nodes"},
      {tree + "num_nodes=1\n1 0 1", "5: the last node must be of level 5"},
      {tree + "num_nodes=3000000", "4: compiled, the rule is past the limit of 4,194,304"},
  };
  for (const auto& [text, error] : errors) {
    EXPECT_THAT(ErrorOf(ParseRuleFile(text)),
                HasSubstr("cannot run rule 'Mine': Mine.rule:" + error));
  }
}

TEST(RuleFile, ItsSizeAndTheWorkOfCompilingAreLimited) {
  EXPECT_THAT(ErrorOf(ParseRuleFile(TableHead(2) + std::string(size_t{16} << 20, '#'))),
              HasSubstr("limit of 16 MiB"));
  std::string table = TableHead(256) + "var a={0";
  for (int state = 1; state < 256; ++state) absl::StrAppend(&table, ",", state);
  // The new state depends on every neighbour, so there are 2^32 cases.
  table += "}\nvar b={a}\nvar c={a}\nvar d={a}\n";
  table = absl::StrReplaceAll(table, {{"vonNeumann", "Moore"}}) + "1,a,b,c,d,a,b,c,d,2\n";
  EXPECT_THAT(ErrorOf(ParseRuleFile(table)), AllOf(HasSubstr("Mine.rule:9:"), HasSubstr("limit")));
}

TEST(RuleFile, ATableTooLargeForOneTreeStillRuns) {
  // State 100 + i copies its neighbour i, so one tree would have to remember all eight of them.
  std::string table =
      absl::StrReplaceAll(TableHead(256), {{"vonNeumann", "Moore"}}) + "var v={1,2,3,4,5,6,7,8}\n";
  for (int i = 0; i < 8; ++i) absl::StrAppend(&table, "var a", i, "={0,v}\n");
  for (int i = 0; i < 8; ++i) {
    absl::StrAppend(&table, 100 + i);
    for (int j = 0; j < 8; ++j) absl::StrAppend(&table, j == i ? ",v" : absl::StrCat(",a", j));
    table += ",v\n";
  }
  const Rule rule = Must(ParseRuleFile(table));
  Universe universe = NewUniverse();
  for (int i = 0; i < 8; ++i) {
    const std::string centre = {'s', static_cast<char>('D' + i)};
    const Snapshot ring =
        Parsed(universe, "x = 3, y = 3, rule = /2/256\nHAB$G" + centre + "C$FED!");
    ASSERT_EQ(ring.StateAt({1, 1}), 100 + i);
    for (const int generations : {1, 1 << 20}) {
      EXPECT_EQ(Must(universe.Advance(ring.WithRule(rule), generations)).StateAt({1, 1}), i + 1);
    }
  }
}

TEST(RuleFile, OneThatFillsEmptySpaceNeedsASmallFiniteGrid) {
  const std::string table = TableHead(2) + "000001";
  for (const std::string grid : {"", ":T0,9", ":T10001,10000"}) {
    EXPECT_THAT(ErrorOf(ParseRuleFile(table, grid)), HasSubstr("empty space")) << grid;
  }
  EXPECT_THAT(ErrorOf(Must(ParseRuleFile(table, ":T9,9")).WithGrid({})), HasSubstr("empty space"));
}

TEST(RuleFile, TablesAreEqualIfTheyActAlike) {
  const Rule listed = Must(ParseRuleFile(TableHead(2) + "100000\n110000"));
  EXPECT_EQ(listed, Must(ParseRuleFile(TableHead(2) + "var a={1,0}\n1,a,0,0,0,0")));
  EXPECT_NE(listed, Must(ParseRuleFile(TableHead(2) + "100000")));
}

TEST(RuleFile, IsLookedForInOrder) {
  const TemporaryFolder beside;
  const TemporaryFolder users;
  const TemporaryFolder gollys;
  WriteFile(beside / "WireWorld.rule", TableHead(11));
  WriteFile(users / "WireWorld.rule", TableHead(12));
  WriteFile(gollys / "WireWorld.rule", TableHead(13));
  WriteFile(gollys / "a_b.table", TableHead(14).substr(7));
  RuleOptions options{.files = {{"WireWorld.table", TableHead(10).substr(7)}},
                      .pattern_folder = beside.path(),
                      .folders = Folders{users.path(), gollys.path()}};
  const auto expect = [&](const std::string& name, int states, bool travels) {
    const Rule rule = Must(Rule::Parse(name, options));
    EXPECT_EQ(rule.states(), states);
    EXPECT_EQ(!rule.file_text().empty(), travels) << states;
  };
  expect("a/b", 14, true);
  expect("WireWorld", 10, true);
  options.files.clear();
  expect("WireWorld", 11, true);
  options.pattern_folder.clear();
  expect("WireWorld", 12, true);
  std::filesystem::remove(users / "WireWorld.rule");
  expect("WireWorld", 13, true);
  std::filesystem::remove(gollys / "WireWorld.rule");
  expect("WireWorld", 4, false);  // Lifescope's own.
  EXPECT_THAT(ErrorOf(Rule::Parse("Absent", options)),
              AllOf(HasSubstr("'Absent.rule'"), HasSubstr(users.path().string())));
}

TEST(RuleFile, TheUsersWinsOverANameButNotOverANotation) {
  const TemporaryFolder users;
  for (const std::string name : {"Seeds", "LifeHistory", "JvN29", "B3_S23"})
    WriteFile(users / (name + ".rule"), TableHead(9));
  WriteFile(users / "HighLife.rule", "@RULE HighLife\n@COLORS\n1 9 9 9\n");
  const RuleOptions options{.folders = Folders{users.path()}};
  for (const char* name : {"Seeds", "seeds", "LifeHistory", "JvN29"})
    EXPECT_EQ(Must(Rule::Parse(name, options)).states(), 9) << name;
  EXPECT_EQ(Must(Rule::Parse("B3/S23", options)), Rule());
  EXPECT_EQ(Must(Rule::Parse("HighLife", options)).ToString(), "B36/S23");
  // Golly comes with a file of each of these names.
  EXPECT_EQ(Must(Rule::Parse("Life")), Rule());
  EXPECT_TRUE(Must(Rule::Parse("LifeHistory")).HasMarks());
}

TEST(RuleFile, AStrayMarkAfterANumberIsPassedOverWithAWarning) {
  const Rule clean = Must(ParseRuleFile(TableHead(3) + "var a={0,2}\n0,a,1,0,0,2"));
  EXPECT_TRUE(clean.warnings().empty());
  for (const std::string lines :
       {"var a={0,2]\n0,a,1,0,0,2", "var a={0,2)\n0,a,1,0,0,2;", "var a={0,2};\n0,a,1,0,0,2"}) {
    const Rule rule = Must(ParseRuleFile(TableHead(3) + lines));
    EXPECT_EQ(rule, clean) << lines;
    ASSERT_EQ(rule.warnings().size(), 1U);
    EXPECT_THAT(rule.warnings()[0], HasSubstr("Mine.rule:5: a stray"));
  }
}

TEST(RuleFile, IsFoundBesideThePatternsOfAnUnpackedGolly) {
  const TemporaryFolder golly;
  std::filesystem::create_directories(golly / "Patterns/Loops");
  std::filesystem::create_directory(golly / "Rules");
  WriteFile(golly / "Rules/Unpacked.rule", TableHead(3));
  EXPECT_EQ(Must(Rule::Parse("Unpacked", {.pattern_folder = golly / "Patterns/Loops"})).states(),
            3);
  EXPECT_FALSE(Rule::Parse("Unpacked", {.pattern_folder = golly.path()}).ok());
}

TEST(RuleFile, IsReadAsNotepadSavesIt) {
  const TemporaryFolder folder;
  WriteFile(folder / "Wide.rule", AsUtf16(absl::StrReplaceAll(TableHead(3), {{"\n", "\r\n"}})));
  EXPECT_EQ(Must(Rule::Parse("Wide", {.pattern_folder = folder.path()})).states(), 3);
}

TEST(RuleFile, MayBePaddedWithZeroBytes) {
  const TemporaryFolder folder;
  WriteFile(folder / "Padded.rule", TableHead(3) + std::string(3, '\0'));
  const Rule rule = Must(Rule::Parse("Padded", {.pattern_folder = folder.path()}));
  EXPECT_EQ(rule.states(), 3);
  EXPECT_EQ(rule.file_text().find('\0'), std::string::npos);
}

TEST(RuleFile, ANameCannotLeaveTheFolder) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "inner");
  WriteFile(folder / "Outer.rule", TableHead(3));
  EXPECT_TRUE(Rule::Parse("Outer", {.pattern_folder = folder.path()}).ok());
  for (const char* name : {"../Outer", "..\\Outer"})
    EXPECT_FALSE(Rule::Parse(name, {.pattern_folder = folder / "inner"}).ok());
  EXPECT_FALSE(Rule::Parse(folder / "Outer").ok());
}

TEST(RuleFile, GivesColoursAndNamesOrBorrowsThem) {
  const Rule rule = Must(
      Rule::Parse("Foo-1", {.files = {{"Foo-1.rule", TableHead(3) + "@NAMES\n2 A \x1Bwire\n9 None"},
                                      {"Foo-shared.rule", "@COLORS\n2 1 2 3\n@NAMES\n1 Unused"}}}));
  EXPECT_EQ(rule.StateName(2), "A \uFFFDwire");
  EXPECT_NE(rule.StateName(1), "Unused");
  EXPECT_EQ(rule.StateColour(2), 0xFF010203);
  EXPECT_THAT(std::string(rule.file_text()), HasSubstr("@COLORS\n2 1 2 3\n"));
}

TEST(RuleFile, OneThatRestatesABuiltInRuleIsThatRule) {
  const auto with_file = [](const std::string& name, const std::string& text) {
    return Must(Rule::Parse(name, {.files = {{name + ".rule", text}}, .folders = Folders()}));
  };
  const auto gollys = [](const std::string& name) {
    return ReadFile(LIFESCOPE_GOLLY_PATTERNS "/../Rules/" + name + ".rule");
  };
  EXPECT_EQ(with_file("Life", gollys("Life")), Rule());
  EXPECT_NE(with_file("HighLife", gollys("Life")).file_text(), "");
  const std::string history = gollys("LifeHistory");
  const Rule restated = with_file("LifeHistory", "@COLORS\n2 1 2 3\n" + history);
  EXPECT_TRUE(restated.HasMarks());
  EXPECT_EQ(restated.file_text(), "");
  EXPECT_EQ(restated.StateColour(2), 0xFF010203);
  // One more transition makes another rule, whether or not it heeds a mere mark.
  for (const std::string transition : {"0,2,0,0,0,0,0,0,0,1", "4,6,6,6,6,6,6,6,1,2"}) {
    std::string changed = history;
    changed.insert(changed.find("\nvar"), "\n" + transition);
    EXPECT_FALSE(with_file("LifeHistory", changed).HasMarks()) << transition;
  }
}

TEST(RuleFile, OneBesideASavedPatternDoesNotChangeItsRule) {
  const TemporaryFolder folder;
  Universe universe = NewUniverse();
  WriteFile(folder / "WireWorld.rule", TableHead(4));
  WriteFile(folder / "LifeHistory.rule", TableHead(7));
  const Snapshot wire = Parsed(universe, "x = 6, y = 1, rule = WireWorld\nBA4C!");
  for (const std::string name : {"w.rle", "w.mc"}) {
    Must(WritePatternFile(folder / name, wire));
    EXPECT_EQ(Must(ReadPatternFile(universe, folder / name)).snapshot.rule(), wire.rule());
  }
  const Snapshot marked = Parsed(universe, "x = 2, y = 1, rule = LifeHistory\nAB!");
  EXPECT_THAT(ErrorOf(WritePatternFile(folder / "h.rle", marked)),
              HasSubstr("'LifeHistory.rule' in that folder"));
}

}  // namespace
}  // namespace lifescope::testing
