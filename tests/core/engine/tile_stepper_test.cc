#include "engine/tiles/tile_stepper.h"

#include <thread>

#include "support/random_rules.h"
#include "support/steppers.h"

namespace lifescope::testing {
namespace {

class ThreadedTiles : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, ThreadedTiles, ::testing::Values(1, 2, 8));

TEST_P(ThreadedTiles, AgreeWithHashlifeAcrossTilesAndBands) {
  // In Seeds, changes spread at the speed of light. The third rule strobes.
  const std::array rules = {"B3/S23", "B2/S", "B017/S1", "B3/S2-i34q"};
  for (int seed = 0; seed < SeedCount(4); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed * 10 + GetParam());
    Universe universe = NewUniverse(64, GetParam());
    Engine::Of(universe).pool().ShareEagerly();
    Cells cells;
    for (int patch = 0; patch < 12; ++patch) {
      const int x = random.Between(-150, 150);
      cells.merge(Shifted(random.Soup(12, 12), x, random.Between(-500, 500)));
    }
    const Snapshot start = ToSnapshot(universe, cells).WithRule(Must(Rule::Parse(rules[seed % 4])));
    const int generations = random.Between(125, 190);
    Universe plain = NewUniverse();
    ASSERT_TRUE(RunWith(universe, start, StepperKind::kTiles, generations)
                    .HasSameCells(RunWith(plain, start, StepperKind::kHashlife, generations)));
  }
}

TEST_P(ThreadedTiles, ReportPopulationAndBoundsAtAnyPointOfARound) {
  for (int seed = 0; seed < SeedCount(2); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed * 10 + GetParam());
    Universe universe = NewUniverse(64, GetParam());
    Engine::Of(universe).pool().ShareEagerly();
    Cells cells;
    for (int patch = 0; patch < 8; ++patch)
      cells.merge(Shifted(random.Soup(12, 12), random.Between(-70, 70), int64_t{patch} * 100));
    Model model{cells};
    const auto stepper =
        Must(TileStepper::Create(Engine::Of(universe), ToSnapshot(universe, model), {}));
    while (stepper->generation() < 130) {
      const BigInt before = stepper->generation();
      Must(stepper->Step(random.Between(1, 6), Seconds(1), {}));
      model.Step(Narrow(stepper->generation() - before));
      if (random.Between(0, 3) == 0) continue;
      ASSERT_EQ(stepper->Population(), std::ssize(model.cells));
      ASSERT_EQ(stepper->Bounds(), ToSnapshot(universe, model).Bounds());
    }
  }
}

// In this rule a cell spreads at the speed of light in all eight directions.
TEST(Tiles, WakeEveryStripThatARoundCanReach) {
  Universe universe = NewUniverse();
  const Rule rule = Must(Rule::Parse("B12345678/S"));
  constexpr int kGenerations = 3 * kRound;
  Model spread{FromPicture("O"), rule};
  spread.Step(kGenerations);
  Cells start;
  Cells expected;
  // These spacings put a cell at each place in a strip, too far from the others to wake their
  // strips.
  for (int64_t y = 0; y < kStripHeight; ++y) {
    for (int64_t x = 0; x < kStripWidth; ++x) {
      start.merge(Shifted(FromPicture("O"), x * (3 * kStripWidth + 1), y * (3 * kStripHeight + 1)));
      expected.merge(Shifted(spread.cells, x * (3 * kStripWidth + 1), y * (3 * kStripHeight + 1)));
    }
  }
  EXPECT_TRUE(RunWith(universe, ToSnapshot(universe, start).WithRule(rule), StepperKind::kTiles,
                      kGenerations)
                  .HasSameCells(ToSnapshot(universe, expected)));
}

TEST_P(ThreadedTiles, DoNotHoldUpAnotherThreadsCollections) {
  Universe universe = NewUniverse(16, GetParam());
  Engine& engine = Engine::Of(universe);
  engine.pool().ShareEagerly();
  const Snapshot soup = LargeSoup(universe, 128);
  const Snapshot expected = RunWith(universe, soup, StepperKind::kHashlife, 300);
  const std::jthread collector([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      Must(engine.store()->ReleaseMemory({}));
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
  EXPECT_TRUE(RunWith(universe, soup, StepperKind::kTiles, 300).HasSameCells(expected));
}

TEST(Tiles, LookOnlyAtWhatIsNearAChange) {
  Universe universe = NewUniverse();
  Cells field = Shifted(FromPicture(".O/..O/OOO"), 20, 20);
  for (int i = 0; i < 400; ++i) {
    field.merge(Shifted(FromPicture(i % 2 == 0 ? "OO/OO" : "OOO"), i % 20 * 300 + 100,
                        int64_t{i} / 20 * 300));
  }
  const auto stepper =
      Must(TileStepper::Create(Engine::Of(universe), ToSnapshot(universe, field), {}));
  while (stepper->generation() < 200)
    Must(stepper->Step(200 - stepper->generation(), Seconds(1), {}));
  EXPECT_THAT(stepper->awake_tiles(), ::testing::AllOf(::testing::Gt(0U), ::testing::Le(12U)));
  Model model{field};
  model.Step(200);
  EXPECT_EQ(ToCells(Must(stepper->Capture({}))), model.cells);
}

}  // namespace
}  // namespace lifescope::testing
