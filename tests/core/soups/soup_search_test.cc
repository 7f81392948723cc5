#include "lifescope/soup_search.h"

#include "absl/strings/str_split.h"
#include "lifescope/words.h"
#include "search/soups/growth_codes.h"
#include "support/helpers.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

using ::testing::Contains;
using ::testing::Key;

// For each kind of object, its count and the first soup that made it.
using SoupCounts = std::map<std::string, std::pair<uint64_t, uint64_t>>;

SoupCounts CountsIn(const SoupTally& tally) {
  SoupCounts counts;
  for (const SoupTally::Entry& entry : tally.entries)
    counts[entry.key] = {entry.count, entry.first_soup};
  return counts;
}

SoupCounts FindsOfSoup(const std::string& rule, const std::string& seed, uint64_t number) {
  Universe universe = NewUniverse();
  return CountsIn(Must(SearchSoups(universe, {seed, "C1", Must(Rule::Parse(rule))},
                                   {.soups = 1, .threads = 1, .first = number})));
}

// Returns how many kinds of object there were.
size_t ExpectTallyIsSumOfCensuses(const SoupRecipe& recipe, uint64_t soups) {
  SCOPED_TRACE(recipe.rule.ToString() + " " + recipe.symmetry);
  Universe universe = NewUniverseWithoutBoard();
  SoupCounts expected;
  for (uint64_t number = 0; number < soups; ++number) {
    const Census census =
        Must(CountObjects(universe, Must(MakeSoup(universe, recipe, number)), {65'536}));
    EXPECT_TRUE(census.settles_at) << number;
    for (const Census::Entry& entry : census.entries)
      expected.try_emplace(entry.key, 0, number).first->second.first += entry.count;
  }
  SoupTally tally = Must(SearchSoups(universe, recipe, {soups, 1}));
  EXPECT_EQ(tally.soups, soups);
  EXPECT_EQ(tally.undecided, 0U);
  EXPECT_TRUE(std::ranges::is_sorted(tally.entries, {}, &SoupTally::Entry::count));
  std::erase_if(tally.entries, std::not_fn(&SoupTally::Entry::is_object));
  EXPECT_EQ(CountsIn(tally), expected);
  return expected.size();
}

TEST(SoupSearch, CountsAsApgsearchDoes) {
  Universe universe = NewUniverse();
  const auto rows = ReadTable(SourcePath("tests/data/soups/censuses.tsv"));
  ASSERT_EQ(rows.size(), 2030U);
  // Under a sanitizer, each search takes long to start.
  for (size_t i = 0; i < rows.size(); i += kSanitized ? 61 : 1) {
    const uint64_t number =
        std::stoull(rows[i].at("seed").substr(std::string_view("lifescope").size()));
    SoupCounts expected;
    for (const auto item : absl::StrSplit(rows[i].contains("census") ? rows[i].at("census") : "",
                                          ' ', absl::SkipEmpty())) {
      const std::pair<std::string, std::string> count = absl::StrSplit(item, ':');
      expected[count.first] = {std::stoull(count.second), number};
    }
    SoupCounts found = CountsIn(
        Must(SearchSoups(universe, {"lifescope"}, {.soups = 1, .threads = 1, .first = number})));
    // How long a trail of blocks is depends on when the run stopped.
    if (expected.lower_bound("yl") != expected.end()) {
      found.erase("xs4_33");
      expected.erase("xs4_33");
    }
    EXPECT_EQ(found, expected) << number;
  }
}

TEST(SoupSearch, EqualsTheSumOfCensusesInEverySymmetry) {
  size_t kinds = 0;
  for (const SoupSymmetry& symmetry : SoupSymmetry::All())
    kinds += ExpectTallyIsSumOfCensuses({"symmetric", std::string(symmetry.name)}, SeedCount(2));
  EXPECT_GT(kinds, 20U);
}

TEST(SoupSearch, EqualsTheSumOfCensusesInOtherRules) {
  size_t kinds = 0;
  for (const char* rule : {"B36/S125", "B3678/S34678", "B3/S2-i34q", "B2/S34H",
                           "B0123478/S01234678", "B3/S23:T24,24", "23/3/3"})
    kinds += ExpectTallyIsSumOfCensuses({"other", "C1", Must(Rule::Parse(rule))},
                                        std::max(4, SeedCount(8)));
  EXPECT_GT(kinds, 10U);
}

// apgsearch gives these soups the same codes.
TEST(SoupSearch, GivesGrowthCatagoluesCodes) {
  EXPECT_THAT(FindsOfSoup("Life", "bench", 34'352),
              Contains(Key("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326")));
  EXPECT_THAT(FindsOfSoup("B36/S23", "bench", 103),
              ::testing::ElementsAre(Key("xp2_7"), Key("xs4_33"), Key("xs5_253"), Key("xs6_696"),
                                     Key("xs7_2596"), Key("zz_LINEAR")));
}

TEST(SoupSearch, GivesTheSameGrowthCodeWithoutABoard) {
  for (const char* rule : {"345/2/4", "R1,C4,S3-5,B2,NM"})
    EXPECT_THAT(FindsOfSoup(rule, "bench", 0),
                Contains(Key("yl12_1_9_76c38b0fb589a24c9106bffab523bcb6")))
        << rule;
}

TEST(SoupSearch, FindsAPeriodThatTheWholeSoupHides) {
  for (const uint64_t number : {421, 445})
    EXPECT_THAT(FindsOfSoup("345/2/4", "bench", number), Contains(Key(::testing::StartsWith("yl"))))
        << number;
}

TEST(SoupSearch, ListsEverySoupThatPassesALimit) {
  Universe universe = NewUniverse();
  const SoupRecipe recipe{"bench", "C1", Must(Rule::Parse("345/2/4"))};
  const SoupTally tally = Must(SearchSoups(universe, recipe, {.soups = 7}));
  EXPECT_EQ(tally.undecided, 1U);
  EXPECT_THAT(tally.batches[0].undecided, ::testing::ElementsAre(2));
  EXPECT_EQ(CountsIn(tally).at("zz_QUADRATIC"), (std::pair<uint64_t, uint64_t>(1, 6)));
}

TEST(SoupSearch, TagsASoupThatLivesLong) {
  Universe universe = NewUniverseWithoutBoard();
  const auto expect_tag = [&](const SoupRecipe& recipe, uint64_t number, const std::string& tag) {
    Universe with_board = NewUniverse();
    EXPECT_THAT(CountsIn(Must(SearchSoups(with_board, recipe, {.soups = 1, .first = number}))),
                Contains(Key(tag)));
    return Must(MakeSoup(universe, recipe, number));
  };
  const Snapshot diehard =
      expect_tag({"tags", "C1", Must(Rule::Parse("B357/S238"))}, 78, "messless_6h");
  EXPECT_FALSE(Must(universe.Advance(diehard, 599)).IsEmpty());
  EXPECT_TRUE(Must(universe.Advance(diehard, 699)).IsEmpty());
  const Snapshot large =
      expect_tag({"tags", "C4_1", Must(Rule::Parse("B38/S238"))}, 681, "megasized_31h");
  EXPECT_EQ(Must(universe.Advance(large, 1 << 16)).Population() / 100, 31);
  const Snapshot old =
      expect_tag({"tags", "C1", Must(Rule::Parse("B37/S23:T128,128"))}, 81, "methuselah_25k");
  EXPECT_EQ(Must(Must(Identify(universe, old)).settles_at) / 1000, 25);
}

TEST(GrowthCodes, TellARhythmFromGrowth) {
  std::vector<int64_t> populations(60);
  for (int age = 0; age < 60; ++age) populations[age] = 10 + age % 3;
  EXPECT_EQ(Must(LinearGrowthOf(populations)).code, "");
  // It gains 1, 1 and 4, whose squares add up to 18 and whose cubes to 66.
  for (int age = 0; age < 60; ++age) populations[age] += age / 3 * 6;
  EXPECT_EQ(Must(LinearGrowthOf(populations)).code, "yl3_1_6_f7beb212d0e8783ca14def1eb5c8e28b");
  populations[40] += 1;
  EXPECT_FALSE(LinearGrowthOf(populations));
}

TEST(ThreadedSoupSearch, DoesNotDependOnTheThreads) {
  Universe universe = NewUniverse();
  for (const auto& [rule, soups] : {std::pair("Life", 1100U), {"23/3/3", 100U}}) {
    const SoupRecipe recipe{"threads", "C1", Must(Rule::Parse(rule))};
    EXPECT_EQ(Must(FormatTally(Must(SearchSoups(universe, recipe, {soups, 8})))),
              Must(FormatTally(Must(SearchSoups(universe, recipe, {soups, 1})))));
  }
}

TEST(ThreadedSoupSearch, ReportsWhatItHasWhenStopped) {
  Universe universe = NewUniverse();
  const std::stop_source source;
  const auto stop_soon = [&](const SoupTally& so_far) {
    if (so_far.soups > 0) source.request_stop();
  };
  const SoupTally tally =
      Must(SearchSoups(universe, {}, {INT64_MAX, 2, source.get_token(), stop_soon}));
  EXPECT_TRUE(tally.interrupted);
  EXPECT_GT(tally.soups, 0U);
  ASSERT_FALSE(tally.entries.empty());
  EXPECT_EQ(Must(Identify(universe, tally.entries[0].example)).apgcode, tally.entries[0].apgcode);
}

}  // namespace
}  // namespace lifescope::testing
