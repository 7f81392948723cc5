#include "lifescope/soup_search.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

class Tallies : public ::testing::Test {
 protected:
  SoupTally Of(const SoupRecipe& recipe, uint64_t first, uint64_t soups,
               const SoupTally& so_far = {}) {
    return Must(SearchSoups(universe, recipe,
                            {.soups = soups, .threads = 1, .first = first, .so_far = so_far}));
  }
  static std::string Text(const absl::StatusOr<SoupTally>& tally) {
    return Must(FormatTally(Must(tally)));
  }
  SoupTally Stored(const SoupTally& tally) { return Must(ParseTally(universe, Text(tally))); }

  Universe universe = NewUniverse();
};

TEST_F(Tallies, AreTheSameInPartsAsInOneGo) {
  for (const char* rule : {"Life", "23/3/3", "B3/S23:T24,24"}) {
    const SoupRecipe recipe{"parts", "C1", Must(Rule::Parse(rule))};
    const std::string whole = Text(Of(recipe, 5, 18));
    const SoupTally first = Stored(Of(recipe, 5, 6));
    EXPECT_EQ(Text(Of(recipe, 5, 18, first)), whole) << rule;
    const SoupTally with_gap = Must(MergeTallies(Stored(Of(recipe, 17, 6)), first));
    EXPECT_EQ(with_gap.batches.size(), 2U);
    EXPECT_EQ(Text(MergeTallies(Stored(with_gap), Of(recipe, 11, 6))), whole) << rule;
  }
}

TEST_F(Tallies, OfOtherSeedsAddUpUnlessTheyShareASoup) {
  const SoupTally run1 = Of({"run1"}, 20, 5);
  const SoupTally sum = Must(MergeTallies(run1, Of({"run12"}, 5, 30)));
  EXPECT_EQ(sum.soups, 35U);
  EXPECT_EQ(sum.entries.back().samples.front().seed, "run1");
  EXPECT_EQ(sum.entries.back().samples.back().seed, "run12");
  EXPECT_THAT(ErrorOf(MergeTallies(Of({"run12"}, 4, 1), run1)),
              HasSubstr("both have soup 24 of seed 'run1', which is also a soup of seed 'run12'"));
  EXPECT_THAT(ErrorOf(MergeTallies(run1, Of({"run1"}, 24, 2))), HasSubstr("overlap"));
  EXPECT_THAT(ErrorOf(SearchSoups(universe, {"run1"}, {.soups = 21, .so_far = run1})),
              HasSubstr("overlap"));
  EXPECT_THAT(ErrorOf(MergeTallies(run1, Of({"a", "C2_1"}, 0, 1))), HasSubstr("symmetries differ"));
  EXPECT_THAT(ErrorOf(MergeTallies(run1, Of({"a", "C1", Must(Rule::Parse("B36/S125"))}, 0, 1))),
              HasSubstr("rules differ"));
}

TEST_F(Tallies, KeepTheirRulesOwnFile) {
  const Rule rule =
      Must(Rule::Parse("Fade", {.files = {{"Fade.rule",
                                           "@RULE "
                                           "Fade\n@TABLE\nn_states:3\nneighborhood:"
                                           "vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"}}}));
  const SoupTally tally = Of({"own", "C1", rule}, 0, 1);
  EXPECT_EQ(Stored(tally).rule, rule);
  EXPECT_TRUE(Stored(tally).entries.front().example.HasSameCells(tally.entries.front().example));
}

TEST_F(Tallies, AreReadAsPowerShellRedirectsThem) {
  const std::string text = Text(Of({"wide\u00A0seed"}, 0, 1));
  const TemporaryFolder folder;
  WriteFile(folder / "wide.json", AsUtf16(text));
  EXPECT_EQ(Text(ReadTallyFile(universe, folder / "wide.json")), text);
}

TEST_F(Tallies, AreRefusedAfterAnyCutOrAnyChangeOfAByte) {
  const std::string text = Text(Of({"damage"}, 0, 1));
  for (size_t i = 0; i + 1 < text.size(); ++i) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseTally(universe, text.substr(0, i)).status())) << i;
    std::string changed = text;
    changed[i] ^= 1;
    EXPECT_TRUE(absl::IsInvalidArgument(ParseTally(universe, changed).status())) << changed;
  }
  EXPECT_THAT(ErrorOf(ParseTally(universe, text.substr(0, 200))), HasSubstr("cut short"));
  EXPECT_THAT(ErrorOf(ParseTally(universe, std::string(100'000, '['))),
              HasSubstr("not a soup tally"));
  EXPECT_THAT(ErrorOf(ParseTally(universe, R"({"format": "Lifescope soup tally", "version": 2})")),
              HasSubstr("later release"));
  EXPECT_EQ(Text(ParseTally(universe, "\xEF\xBB\xBF\r\n " + text + "\r\n")), text);
  EXPECT_THAT(ErrorOf(FormatTally(Of({"\xFF"}, 0, 1))), HasSubstr("UTF-8"));
}

// An object with no apgcode goes by its key, so that must never change.
TEST_F(Tallies, OfVersion1OpenWholeAndGoOn) {
  for (const char* name : {"life.json", "star-wars.json"}) {
    const SoupTally old =
        Must(ReadTallyFile(universe, SourcePath("tests/data/stored/tally-v1") / name));
    const SoupTally::Batch& batch = old.batches.at(0);
    const SoupRecipe recipe = old.RecipeOf(batch.seed);
    EXPECT_GT(old.entries.size(), 5U);
    EXPECT_EQ(Text(Of(recipe, batch.first, batch.soups + 2, old)),
              Text(Of(recipe, batch.first, batch.soups + 2)))
        << name;
  }
}

TEST_F(Tallies, MakeAHaul) {
  EXPECT_EQ(Must(FormatHaul(Of({"lifescope"}, 1, 2))),
            "testing\n@VERSION Lifescope\n@MD5 ede01d7ce4a381a1d0070b3883841f8f\n@ROOT "
            "lifescope\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 2\n@NUM_OBJECTS 19\n\n"
            "@CENSUS TABLE\nxp2_7 10\nxs6_696 5\nxs4_33 2\nxs7_2596 1\nxq4_153 1\n\n"
            "@SAMPLE_SOUPIDS\nxp2_7 1 2\nxs6_696 2\nxs4_33 1 2\nxs7_2596 1\nxq4_153 1\n");
  EXPECT_THAT(ErrorOf(FormatHaul(Of({"two\nlines"}, 0, 1))), HasSubstr("one word"));
  EXPECT_THAT(ErrorOf(FormatHaul(Of({"a", "C1", Must(Rule::Parse("23/3/3"))}, 0, 1))),
              HasSubstr("two states"));
  EXPECT_THAT(ErrorOf(FormatHaul(Must(MergeTallies(Of({"a"}, 0, 1), Of({"b"}, 0, 1))))),
              HasSubstr("one seed"));
}

}  // namespace
}  // namespace lifescope::testing
