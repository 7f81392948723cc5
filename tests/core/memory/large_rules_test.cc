#include "absl/strings/str_cat.h"
#include "support/helpers.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

// A pattern with a table of 55,000 lines, whose tree would be too large. With `scattered_set`, it
// compiles to 15 MiB.
std::string PatternWithLongTable(int seed, bool scattered_set) {
  std::string text = absl::StrCat("x = 1, y = 1, rule = Long", seed, "\nA!\n@RULE Long", seed,
                                  "\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n");
  if (scattered_set) text += "var a={1,18,35}\na,1,1,1,1,1,1,1,1,2\n";
  Random random(seed);
  for (int entry = 1; entry <= 550'000; ++entry) {
    absl::StrAppend(&text, random.Between(1, 255), entry % 10 == 0 ? "\n" : ",");
  }
  return text;
}

// No test here starts a thread.
class LargeRules : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!kResidentMemoryIsOurs) GTEST_SKIP() << "a sanitizer has memory of its own";
  }
  absl::Status LoadAndRun(int seed, bool scattered_set) {
    const absl::StatusOr<LoadedPattern> loaded =
        ParsePattern(universe, PatternWithLongTable(seed, scattered_set));
    if (loaded.ok()) kept.push_back(Must(universe.Advance(loaded->snapshot, 2)));
    return loaded.status();
  }

  Universe universe = NewUniverse(8);
  std::vector<Snapshot> kept;
};

TEST_F(LargeRules, SixLongTablesFitASmallBudget) {
  const PeakMemory peak;
  for (int seed = 0; seed < 6; ++seed) Must(LoadAndRun(seed, false));
  EXPECT_LE(peak.RiseInMebibytes(), 8 + 56U);
}

TEST_F(LargeRules, AreRefusedPastTheBudgetUntilOthersHaveGone) {
  const PeakMemory peak;
  Must(LoadAndRun(0, true));
  EXPECT_TRUE(absl::IsResourceExhausted(LoadAndRun(1, true)));
  kept.clear();
  Must(LoadAndRun(2, true));
  EXPECT_LE(peak.RiseInMebibytes(), 8 + 56U);
}

}  // namespace
}  // namespace lifescope::testing
