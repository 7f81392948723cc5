#include "lifescope/cell_array.h"

#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

class CellArray : public ::testing::TestWithParam<int> {};

TEST_P(CellArray, HoldsTheStatesOfAnyRectangle) {
  Random random(GetParam());
  Universe universe = NewUniverse();
  const int states = OneOf(random, std::array{2, 3, 17, 256});
  const States cells = RandomStates(random, 100, 100, states);
  const Point far{GetParam() % 2 * TenTo(40), GetParam() % 3 * -TenTo(19)};
  const Snapshot pattern = Must(universe.Shift(ToSnapshot(universe, cells), far));
  const int width = random.Between(0, 130);
  const int height = random.Between(0, 130);
  const Rect area{far.x + random.Between(-70, 40), far.y + random.Between(-70, 40), width, height};

  std::vector<uint8_t> array(static_cast<size_t>(width) * height, 99);
  Must(CopyToArray(universe, pattern, area, array));
  for (int i = 0; i < width * height; ++i) {
    ASSERT_EQ(array[i], pattern.StateAt({area.x + i % width, area.y + i / width})) << i;
  }
  Universe other = NewUniverse();
  const Snapshot back = Must(PatternFromArray(other, array, area));
  const Snapshot inside = Must(universe.Crop(pattern, area));
  EXPECT_TRUE(back.HasSameCells(inside));
  EXPECT_EQ(back.HashOfCells(), inside.HashOfCells());
  EXPECT_NE(pattern.HashOfCells(), Must(universe.Shift(pattern, {0, 1})).HashOfCells());
}

INSTANTIATE_TEST_SUITE_P(Seeds, CellArray, ::testing::Range(0, SeedCount(12)));

TEST(CellArrays, RefuseAWrongSizeAndHeedAStop) {
  Universe universe = NewUniverse();
  std::vector<uint8_t> array(6, 1);
  for (const Rect& area : {Rect{0, 0, 2, 2}, Rect{0, 0, -2, -3}}) {
    EXPECT_TRUE(absl::IsInvalidArgument(PatternFromArray(universe, array, area).status()));
    EXPECT_TRUE(absl::IsInvalidArgument(CopyToArray(universe, {}, area, array)));
  }
  std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(absl::IsCancelled(
      PatternFromArray(universe, array, {0, 0, 2, 3}, stop.get_token()).status()));
  EXPECT_TRUE(absl::IsCancelled(CopyToArray(universe, {}, {0, 0, 2, 3}, array, stop.get_token())));
}

}  // namespace
}  // namespace lifescope::testing
