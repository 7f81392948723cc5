#include <numeric>

#include "analysis/periods/find_period.h"
#include "lifescope/analysis.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "tree/queries.h"

namespace lifescope::testing {
namespace {

std::optional<Cycle> LeapToCycle(Universe& universe, const Snapshot& start, int64_t limit) {
  return Must(
      FindPeriod({universe, {}}, start, {.longest = limit, .leaps = Effort::OfSeconds(1e6)}));
}

// Oscillators side by side, and the least common multiple of their periods.
std::pair<Snapshot, int64_t> RowOfOscillators(Universe& universe, Random& random, int count) {
  auto rows = ReadTable(SourcePath("tests/data/objects.tsv"));
  std::erase_if(rows, [](const auto& row) { return row.at("kind") != "oscillator"; });
  Snapshot whole;
  int64_t period = 1;
  for (int i = 0; i < count; ++i) {
    const auto& row = rows[random.Between(0, static_cast<int>(rows.size()) - 1)];
    const Snapshot placed = Must(universe.Shift(Parsed(universe, row.at("apgcode")), {i * 100, 0}));
    whole = Must(universe.Union(whole, placed));
    period = std::lcm(period, std::stoi(row.at("period")));
  }
  return {whole, period};
}

TEST(ShapeHash, DependsOnTheCellsAndNotOnTheirPlace) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(20); ++seed) {
    Random random(seed);
    const Snapshot soup = ToSnapshot(universe, random.Scatter());
    const uint64_t hash = Must(ShapeHashOf(soup, {}));
    const Point offset{random.Between(-99, 99), -TenTo(random.Between(0, 40))};
    EXPECT_EQ(Must(ShapeHashOf(Must(universe.Shift(soup, offset)), {})), hash) << seed;
    const Snapshot marked = Must(universe.PaintRect(soup, Must(soup.Bounds()), 2));
    const Snapshot solid = Must(universe.PaintRect(soup, Must(soup.Bounds()), 1));
    EXPECT_NE(Must(ShapeHashOf(solid, {})), hash) << seed;
    EXPECT_NE(Must(ShapeHashOf(solid, {})), Must(ShapeHashOf(marked, {}))) << seed;
  }
}

TEST(LongPeriods, AreTheLeastByLeapsAndFromAnyMultiple) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(30); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [pattern, period] = RowOfOscillators(universe, random, random.Between(1, 6));
    EXPECT_EQ(Must(LeapToCycle(universe, pattern, period)).period, period);
    EXPECT_FALSE(LeapToCycle(universe, pattern, period - 1));
    const Operations ops(universe, {});
    EXPECT_EQ(Must(Must(TryPeriod(ops, pattern, period * random.Between(1, 1000), {}))).period,
              period);
    EXPECT_FALSE(Must(TryPeriod(ops, pattern, period * 7 + 1, {})));
  }
}

