#include "base/platform.h"
#include "support/helpers.h"
#include "support/steppers.h"

namespace lifescope::testing {
namespace {

TEST(ThreadedOptions, ChangeInPlaceOrNotAtAll) {
  if (platform::ProcessLimits().free_address_bytes) {
    GTEST_SKIP() << "under a limit on addresses, no room is kept for a budget to rise";
  }
  constexpr size_t kMebibyte = size_t{1} << 20;
  Universe roomy = NewUniverse();
  const Snapshot soup = LargeSoup(roomy, 4096);
  Universe universe = NewUniverse(1);
  EXPECT_TRUE(absl::IsResourceExhausted(universe.Shift(soup, {1, 1}).status()));

  Must(universe.SetOptions({32 * kMebibyte, 3}));
  EXPECT_EQ(universe.memory_budget(), 32 * kMebibyte);
  std::optional<Snapshot> kept = Must(universe.Advance(soup, 3));
  EXPECT_TRUE(kept->HasSameCells(Must(roomy.Advance(soup, 3))));

  EXPECT_TRUE(absl::IsResourceExhausted(universe.SetOptions({kMebibyte, 1})));
  EXPECT_EQ(universe.memory_budget(), 32 * kMebibyte);
  kept.reset();
  Must(universe.SetOptions({kMebibyte, 1}));
  EXPECT_LE(universe.memory_used(), kMebibyte);
  EXPECT_EQ(Must(universe.Advance(Parsed(universe, "4o!"), 9)).Population(), 6);
  EXPECT_FALSE(Must(universe.CreateSibling()).SetOptions({}).ok());
}

TEST(Options, GiveNoMoreThreadsThanCores) {
  const auto cores = static_cast<size_t>(Universe::DefaultOptions().threads);
  Universe universe = Must(Universe::Create({size_t{1} << 30, 1000}));
  EXPECT_EQ(Engine::Of(universe).pool().thread_count(), cores);
  Must(universe.SetOptions({size_t{1} << 20, 1000}));
  EXPECT_EQ(Engine::Of(universe).pool().thread_count(), 1U);
}

class OptionsInMidRun : public ::testing::Test {
 protected:
  void SetUp() override {
    if (platform::ProcessLimits().free_address_bytes) {
      GTEST_SKIP() << "under a limit on addresses, no room is kept for a budget to rise";
    }
  }

  Universe roomy = NewUniverse();
};

TEST_F(OptionsInMidRun, TilesGrowIntoALargerBudget) {
  for (const auto& [rule, generations] : {std::pair("B2/S", 900), {"/2/3", 600}}) {
    const Snapshot soup =
        ToSnapshot(roomy, Random(1).Soup(40, 40)).WithRule(Must(Rule::Parse(rule)));
    Universe universe = NewUniverse(1);
    AdaptiveStepper stepper(Engine::Of(universe), soup);
    stepper.Force(StepperKind::kTiles);
    Must(stepper.RunTo(10, {}));
    Must(universe.SetOptions({size_t{512} << 20, 1}));
    Must(stepper.RunTo(generations, {}));
    EXPECT_EQ(stepper.current_kind(), StepperKind::kTiles);
    EXPECT_GT(universe.memory_used(), size_t{1} << 20);
    EXPECT_TRUE(Must(stepper.Capture({}))
                    .HasSameCells(RunWith(roomy, soup, StepperKind::kTiles, generations)));
  }
}

TEST_F(OptionsInMidRun, AnyBudgetAndThreadsGiveTheSameCells) {
  constexpr std::array kRules = {"B3/S23", "B2/S", "/2/3", "BriansBrain", "B2/S:T150,90"};
  for (int seed = 0; seed < SeedCount(15); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Snapshot soup = ToSnapshot(roomy, random.Soup(40, 40))
                              .WithRule(Must(Rule::Parse(kRules[seed % kRules.size()])));
    Universe universe = NewUniverse(4, 2);
    Engine::Of(universe).pool().ShareEagerly();
    AdaptiveStepper stepper(Engine::Of(universe), soup);
    stepper.Force(static_cast<StepperKind>(seed % 3));
    for (int leg = 0; leg < 6; ++leg) {
      Must(stepper.RunTo(stepper.generation() + random.Between(1, 30), {}));
      // It may be refused, if what is in use does not fit.
      universe.SetOptions({size_t{2} << random.Between(20, 25), random.Between(1, 4)})
          .IgnoreError();
      ASSERT_LE(universe.memory_used(), universe.memory_budget());
    }
    EXPECT_TRUE(
        Must(stepper.Capture({})).HasSameCells(Must(roomy.Advance(soup, stepper.generation()))));
  }
}

TEST(Crop, TakesOnlyWhatItNeedsFromAnotherUniverse) {
  Universe roomy = NewUniverse();
  const Snapshot soup = LargeSoup(roomy, 4096);
  const Rect bounds = Must(soup.Bounds());
  Universe small = NewUniverse(1);
  for (int seed = 0; seed < SeedCount(100); ++seed) {
    Random random(seed);
    const Rect box{bounds.x + random.Between(-300, 4200), bounds.y + random.Between(-300, 4200),
                   random.Between(0, 300), random.Between(0, 300)};
    ASSERT_TRUE(Must(small.Crop(soup, box)).HasSameCells(Must(roomy.Crop(soup, box)))) << seed;
  }
  const Snapshot few = Parsed(roomy, "3o!");
  EXPECT_TRUE(Must(small.Crop(few, {-TenTo(30), -9, TenTo(31), 20})).HasSameCells(few));
}

}  // namespace
}  // namespace lifescope::testing
