#include "lifescope/soup_search.h"

#include "base/geometry.h"
#include "engine/engine.h"
#include "lifescope/analysis.h"
#include "lifescope/words.h"
#include "search/soups/soup_field.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// For each kind of object, its count and the first soup that made it.
using SoupCounts = std::map<std::string, std::pair<uint64_t, uint64_t>>;

SoupCounts CountsIn(const SoupTally& tally) {
  SoupCounts counts;
  for (const SoupTally::Entry& entry : tally.entries) {
    auto& [count, first] =
        counts.try_emplace(CodeOrDescription(entry), 0, entry.first_soup).first->second;
    count += entry.count;
    first = std::min(first, entry.first_soup);
  }
  return counts;
}

void ExpectTallyIsSumOfCensuses(const SoupRecipe& recipe, uint64_t soups) {
  SCOPED_TRACE(recipe.rule.ToString() + " " + recipe.symmetry);
  Universe universe = NewUniverse();
  SoupCounts expected;
  uint64_t undecided = 0;
  for (uint64_t number = 0; number < soups; ++number) {
    const Census census =
        Must(CountObjects(universe, Must(MakeSoup(universe, recipe, number)), {65'536}));
    if (!census.settles_at) ++undecided;
    for (const Census::Entry& entry : census.entries)
      expected.try_emplace(CodeOrDescription(entry), 0, number).first->second.first += entry.count;
  }
  const SoupTally tally = Must(SearchSoups(universe, recipe, {soups, 1}));
  EXPECT_EQ(tally.soups, soups);
  EXPECT_EQ(tally.undecided, undecided);
  EXPECT_FALSE(expected.empty());
  EXPECT_EQ(CountsIn(tally), expected);
  EXPECT_TRUE(std::ranges::is_sorted(tally.entries, {}, &SoupTally::Entry::count));
}

TEST(SoupField, AgreesWithTheModel) {
  Universe universe = NewUniverse();
  Engine& engine = Engine::Of(universe);
  for (int seed = 0; seed < SeedCount(14); ++seed) {
    Random random(seed);
    Model model{Shifted(random.Soup(32, 32), -16, -16),
                random.RuleOfFamily(seed % Random::kRuleFamilies)};
    const Rule rule = model.rule.product();
    SCOPED_TRACE(rule.ToString());
    SoupField field(engine.kernel(), engine.Compile(rule, 0).circuits);
    std::vector<NearCell> soup;
    for (const Cell& cell : model.cells) soup.emplace_back(cell.x, cell.y);
    field.Start(soup);
    for (int step = 0; step < (rule == Rule() ? 40 : 4); ++step) {
      field.Step();
      model.Step(SoupField::kStep);
    }
    Cells cells;
    for (const auto& [x, y] : field.ListCells()) cells.insert({x, y});
    EXPECT_EQ(cells, model.cells);
    EXPECT_EQ(field.population(), std::ssize(cells));
  }
}

TEST(Soups, HaveJustTheirSymmetryAndSize) {
  Universe universe = NewUniverse();
  const std::map<std::string_view, std::pair<int, int>> sizes = {
      {"C1", {16, 16}},    {"C2_1", {31, 31}},  {"C2_2", {31, 32}},  {"C2_4", {32, 32}},
      {"C4_1", {31, 31}},  {"C4_4", {32, 32}},  {"D2_+1", {16, 31}}, {"D2_+2", {16, 32}},
      {"D2_x", {16, 16}},  {"D4_+1", {31, 31}}, {"D4_+2", {31, 32}}, {"D4_+4", {32, 32}},
      {"D4_x1", {31, 31}}, {"D4_x4", {32, 32}}, {"D8_1", {31, 31}},  {"D8_4", {32, 32}}};
  ASSERT_EQ(SoupSymmetry::All().size(), sizes.size());
  for (const SoupSymmetry& symmetry : SoupSymmetry::All()) {
    SCOPED_TRACE(symmetry.name);
    const Snapshot soup = Must(MakeSoup(universe, {"seed", std::string(symmetry.name)}, 5));
    const Rect bounds = Must(soup.Bounds());
    EXPECT_EQ(std::pair(Narrow<int>(bounds.width), Narrow<int>(bounds.height)),
              sizes.at(symmetry.name));
    int order = 0;
    for (const Symmetry turn : kSquareSymmetries) {
      const bool same =
          Picture(Turned(ToCells(soup), static_cast<int>(turn))) == Picture(ToCells(soup));
      EXPECT_EQ(same, symmetry.Has(turn));
      order += int{same};
    }
    EXPECT_EQ(order, symmetry.name[1] - '0');
  }
  EXPECT_THAT(ErrorOf(SoupSymmetry::Named("C3")), ::testing::HasSubstr("one of C1 C2_1"));
}

// People pass a find on as a seed and a number.
TEST(Soups, AreThoseOfEveryRelease) {
  Universe universe = NewUniverse();
  EXPECT_EQ(
      ToCells(Must(MakeSoup(universe, {"hello"}, 7))),
      ToCells(Parsed(universe,
                     "3o2b5o2b2o$obo2b3o3bo2b2o$7obobo3bo$2b2o2b2o2b3ob2o$o2bobob2obobob2o$"
                     "7o2bo3b2o$obo3bob2o2bobo$2bo4b2o2b3obo$2bo4b4o2bobo$b2o9bobo$b3obo6bo2bo$"
                     "2bo6bo2b2o$bo5bo3bobo$b3ob2ob2obo2b2o$2b2ob2o2b3obobo$obobo7b3o!")));
}

TEST(Soups, AreWholeOnABoundedGridOrElseRefused) {
  Universe universe = NewUniverse();
  const Rule torus = Must(Rule::Parse("B3/S23:T16,16"));
  EXPECT_EQ(ToCells(Must(MakeSoup(universe, {.rule = torus}, 0))),
            Shifted(ToCells(Must(MakeSoup(universe, {}, 0))), -8, -8));
  EXPECT_EQ(ErrorOf(SearchSoups(universe, {"", "D2_+1", torus}, {})),
            "these soups are 16 by 31 cells, which does not fit the grid");
}

TEST(Soups, AreHalfFull) {
  Universe universe = NewUniverse();
  BigInt cells;
  for (int number = 0; number < 200; ++number)
    cells += Must(MakeSoup(universe, {}, number)).Population();
  EXPECT_NEAR(cells.ToDouble() / 200, 128, 3);
}

TEST(SoupSearch, EqualsTheSumOfCensusesInLife) {
  ExpectTallyIsSumOfCensuses({"life"}, SeedCount(50));
}

TEST(SoupSearch, EqualsTheSumOfCensusesInEverySymmetry) {
  for (const SoupSymmetry& symmetry : SoupSymmetry::All())
    ExpectTallyIsSumOfCensuses({"symmetric", std::string(symmetry.name)},
                               std::max(2, SeedCount(3)));
}

TEST(SoupSearch, EqualsTheSumOfCensusesInOtherRules) {
  for (const char* rule : {"B36/S125", "B3678/S34678", "B3/S2-i34q", "B2/S34H",
                           "B0123478/S01234678", "B3/S23:T24,24", "23/3/3"})
    ExpectTallyIsSumOfCensuses({"other", "C1", Must(Rule::Parse(rule))}, std::max(4, SeedCount(8)));
}

TEST(SoupSearch, CountsExplosionsAsUndecided) {
  Universe universe = NewUniverse();
  const SoupTally tally = Must(SearchSoups(universe, {.rule = Must(Rule::Parse("B2/S"))}, {3}));
  EXPECT_EQ(tally.undecided, 3U);
  EXPECT_THAT(tally.first_undecided, ::testing::ElementsAre(0, 1, 2));
  EXPECT_THAT(tally.entries, ::testing::IsEmpty());
}

TEST(ThreadedSoupSearch, DoesNotDependOnTheThreads) {
  Universe universe = NewUniverse();
  const SoupCounts alone = CountsIn(Must(SearchSoups(universe, {"threads"}, {200, 1})));
  EXPECT_EQ(CountsIn(Must(SearchSoups(universe, {"threads"}, {200, 8}))), alone);
}

TEST(SoupSearch, IsTheSameInPartsAsInOneGo) {
  Universe universe = NewUniverse();
  const SoupRecipe recipe{"parts"};
  const SoupCounts whole = CountsIn(Must(SearchSoups(universe, recipe, {60, 2})));
  const SoupTally first = Must(SearchSoups(universe, recipe, {25, 1}));
  EXPECT_EQ(CountsIn(Must(SearchSoups(universe, recipe, {.soups = 60, .so_far = first}))), whole);
  const SoupTally rest =
      Must(SearchSoups(universe, recipe, {.soups = 35, .so_far = {.first_soup = 25}}));
  EXPECT_EQ(CountsIn(Must(MergeTallies(first, rest))), whole);
  EXPECT_TRUE(absl::IsInvalidArgument(MergeTallies(first, first).status()));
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
