#include "base/hash_map.h"
#include "base/mapping.h"
#include "base/platform.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(Mapping, CommitsNothingPastItsEnd) {
  const size_t bytes = 3 * platform::PageSize();
  Mapping mapping = Must(Mapping::Reserve(bytes));
  EXPECT_FALSE(mapping.CommitUpTo(bytes + 1));
  EXPECT_TRUE(mapping.CommitUpTo(bytes));
  EXPECT_FALSE(mapping.CommitUpTo(bytes + 1));
}

TEST(HashMap, AgreesWithAMapAsItGrowsAndErases) {
  Random random(1);
  HashMap<int, int> table;
  std::map<int, int> plain;
  for (int i = 0; i < SeedCount(20'000); ++i) {
    const int key = random.Between(0, 10 + i / 8);
    if (random.Between(0, 2) == 0) {
      table.Erase(key);
      plain.erase(key);
    } else {
      ASSERT_EQ(table.Insert(key, i).first, plain.emplace(key, i).first->second) << i;
    }
  }
  EXPECT_EQ((std::map<int, int>(table.begin(), table.end())), plain);
}

}  // namespace
}  // namespace lifescope::testing
