#include "engine/hashlife/leap.h"
#include "engine/streams/lanes.h"
#include "engine/streams/stream_stepper.h"
#include "support/random_rules.h"
#include "support/steppers.h"

namespace lifescope::testing {
namespace {

// Gliders in random phases that head south-east, on one lane, towards the origin.
Cells Stream(Random& random, int gliders) {
  Cells cells;
  for (int i = 0, distance = 8; i < gliders; ++i, distance += random.Between(9, 30)) {
    Model glider{FromPicture(".O/..O/OOO")};
    glider.Step(random.Between(0, 3));
    cells.merge(Shifted(glider.cells, -distance, -distance));
  }
  return cells;
}

Cells Flipped(const Cells& cells, int x_sign, int y_sign) {
  Cells flipped;
  for (const Cell cell : cells) flipped.insert({cell.x * x_sign, cell.y * y_sign});
  return flipped;
}

// Two streams that meet head on, `lanes` apart, on either diagonal and anywhere in the tree.
Cells OpposingStreams(Random& random, int gliders, int lanes) {
  Cells cells = Stream(random, gliders);
  cells.merge(Shifted(Flipped(Stream(random, gliders), -1, -1), lanes, 0));
  const int x = random.Between(-200, 200);
  return Shifted(Flipped(cells, random.Between(0, 1) * 2 - 1, 1), x, random.Between(-200, 200));
}

// Many such pairs side by side, all clear of each other and already passing.
Cells Highway(Random& random, int pairs, int gliders) {
  Cells cells;
  for (int pair = 0; pair < pairs; ++pair) {
    const int64_t ahead = int64_t{gliders} * 10;
    cells.merge(Shifted(Stream(random, gliders), ahead + int64_t{pair} * 60, ahead));
    cells.merge(
        Shifted(Flipped(Stream(random, gliders), -1, -1), int64_t{pair} * 60 + 30 - ahead, -ahead));
  }
  return cells;
}

// The same, but nearly regular, so that Hashlife soon knows all the small squares.
Cells OpposingTapes(Random& random, int slots) {
  const Cells glider = FromPicture(".O/..O/OOO");
  Cells cells;
  for (int i = 0; i < slots; ++i) {
    if (random.Between(0, 63) > 0) cells.merge(Shifted(glider, 16 * i, 16 * i));
    if (random.Between(0, 63) > 0)
      cells.merge(Shifted(Flipped(glider, -1, -1), 16 * i + 32, 16 * i));
  }
  return cells;
}

class ThreadedStreams : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, ThreadedStreams, ::testing::Values(1, 2, 8));

TEST_P(ThreadedStreams, AgreeWithTheModelAtEveryLaneDistance) {
  constexpr int kWidest = 14;
  int collisions = 0;
  int passed_apart = 0;
  for (int seed = 0; seed < std::max(2 * kWidest + 1, SeedCount(2 * kWidest + 1)); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed * 10 + GetParam());
    Universe universe = NewUniverse(16, GetParam());
    Engine& engine = Engine::Of(universe);
    engine.pool().ShareEagerly();
    Model model{OpposingStreams(random, 6, seed % (2 * kWidest + 1) - kWidest)};
    const size_t population = model.cells.size();
    const auto stepper = Must(StreamStepper::Create(engine, ToSnapshot(universe, model), {}));
    engine.store()->CollectEvery(seed % 4 == 0 ? 61 : 0);
    const int generations = 256 + seed % 2 * random.Between(0, 63);
    while (stepper->generation() < generations)
      Must(stepper->Step(generations - stepper->generation(), Seconds(1), {}));
    model.Step(generations);
    ASSERT_EQ(stepper->Population(), model.cells.size());
    ASSERT_EQ(stepper->Bounds(), ToSnapshot(universe, model).Bounds());
    ASSERT_EQ(ToCells(Must(stepper->Capture({}))), model.cells);
    collisions += int{model.cells.size() != population};
    passed_apart += int{model.cells.size() == population && stepper->tally().passes > 0};
  }
  EXPECT_GT(collisions, 8);
  EXPECT_GT(passed_apart, 8);
}

// Otherwise the step that resumes the work would seem to show that streams do not pay.
TEST(Streams, TallyThePassesOfAStepThatFails) {
  const auto passes_if_stopped_after = [](int64_t checks) {
    Random random(1);
    Universe universe = NewUniverse(16, 1);
    // The soup keeps the whole from passing at once, at the step's very end.
    Model model{Highway(random, 4, 60)};
    model.cells.merge(random.Soup(30, 30));
    const Snapshot start = ToSnapshot(universe, model);
    const auto stepper = Must(StreamStepper::Create(Engine::Of(universe), start, {}));
    std::atomic<int64_t> checks_left = checks;
    const bool done = stepper->Step(1024, Seconds(1), Interrupt::AfterChecks(checks_left)).ok();
    return done ? std::nullopt : std::optional(stepper->tally().passes);
  };
  uint64_t most = 0;
  for (int64_t checks = 1; const auto passes = passes_if_stopped_after(checks); checks *= 2) {
    most = std::max(most, *passes);
  }
  EXPECT_GT(most, 0U);
}