TEST(LongPeriods, AreTheLeastWhateverTheTipSuggests) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(30); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [tip, tip_period] = RowOfOscillators(universe, random, 2);
    const auto [tail, tail_period] = RowOfOscillators(universe, random, random.Between(1, 2));
    const Snapshot whole = Must(universe.Union(tip, Must(universe.Shift(tail, {200'000, 0}))));
    const int64_t period = std::lcm(tip_period, tail_period);
    EXPECT_EQ(Must(PeriodOfTip({universe, {}}, whole)), tip_period);
    EXPECT_EQ(Must(LeapToCycle(universe, whole, period * 9)).period, period);
    EXPECT_FALSE(LeapToCycle(universe, whole, period - 1));
    const Snapshot sparking = Must(universe.PaintRect(whole, {100'000, 0, 1, 1}, 1));
    EXPECT_FALSE(LeapToCycle(universe, sparking, period * 9));
  }
}

TEST(LongPeriods, AreNotFoundInWhatOnlySettlesIntoThem) {
  Universe universe = NewUniverse();
  Random random(3);
  const Snapshot spark =
      Must(universe.PaintRect(RowOfOscillators(universe, random, 5).first, {0, 200, 1, 1}, 1));
  EXPECT_FALSE(LeapToCycle(universe, spark, 1'000'000));
}

TEST(LongPeriods, CountALapOfATorus) {
  Universe universe = NewUniverse();
  const Snapshot glider = Parsed(universe, "x = 3, y = 3, rule = B3/S23:T9,0\nbo$2bo$3o!");
  const Cycle cycle = Must(Must(TryPeriod({universe, {}}, glider, 720, {})));
  EXPECT_EQ(cycle.period, 36);
  EXPECT_EQ(cycle.displacement, (Point{0, 9}));
}

TEST(Identify, GivesItsVerdictBeforeItsFigures) {
  Universe universe = NewUniverse();
  const Snapshot robin = LibraryPattern(universe, "sir-robin");
  Identity verdict;
  const Identity full =
      Must(Identify(universe, robin, {.verdict = [&](const Identity& early) { verdict = early; }}));
  EXPECT_EQ(Headline(verdict), Headline(full));
  EXPECT_TRUE(full.heat && !verdict.heat);
  const Identity brief = Must(Identify(universe, robin, {.brief = true}));
  EXPECT_EQ(brief.apgcode, full.apgcode);
  EXPECT_FALSE(brief.heat || brief.mod);
}

TEST(Identify, TriesAGivenPeriodPastItsLimitAndSaysWhichLimitItMet) {
  Universe universe = NewUniverse();
  const Snapshot pentadecathlon = Parsed(universe, "xp15_4r4z4r4");
  EXPECT_EQ(Must(Identify(universe, pentadecathlon, {10})).limit_met, SearchLimit::kGenerations);
  EXPECT_EQ(
      Must(Identify(universe, pentadecathlon, {.max_generations = 10, .period = 3000})).period,
      BigInt(15));
  EXPECT_EQ(Must(Identify(universe, pentadecathlon, {.period = 7})).period, BigInt(15));
  EXPECT_TRUE(absl::IsInvalidArgument(Identify(universe, pentadecathlon, {.period = 0}).status()));
}

TEST(Identify, TriesASuggestedPeriodPastTheDefaultLimit) {
  Universe universe = NewUniverse();
  // Five rings of wire, each with one electron.
  Snapshot rings;
  int64_t period = 1;
  for (const int length : {11, 13, 17, 19, 23}) {
    const std::string wire = std::to_string(length - 1) + "C";
    const Snapshot ring =
        Parsed(universe, "x = 0, y = 0, rule = WireWorld\n.BA" + std::to_string(length - 3) +
                             "C$C" + std::to_string(length - 1) + ".C$." + wire + "!");
    rings = Must(universe.Union(Must(universe.Shift(ring, {0, length * 5})), rings));
    period = std::lcm(period, 2 * length);
  }
  ASSERT_GT(period, 200'000);
  const AnalysisOptions options{.suggested_periods = {5000, period * 3}, .brief = true};
  EXPECT_EQ(Must(Identify(universe, rings, options)).period, BigInt(period));
}

TEST(SuggestedPeriods, ComeFromTheWaysThatPeopleWriteThem) {
  using ::testing::ElementsAre;
  const auto in = [](const std::string& comment) {
    return PeriodsSuggestedBy({.comments = {comment}}, "");
  };
  EXPECT_THAT(PeriodsSuggestedBy({.name = "P5000 ship"}, "ship-p438852.mc"),
              ElementsAre(438852, 5000));
  EXPECT_THAT(in("A (5120,1024)c/33699586 ship of period: 33,699,586"), ElementsAre(33699586));
  EXPECT_THAT(in("Period of 9000, or every 18000 generations"), ElementsAre(9000, 18000));
  EXPECT_THAT(
      in("p30, 5000 cells, step9000, viewtopic.php?p=13070#p13070, p" + std::string(99, '9')),
      ElementsAre());
}

}  // namespace
}  // namespace lifescope::testing
