#include "engine/choice/stepper_choice.h"
#include "engine/choice/stream_choice.h"
#include "engine/tiles/band_shares.h"
#include "engine/tiles/sharing_gauge.h"
#include "engine/tiles/tile_form.h"
#include "support/steppers.h"

namespace lifescope::testing {
namespace {

TEST(StepperChoice, LeavesHashlifeOnlyWhenItIsSlowerThanTiles) {
  const auto thousand_tiles = [](uint64_t limit) { return std::min<uint64_t>(limit, 1000); };
  StepperChoice choice(Seconds(100e-9));
  choice.Record(Seconds(0.1), 10000);
  EXPECT_FALSE(choice.ShouldStartTiles(1000, 1 << 20, thousand_tiles));
  choice.Record(Seconds(0.1), 100);
  EXPECT_FALSE(choice.ShouldStartTiles(1000, 500, thousand_tiles));
  choice.Record(Seconds(0.1), 100);
  EXPECT_TRUE(choice.ShouldStartTiles(1000, 1 << 20, thousand_tiles));
  EXPECT_GT(choice.SpellLeft(), Seconds(1));
  choice.TilesEnded(1000, /*out_of_room=*/false);
  choice.Record(Seconds(0.1), 100);
  EXPECT_FALSE(choice.ShouldStartTiles(1e12, 1 << 20, thousand_tiles));
}

TEST(StepperChoice, ProbesTilesThatMayBeMuchFasterThanTheyLook) {
  const auto ten_tiles = [](uint64_t limit) { return std::min<uint64_t>(limit, 10); };
  // Hashlife takes 2 microseconds a generation, and tiles are expected to take 20.
  StepperChoice choice(Seconds(2e-6));
  EXPECT_EQ(choice.PaceOfProbe(1 << 20, ten_tiles), std::nullopt);
  choice.Record(Seconds(0.1), 50'000);
  EXPECT_FALSE(choice.ShouldStartTiles(1e6, 1 << 20, ten_tiles));
  EXPECT_EQ(StepperChoice(choice).PaceOfProbe(1 << 20, [](uint64_t limit) { return limit; }),
            std::nullopt)
      << "too many tiles";
  EXPECT_LT(choice.PaceOfProbe(1 << 20, ten_tiles).value_or(Seconds(1)), Seconds(0.01));
  // They turn out to take 0.1, and so get a long spell.
  choice.SetCostOfTiles(Seconds(0.1e-6), 10);
  choice.Record(Seconds(0.1), 50'000);
  EXPECT_EQ(choice.PaceOfProbe(1 << 20, ten_tiles), std::nullopt) << "too soon for another";
  EXPECT_TRUE(choice.ShouldStartTiles(1e6, 1 << 20, ten_tiles));
  EXPECT_GT(choice.SpellLeft(), Seconds(1));
}

TEST(StepperChoice, EndsASpellOfTilesThatAreSlowerThanPredicted) {
  StepperChoice choice(Seconds(100e-9));
  choice.Record(Seconds(0.1), 100);
  ASSERT_TRUE(choice.ShouldStartTiles(1000, 1 << 20, [](uint64_t) { return 1000; }));
  choice.Record(Seconds(0.05), 400);
  EXPECT_GT(choice.SpellLeft(), Seconds(1));
  choice.Record(Seconds(1), 100);
  EXPECT_EQ(choice.SpellLeft(), Seconds(0));
}

TEST(StepperChoice, DoesNotHoldOnePauseAgainstHashlife) {
  const auto thousand_tiles = [](uint64_t limit) { return std::min<uint64_t>(limit, 1000); };
  StepperChoice choice(Seconds(100e-9));
  choice.Record(Seconds(2), 70'000);
  ASSERT_FALSE(choice.ShouldStartTiles(256, 1 << 20, thousand_tiles));
  choice.Record(Seconds(0.2), 256);
  ASSERT_TRUE(choice.ShouldStartTiles(256, 1 << 20, thousand_tiles));
  // Tiles beat that one step, but take five times as long as Hashlife's others.
  choice.Record(Seconds(0.1), 700);
  EXPECT_EQ(choice.SpellLeft(), Seconds(0));
}

TEST(StepperChoice, LetsAFreshSoupSettleOnASlowMachine) {
  StepperChoice choice(Seconds(100e-9));
  choice.StartWithTiles(1000);
  StepperChoice growing = choice;
  choice.Record(Seconds(1.5), 2000);
  EXPECT_GT(choice.SpellLeft(), Seconds(0));
  choice.Record(Seconds(1), 8000);
  EXPECT_EQ(choice.SpellLeft(), Seconds(0));

  growing.Record(Seconds(10), 2000);
  EXPECT_EQ(growing.SpellLeft(), Seconds(0));
}

TEST(StepperChoice, TellsAFreshSoupFromPatternsThatRepeat) {
  Universe universe = NewUniverseWithoutBoard();
  const Snapshot soup = LargeSoup(universe, 512);
  EXPECT_THAT(SquaresOfFreshSoup(soup, 1000), ::testing::Optional(::testing::Ge(64)));
  EXPECT_EQ(SquaresOfFreshSoup(soup, 50), std::nullopt);
  EXPECT_EQ(SquaresOfFreshSoup(Must(universe.Advance(soup, 2000)), 1000), std::nullopt);
  Snapshot copies = soup;
  for (const int distance : {1024, 2048, 4096}) {
    copies = Must(universe.Union(copies, Must(universe.Shift(copies, {distance, 0}))));
  }
  EXPECT_EQ(SquaresOfFreshSoup(copies, 1000), std::nullopt);

  AdaptiveStepper stepper(Engine::Of(universe), soup);
  Must(stepper.Step(20, Seconds(1), {}));
  EXPECT_EQ(stepper.current_kind(), StepperKind::kTiles);
}

// Half of the work is not gliders, if the share leaves room for that, and all the streams are long.
GliderShares Opposing(double share) {
  return {.gliders = std::max(share, 0.5), .opposing = share, .long_streams = share};
}

bool StartsStreams(StreamChoice& choice, double seconds, double asked, const GliderShares& shares,
                   double nodes_a_second = 6e6) {
  choice.Record(Seconds(seconds), 1000, static_cast<uint64_t>(seconds * nodes_a_second));
  return choice.ShouldStartStreams(
      asked, [] { return 30'000.0; }, [&] { return shares; });
}

bool StartsStreams(StreamChoice& choice, double seconds, double asked, double share,
                   double nodes_a_second = 6e6) {
  return StartsStreams(choice, seconds, asked, Opposing(share), nodes_a_second);
}

TEST(StreamChoice, StartsSoonerTheClearerTheGain) {
  StreamChoice clear;
  EXPECT_TRUE(StartsStreams(clear, 0.03, 1e6, 0.7));
  StreamChoice middling;
  EXPECT_FALSE(StartsStreams(middling, 0.03, 1e6, 0.45));
  EXPECT_FALSE(StartsStreams(middling, 1, 1e6, 0.01));
  EXPECT_FALSE(StartsStreams(middling, 1, 64, 0.9)) << "short steps gain nothing";
  EXPECT_TRUE(StartsStreams(middling, 1, 1e6, 0.55));
}

// As at the start of a tape, whose streams have hardly begun to pass.
TEST(StreamChoice, StartsALongStepAtOnceIfItIsAllGliders) {
  const GliderShares tape = {.gliders = 0.95, .opposing = 0.2};
  StreamChoice long_step;
  EXPECT_TRUE(StartsStreams(long_step, 0.03, 1e6, tape));
  StreamChoice short_step;
  EXPECT_FALSE(StartsStreams(short_step, 0.03, 1e4, tape));
  StreamChoice one_way;
  EXPECT_FALSE(StartsStreams(one_way, 1, 1e6, GliderShares{.gliders = 1}));
}

TEST(StreamChoice, LeavesCoiledStreamsToHashlife) {
  StreamChoice choice;
  EXPECT_FALSE(StartsStreams(choice, 3, 1e6, GliderShares{.gliders = 0.6, .opposing = 0.45}));
}

TEST(StreamChoice, IsNotSwayedByOneLuckySample) {
  StreamChoice choice;
  EXPECT_FALSE(StartsStreams(choice, 0.03, 1e6, 0.45));
  EXPECT_FALSE(StartsStreams(choice, 0.03, 1e6, 0.63));
  EXPECT_TRUE(StartsStreams(choice, 0.03, 1e6, 0.63));
}

// As when the longest step is given up, and steps double from a short one.
TEST(StreamChoice, DoesNotJudgeALargeStepByTheSmallOnesAfterIt) {
  StreamChoice choice;
  choice.Record(Seconds(1), 0, 6'000'000);
  const auto ask = [&](uint64_t nodes) {
    choice.Record(Seconds(0.001), 64, nodes);
    bool looked = false;
    choice.ShouldStartStreams(
        1e9, [] { return 30'000.0; },
        [&] {
          looked = true;
          return GliderShares();
        });
    return looked;
  };
  for (int step = 0; step < 10; ++step) EXPECT_FALSE(ask(15'000));
  EXPECT_TRUE(ask(500'000));
}

// As when the viewer runs at some tens of thousands of generations a second.
TEST(StreamChoice, TakesShortStepsOnlyForAClearGain) {
  StreamChoice choice;
  EXPECT_FALSE(StartsStreams(choice, 3, 512, 0.45));
  EXPECT_FALSE(StartsStreams(choice, 3, 256, 0.9, /*nodes_a_second=*/1000))
      << "a pass over the streams would cost more than Hashlife's step";
  EXPECT_TRUE(StartsStreams(choice, 3, 256, 0.9));
  for (uint64_t spell = 1; spell < 4; ++spell) {
    choice.Record(Seconds(10), 256 * 600, 1'000'000);
    EXPECT_FALSE(choice.ShouldEndStreams(
        {.steps = 601 * spell, .nodes = 1'000'000 * spell, .long_passes = 50'000 * spell}));
  }
}

TEST(StreamChoice, GivesHashlifeTheSameWorkOnAnyMachine) {
  StreamChoice busy;
  EXPECT_FALSE(StartsStreams(busy, 1, 1e6, 0.45, /*nodes_a_second=*/1e6));
  EXPECT_TRUE(StartsStreams(busy, 3, 1e6, 0.45, /*nodes_a_second=*/1e6));
  StreamChoice fast;
  EXPECT_TRUE(StartsStreams(fast, 0.1, 1e6, 0.45, /*nodes_a_second=*/4e7));
}

TEST(StreamChoice, LeavesARunThatIsNearlyOverToHashlife) {
  StreamChoice choice;
  EXPECT_FALSE(StartsStreams(choice, 1, 1e6, 0));
  EXPECT_FALSE(StartsStreams(choice, 0.5, 5000, 0.9));
}

TEST(StreamChoice, EndsOnceStreamsSaveNothing) {
  const auto ends = [](double generations, StreamStepper::Tally tally) {
    StreamChoice choice;
    EXPECT_TRUE(StartsStreams(choice, 0.1, 1e6, 0.9));
    choice.Record(Seconds(2), generations, tally.nodes);
    return choice.ShouldEndStreams(tally);
  };
  EXPECT_FALSE(ends(1e6, {.steps = 10, .nodes = 1'000'000, .long_passes = 50'000}));
  EXPECT_TRUE(ends(1e6, {.steps = 10, .nodes = 1'000'000, .passes = 50'000, .long_passes = 50}));
  EXPECT_TRUE(ends(1e6, {.steps = 100'000, .nodes = 1'000'000, .long_passes = 50'000}));
  EXPECT_FALSE(ends(1e6, {.steps = 10, .nodes = 1000})) << "too few nodes to tell";
}

TEST(StreamChoice, WaitsForStreamsToGetAsFarAsAStepThatWasGivenUp) {
  StreamChoice choice;
  choice.Record(Seconds(1), 0, 4'000'000);
  ASSERT_TRUE(choice.ShouldStartStreams(
      1e6, [] { return 30'000.0; }, [] { return Opposing(0.9); }));
  choice.Record(Seconds(1), 10'000, 3'000'000);
  EXPECT_FALSE(choice.ShouldEndStreams({.steps = 2, .nodes = 3'000'000}));
  choice.Record(Seconds(1), 10'000, 3'000'000);
  EXPECT_TRUE(choice.ShouldEndStreams({.steps = 3, .nodes = 6'000'000}));
}

TEST(StreamChoice, RetriesStreamsOnlyOnceTheRunIsSeveralTimesAsOld) {
  StreamChoice choice;
  ASSERT_TRUE(StartsStreams(choice, 1, 1e6, 0.9));
  choice.Record(Seconds(2), 1000, 8'000'000);
  ASSERT_TRUE(choice.ShouldEndStreams({.steps = 1, .nodes = 8'000'000}));
  choice.StreamsEnded();
  EXPECT_FALSE(StartsStreams(choice, 5, 1e6, 0.9));
  EXPECT_TRUE(StartsStreams(choice, 2, 1e6, 0.9));
}

TEST(BandShares, SettleWhereAFastAndASlowCoreTakeTheSameTime) {
  BandShares shares;
  const auto settle = [&](double slowness_of_second) {
    for (int plan = 0; plan < 40; ++plan) {
      shares.Resize(2);
      shares.Rebalance(std::array{Seconds(shares[0]), Seconds(shares[1] * slowness_of_second)});
    }
  };
  settle(3);
  EXPECT_NEAR(shares[0], 0.75, 0.001);
  EXPECT_NEAR(shares[1], 0.25, 0.001);
  settle(1e6);
  EXPECT_GT(shares[1], 0.1) << "a band with no tiles could never show that it is fast again";
  settle(1);
  EXPECT_NEAR(shares[1], 0.5, 0.001);
}

TEST(SharingGauge, RestsAfterThreadsHaveCostMoreThanTheySaved) {
  SharingGauge gauge;
  gauge.RecordShared(Seconds(0.001), Seconds(0.002));
  gauge.RecordShared(Seconds(0.003), Seconds(0.002));
  EXPECT_TRUE(gauge.ShouldShare());
  gauge.RecordShared(Seconds(0.012), Seconds(0.002));
  gauge.RecordAlone(Seconds(0.05), Seconds(0.05));
  EXPECT_FALSE(gauge.ShouldShare());
  gauge.RecordAlone(Seconds(0.1), Seconds(0.1));
  EXPECT_TRUE(gauge.ShouldShare());
}

}  // namespace
}  // namespace lifescope::testing