TEST_P(ThreadedStreams, SurviveSwitchesStopsAndCollections) {
  for (int seed = 0; seed < CostlySeedCount(12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed * 10 + GetParam());
    Universe universe = NewUniverse(16, GetParam());
    Engine& engine = Engine::Of(universe);
    engine.pool().ShareEagerly();
    engine.store()->CollectEvery(std::array{0, 7, 43}[seed % 3]);
    // The glider flies in all of these rules.
    Model model{
        OpposingStreams(random, 8, random.Between(-16, 16)),
        Must(Rule::Parse(std::array{"B3/S23", "B36/S23", "B3/S238"}[random.Between(0, 2)]))};
    model.cells.merge(Shifted(random.Soup(6, 6), random.Between(-100, 100), 0));
    AdaptiveStepper adaptive(engine, ToSnapshot(universe, model));
    for (int steps = 0; steps < 4; ++steps) {
      const int generations = steps % 2 == 0 ? 128 : random.Between(1, 70);
      if (steps == seed % 2 * 2) {
        adaptive.Force(StepperKind::kStreams);
        Must(adaptive.RunTo(adaptive.generation() + generations, {}));
      } else {
        StepWithSurprises(adaptive, random, generations);
      }
      model.Step(generations);
      ASSERT_EQ(adaptive.Population(), model.cells.size());
    }
    ASSERT_EQ(ToCells(Must(adaptive.Capture({}))), model.cells);
  }
}

TEST_P(ThreadedStreams, AgreeWithTilesOnMoreLanesThanCanBeListed) {
  Random random(GetParam());
  Cells cells = Highway(random, LaneSet::kMaxRanges + 4, 20);
  // One glider hits this.
  cells.merge(Shifted(FromPicture("OO/OO"), 500, 500));
  Universe roomy = NewUniverse();
  const Snapshot start = ToSnapshot(roomy, cells);
  Universe universe = NewUniverse(16, GetParam());
  Engine::Of(universe).store()->CollectEvery(1009);
  EXPECT_TRUE(RunWith(universe, start, StepperKind::kStreams, 2048)
                  .HasSameCells(RunWith(roomy, start, StepperKind::kTiles, 2048)));
  EXPECT_GT(Engine::Of(universe).store()->collections(), 0U);
}

TEST(Streams, TallyLongOnesApart) {
  const auto tally_of = [](int gliders, int generations) {
    Random random(1);
    Universe universe = NewUniverse();
    const Snapshot start = ToSnapshot(universe, Highway(random, 1, gliders));
    const auto stepper = Must(StreamStepper::Create(Engine::Of(universe), start, {}));
    Must(stepper->Step(generations, Seconds(1), {}));
    return stepper->tally();
  };
  const StreamStepper::Tally brief = tally_of(6, 64);
  EXPECT_GT(brief.passes, 0U);
  EXPECT_EQ(brief.long_passes, 0U);
  EXPECT_GT(tally_of(400, 4096).long_passes, 0U);
}

TEST(Streams, TakeFarFewerNodesThanHashlife) {
  Random random(1);
  const Cells cells = Highway(random, 1, 400);
  std::array<uint64_t, 2> nodes{};
  std::vector<Snapshot> results;
  for (const StepperKind kind : {StepperKind::kHashlife, StepperKind::kStreams}) {
    Universe universe = NewUniverse();
    results.push_back(RunWith(universe, ToSnapshot(universe, cells), kind, 1 << 14));
    nodes[results.size() - 1] = Engine::Of(universe).pool().work();
  }
  EXPECT_TRUE(results[0].HasSameCells(results[1]));
  EXPECT_LT(nodes[1] * 3, nodes[0]);
}

TEST(Streams, FlyFurtherThanLanesCanBeCounted) {
  Universe universe = NewUniverse();
  Random random(2);
  const Snapshot start = ToSnapshot(universe, OpposingStreams(random, 5, 20));
  EXPECT_TRUE(RunWith(universe, start, StepperKind::kStreams, TenTo(30) + 3)
                  .HasSameCells(RunWith(universe, start, StepperKind::kHashlife, TenTo(30) + 3)));
}

