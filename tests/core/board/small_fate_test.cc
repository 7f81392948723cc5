// Analysis gives the same answers with a Board as without.

#include "analysis/small/small_fate.h"

#include "lifescope/foresight.h"
#include "lifescope/soup.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

std::map<std::string, uint64_t> CountsByKey(const Census& census) {
  std::map<std::string, uint64_t> counts;
  for (const Census::Entry& entry : census.entries)
    counts[entry.key + " " + entry.name] = entry.count;
  return counts;
}

class SmallPatterns : public ::testing::Test {
 protected:
  // Returns whether the Board had an answer.
  bool ExpectSameCensus(const Snapshot& pattern) {
    const Operations ops(with, {});
    const std::optional<Census> quick = Must(CountObjectsOnBoard(
        ops, Must(Subject::Of(ops, pattern)), {.effort = Effort::OfSeconds(0.005)}));
    if (!quick) return false;
    const Census plain = Must(CountObjects(without, pattern));
    EXPECT_EQ(quick->settles_at, plain.settles_at);
    EXPECT_EQ(quick->already_settled, plain.already_settled);
    EXPECT_EQ(CountsByKey(*quick), CountsByKey(plain));
    EXPECT_EQ(CountsByKey(Must(TakeCensus(with, pattern))), CountsByKey(plain));
    const Snapshot ash = Must(without.Advance(pattern, *quick->settles_at - pattern.generation()));
    for (const Census::Entry& entry : quick->entries) {
      EXPECT_TRUE(Must(without.Intersection(ash, entry.objects.front()))
                      .HasSameCells(entry.objects.front()))
          << entry.key;
    }
    return true;
  }

  // The object in any phase and orientation, within so many cells of the origin.
  Snapshot Somewhere(Random& random, const std::string& name, int reach) {
    const Snapshot phase =
        Must(with.Advance(LibraryPattern(with, name), random.Between(0, 14))).WithGeneration(0);
    return Must(with.Shift(Must(with.Turn(phase, Symmetry{random.Between(0, 7)})),
                           {random.Between(-reach, reach), random.Between(-reach, reach)}));
  }

  Universe with = NewUniverse();
  Universe without = NewUniverseWithoutBoard();
};

TEST_F(SmallPatterns, SoupsSettleAlike) {
  constexpr std::array kRules = {
      "B3/S23",   "B36/S125", "B3/S2-i34q", "B2/S34H",          "B0123478/S01234678",
      "B03/S234", "345/2/4",  "23/3/3",     "R1,C2,S2-3,B3,NM", "B3/S23"};
  const int seeds = std::max(10, CostlySeedCount(60));
  int answered = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Rule rule = Must(Rule::Parse(kRules[seed % kRules.size()]));
    SCOPED_TRACE(rule.ToString() + ", seed " + std::to_string(seed));
    const Snapshot soup = ToSnapshot(with, random.Soup(10, 10, 50))
                              .WithRule(rule)
                              .WithGeneration(random.Between(0, 3));
    answered += int{ExpectSameCensus(Must(with.Shift(soup, {TenTo(seed % 25), -7})))};
  }
  EXPECT_GT(answered, seeds / 2);
}

// These are what is lifted off the Board, and what has to be put back.
TEST_F(SmallPatterns, ShipsThatPassAndCollideSettleAlike) {
  constexpr std::array kObjects = {
      "spaceships/glider", "spaceships/glider",   "spaceships/lwss",           "spaceships/mwss",
      "still-lifes/block", "oscillators/blinker", "oscillators/pentadecathlon"};
  const int seeds = CostlySeedCount(120);
  int answered = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Snapshot scene;
    for (int count = random.Between(1, 8); count > 0; --count)
      scene = Must(
          with.Union(scene, Somewhere(random, OneOf(random, kObjects), seed % 2 == 0 ? 25 : 120)));
    answered += int{ExpectSameCensus(scene)};
    const Identity quick = Must(Identify(with, scene));
    EXPECT_EQ(Headline(quick), Headline(Must(Identify(without, scene))));
  }
  EXPECT_GT(answered, seeds * 3 / 4);
}

// A glider has left when the soup flares up and catches it.
TEST_F(SmallPatterns, AShipIsPutBackBeforeAnythingReachesIt) {
  const Snapshot soup = Must(MakeSoup(with, {"benchseed"}, 98'894));
  ASSERT_TRUE(ExpectSameCensus(soup));
  BigInt cells;
  for (const Census::Entry& entry : Must(CountObjects(with, soup)).entries)
    cells += entry.least_population * entry.count;
  EXPECT_EQ(cells, 246);
}

TEST_F(SmallPatterns, AGunIsProvedToFireForEverOnlyIfNothingStopsIt) {
  const Snapshot gun = LibraryPattern(with, "guns/gosper-glider-gun");
  Forecaster quick(with, Effort::OfSeconds(1), {});
  Forecaster plain(without, Effort::OfSeconds(5), {});
  constexpr std::array kObjects = {"still-lifes/eater-1", "spaceships/glider", "still-lifes/block",
                                   "oscillators/blinker"};
  const int seeds = std::max(8, CostlySeedCount(80));
  int proved = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    // Some are far down the stream, which reaches them only after it has looked steady.
    const int along = random.Between(25, seed % 4 == 0 ? 300 : 50);
    const Snapshot ghost =
        Must(with.Shift(Somewhere(random, OneOf(random, kObjects), 8), {along + 14, along}));
    const Scene scene{gun, ghost, Must(with.Union(gun, ghost))};
    const Forecast found = Must(quick.Foresee(scene));
    const Forecast expected = Must(plain.Foresee(scene));
    if (expected.outcome.kind == Outcome::Kind::kUnknown) continue;
    EXPECT_TRUE(found.outcome == expected.outcome)
        << seed << ": " << Summary(found.outcome) << " against " << Summary(expected.outcome);
    EXPECT_EQ(found.generation, expected.generation) << seed;
    const Operations ops(with, {});
    const auto fate = Must(FindFateOnBoard(ops, Must(Subject::Of(ops, scene.together)), {},
                                           {.effort = Effort::OfSeconds(1)}));
    proved += int{fate && std::holds_alternative<Gunfire>(fate->outcome)};
  }
  EXPECT_GT(proved, seeds / 4);
}

}  // namespace
}  // namespace lifescope::testing
