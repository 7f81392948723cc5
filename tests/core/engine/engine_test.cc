#include "engine/engine.h"

#include <thread>

#include "engine/choice/adaptive_stepper.h"
#include "engine/hashlife/leap.h"
#include "support/helpers.h"
#include "support/random_rules.h"
#include "support/steppers.h"

namespace lifescope::testing {
namespace {

TEST(Model, KnowsTheBlinker) {
  Model model{FromPicture("OOO")};
  model.Step();
  EXPECT_EQ(Picture(model.cells), "O/O/O");
}

TEST(Kernels, EachAgreesWithTheModelInEveryRuleFamily) {
  for (int seed = 0; seed < SeedCount(4 * Random::kRuleFamilies); ++seed) {
    Random random(seed);
    const Model start{Shifted(random.Soup(70, 70), -37, -33),
                      random.RuleOfFamily(seed % Random::kRuleFamilies), random.Between(0, 1)};
    Model end = start;
    end.Step(seed < Random::kRuleFamilies ? 31 : random.Between(1, 20));
    for (const Kernel& kernel : AvailableKernels()) {
      for (const StepperKind stepper :
           {StepperKind::kHashlife, StepperKind::kTiles, StepperKind::kStreams}) {
        Universe universe = NewUniverseWithoutBoard(16);
        Must(universe.UseKernel(kernel.name));
        const Snapshot result = RunWith(universe, ToSnapshot(universe, start), stepper,
                                        end.generation - start.generation);
        ASSERT_TRUE(result.HasSameCells(ToSnapshot(universe, end)))
            << "seed " << seed << ", " << kernel.name << ", " << start.rule.ToString();
      }
    }
  }
}

class Threaded : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, Threaded, ::testing::Values(1, 2, 8));

TEST_P(Threaded, RandomHistoriesAgreeWithTheModel) {
  for (int seed = 0; seed < CostlySeedCount(12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed * 10 + GetParam());
    Universe universe = NewUniverseWithoutBoard(16, GetParam());
    Engine& engine = Engine::Of(universe);
    engine.pool().ShareEagerly();
    engine.store()->CollectEvery(std::array{0, 1, 23}[seed % 3]);
    Model model;
    Snapshot snapshot;
    for (int edits = 0; edits < 3; ++edits) {
      model.rule = seed % 2 == 0 ? ModelRule() : random.AnyModelRule();
      Cells added = random.Scatter();
      snapshot = Must(universe.Union(snapshot, ToSnapshot(universe, added)))
                     .WithRule(model.rule.product());
      model.cells.merge(added);
      AdaptiveStepper adaptive(engine, snapshot);
      for (int steps = 0; steps < 3; ++steps) {
        const int generations = random.Between(0, model.rule == ModelRule() ? 130 : 6);
        StepWithSurprises(adaptive, random, generations);
        model.Step(generations);
        ASSERT_EQ(adaptive.Population(), model.cells.size());
        ASSERT_EQ(adaptive.Bounds(), ToSnapshot(universe, model).Bounds());
      }
      snapshot = Must(adaptive.Capture({}));
      ASSERT_EQ(ToCells(snapshot), model.cells);
      ASSERT_EQ(snapshot.generation(), model.generation);
    }
  }
}

TEST_P(Threaded, SteppersAgreeOnALargeSoupUnderPressure) {
  Universe roomy = NewUniverseWithoutBoard();
  const Snapshot soup = ToSnapshot(roomy, Random(GetParam()).Soup(800, 800));
  Universe tight = NewUniverseWithoutBoard(GetParam() == 8 ? 8 : 4, GetParam());
  EXPECT_TRUE(RunWith(tight, soup, StepperKind::kHashlife, 2500)
                  .HasSameCells(RunWith(roomy, soup, StepperKind::kTiles, 2500)));
  EXPECT_GT(Engine::Of(tight).store()->collections(), 0U);
}

TEST_P(Threaded, SnapshotsCanBeReadAndStepsStoppedFromAnotherThread) {
  Universe universe = NewUniverseWithoutBoard(3, GetParam());
  const Cells cells = Random(3).Soup(100, 100);
  const Snapshot start = ToSnapshot(universe, cells).WithRule(Must(Rule::Parse("B34/S34")));
  absl::Status outcome;
  std::jthread worker([&](const std::stop_token& stop) {
    outcome = Leap(Engine::Of(universe), start, BigInt(1) << 40, stop).status();
  });
  while (Engine::Of(universe).store()->collections() < 2) ASSERT_EQ(ToCells(start), cells);
  worker.request_stop();
  worker.join();
  EXPECT_TRUE(absl::IsCancelled(outcome)) << outcome;
  Model model{cells, start.rule()};
  model.Step(20);
  EXPECT_EQ(ToCells(Must(universe.Advance(start, 20))), model.cells);
}

TEST(Engine, FliesSirRobinAGoogolOfGenerations) {
  Universe universe = NewUniverseWithoutBoard();
  const Snapshot robin = LibraryPattern(universe, "sir-robin");
  const Snapshot far = Must(universe.Advance(robin, TenTo(100)));
  EXPECT_EQ(far.Population(), 290);
  Model model{ToCells(robin)};
  model.Step(4);
  const BigInt periods = TenTo(100) / 6;
  EXPECT_EQ(ToCells(Must(universe.Shift(far, {periods, periods * 2}))), model.cells);
}

TEST(Engine, TilesWorkFarFromTheOrigin) {
  Universe universe = NewUniverseWithoutBoard();
  Model model{Random(5).Soup(40, 40)};
  const Point far{-TenTo(40) + 11, (BigInt(1) << 60) - 20};
  const Snapshot start = Must(universe.Shift(ToSnapshot(universe, model), far));
  model.Step(200);
  EXPECT_EQ(ToCells(Must(universe.Shift(RunWith(universe, start, StepperKind::kTiles, 200), -far))),
            model.cells);
}

TEST(Engine, SleepingTilesJumpAnyDistance) {
  Universe universe = NewUniverseWithoutBoard();
  const Snapshot blinker = Parsed(universe, "3o!");
  EXPECT_EQ(Picture(ToCells(RunWith(universe, blinker, StepperKind::kTiles, TenTo(50) + 1))),
            "O/O/O");
}

TEST(Engine, FailsCleanlyWhenTheWorkCannotFit) {
  Universe universe = NewUniverseWithoutBoard(1);
  Model model{Random(2).Soup(30, 30), Must(Rule::Parse("B2/S"))};
  const Snapshot start = ToSnapshot(universe, model);
  EXPECT_TRUE(absl::IsResourceExhausted(universe.Advance(start, 100000).status()));
  EXPECT_LE(universe.memory_used(), universe.memory_budget());
  model.Step(10);
  EXPECT_EQ(ToCells(Must(universe.Advance(start, 10))), model.cells);
}

TEST(Engine, OutlastsItsTableOfRules) {
  Universe universe = NewUniverseWithoutBoard();
  const Cells cells = Random(4).Soup(8, 8);
  for (int bits = 0; bits < 300; ++bits) {
    std::string rule = "B3/S";
    for (int count = 0; count <= 8; ++count)
      rule += (bits >> count & 1) != 0 ? std::to_string(count) : "";
    Model model{cells, Must(Rule::Parse(rule))};
    const Snapshot start = ToSnapshot(universe, model);
    model.Step(2);
    ASSERT_EQ(ToCells(Must(universe.Advance(start, 2))), model.cells) << rule;
  }
}

}  // namespace
}  // namespace lifescope::testing
