#include "engine/hashlife/recall.h"

#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// A bit for each of the four groups of a node that covers the ninth at `place`.
uint64_t GroupsCovering(uint32_t place) {
  const uint32_t ninth = place % 9;
  uint64_t groups = 0;
  for (const uint32_t first : {0, 1, 3, 4}) {
    for (const uint32_t offset : {0, 1, 3, 4}) {
      if (first + offset == ninth) groups |= uint64_t{1} << (place - ninth + first);
    }
  }
  return groups;
}

// A wrong group changes no cell, so no other test would notice it.
TEST(LookAhead, PicksTheGroupsThatHoldAMissingNinth) {
  constexpr uint32_t kPlaces = 9 * LookAhead::kMostNodes;
  const std::shared_ptr<NodeStore> store = Must(NodeStore::Create(size_t{1} << 20));
  std::array<NodeId, kPlaces> ids{};
  for (uint32_t one = 0; one < kPlaces; ++one) {
    for (uint32_t other = one; other < kPlaces; ++other) {
      std::array<uint32_t, 2> missing = {one, other};
      ASSERT_EQ(LookAhead(*store, {ids, missing}).likely_groups(),
                GroupsCovering(one) | GroupsCovering(other))
          << one << " and " << other;
    }
  }
  EXPECT_EQ(LookAhead(*store, {ids, {}}).likely_groups(), 0);
}

}  // namespace
}  // namespace lifescope::testing
