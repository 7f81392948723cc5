#include "base/platform.h"
#include "support/helpers.h"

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