TEST(Streams, AreRecognisedInHashlifesWork) {
  const auto shares_in = [](const Cells& cells, int generations = 4096) {
    Universe universe = NewUniverse();
    Must(Leap(Engine::Of(universe), ToSnapshot(universe, cells), generations, {}));
    return SharesOfLastStep(Engine::Of(universe), Rule());
  };
  Random random(3);
  const GliderShares highway = shares_in(Highway(random, 1, 400));
  EXPECT_GT(highway.opposing, 0.6);
  EXPECT_LT(highway.long_streams, 0.05);
  EXPECT_GT(shares_in(OpposingTapes(random, 1000), 1 << 15).long_streams, 0.05);
  const GliderShares one_way = shares_in(Stream(random, 800));
  EXPECT_GT(one_way.gliders, 0.9);
  EXPECT_EQ(one_way.opposing, 0);
  const GliderShares soup = shares_in(random.Soup(200, 200));
  EXPECT_LT(soup.gliders, 0.5);
  EXPECT_LT(soup.opposing, 0.1);
}

TEST(Streams, FailCleanlyWhenMemoryRunsOut) {
  Universe universe = NewUniverse(1);
  Model model{Random(2).Soup(30, 30), Must(Rule::Parse("B2/S"))};
  const Snapshot start = ToSnapshot(universe, model);
  {
    AdaptiveStepper adaptive(Engine::Of(universe), start);
    adaptive.Force(StepperKind::kStreams);
    EXPECT_TRUE(absl::IsResourceExhausted(adaptive.RunTo(100'000, {})));
  }
  EXPECT_LE(universe.memory_used(), universe.memory_budget());
  model.Step(10);
  EXPECT_EQ(ToCells(RunWith(universe, start, StepperKind::kStreams, 10)), model.cells);
}

TEST(FlightTable, GroundsWhatItHasNoRoomFor) {
  Universe universe = NewUniverse(1);
  NodeStore& store = *Engine::Of(universe).store();
  FlightTable table(store, Must(Mapping::Reserve(FlightTable::BytesToReserve(store))));
  const auto insert = [&](int lane) {
    const std::vector<LaneRange> ranges(LaneSet::kMaxRanges, {lane, lane});
    return table.Insert({.headings = 1, .lanes = {ranges, {}}});
  };
  std::vector<FlightTable::Id> ids;
  while (!table.full()) ids.push_back(insert(static_cast<int>(ids.size())));
  EXPECT_EQ(ids.back(), FlightTable::kGrounded);
  ids.pop_back();
  ASSERT_GT(ids.size(), 1000U);
  for (int lane = 0; lane < std::ssize(ids); ++lane)
    ASSERT_EQ(table.Get(ids[lane]).lanes[0].back().first, lane);
  EXPECT_LE(universe.memory_used(), universe.memory_budget());
}

// Hashlife would take minutes over this on any machine, so the choice does not depend on speed.
TEST(Streams, AreChosenUnasked) {
  Random random(4);
  Universe universe = NewUniverse(256);
  const Cells cells = Highway(random, 2, 8000);
  AdaptiveStepper adaptive(Engine::Of(universe), ToSnapshot(universe, cells));
  const BigInt target = 1 << 19;
  while (adaptive.current_kind() != StepperKind::kStreams && adaptive.generation() < target)
    Must(adaptive.Step(target - adaptive.generation(), Seconds(1), {}));
  EXPECT_EQ(adaptive.current_kind(), StepperKind::kStreams);
  EXPECT_EQ(adaptive.Population(), cells.size());
}

TEST(Lanes, AreClearOnlyIfEveryPairIsFarEnoughApart) {
  for (int seed = 0; seed < SeedCount(500); ++seed) {
    Random random(seed);
    std::array<LaneSet, 2> sets;
    std::array<std::vector<int>, 2> lanes;
    const int count = random.Between(1, 60);
    for (int i = 0; i < 2 * count; ++i) {
      const LaneRange range{0, random.Between(0, 1)};
      const int offset = random.Between(-5, 5) * count * count + random.Between(0, count * count);
      sets[i % 2].Add({&range, 1}, offset);
      lanes[i % 2].insert(lanes[i % 2].end(), {offset, offset + range.last});
    }
    int nearest = INT32_MAX;
    for (const int a : lanes[0]) {
      for (const int b : lanes[1]) nearest = std::min(nearest, std::abs(a - b));
    }
    const bool clear = AreClear(sets[0].lanes(), sets[1].lanes());
    // A set with too many ranges grows, and may then seem to touch the other.
    ASSERT_TRUE(count > int{LaneSet::kMaxRanges} ? !clear || nearest > kLaneReach
                                                 : clear == (nearest > kLaneReach))
        << seed;
  }
}

}  // namespace
}  // namespace lifescope::testing
