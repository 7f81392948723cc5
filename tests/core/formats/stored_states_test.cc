// Saved patterns of many states. A recovery copy is such a macrocell file.

#include <gtest/gtest.h>

#include "lifescope/pattern_file.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Snapshot StoredPattern(Universe& universe, const std::string& name) {
  return Must(ReadPatternFile(universe, SourcePath("tests/data/stored/v1/states/" + name)))
      .snapshot;
}

std::string StatesInRow(const Snapshot& pattern, const Point& first, int length) {
  std::string states;
  for (int x = 0; x < length; ++x) states += std::to_string(pattern.StateAt(first + Point{x, 0}));
  return states;
}

TEST(StoredStates, KeepTheirMarksAndGrid) {
  Universe universe = NewUniverse();
  for (const char* name : {"marks.rle", "marks.mc"}) {
    const Snapshot pattern = StoredPattern(universe, name);
    EXPECT_EQ(pattern.rule().ToString(), "LifeHistory:K30*,20") << name;
    EXPECT_EQ(pattern.Population(), 8) << name;
    EXPECT_EQ(StatesInRow(pattern, {-2, -1}, 5), "01006") << name;
    EXPECT_EQ(StatesInRow(pattern, {-2, 0}, 5), "00340") << name;
    EXPECT_EQ(StatesInRow(pattern, {-2, 1}, 5), "11102") << name;
  }
}

TEST(StoredStates, KeepTheirOwnRuleFile) {
  Universe universe = NewUniverse();
  for (const char* name : {"fuse.rle", "fuse.mc"}) {
    const Snapshot pattern = StoredPattern(universe, name);
    EXPECT_EQ(pattern.generation(), 1) << name;
    EXPECT_EQ(pattern.rule().StateName(2), "Fire") << name;
    EXPECT_EQ(pattern.rule().StateColour(2), 0xFFFF5000) << name;
    EXPECT_EQ(StatesInRow(pattern, {}, 5), "32111") << name;
    EXPECT_EQ(StatesInRow(Must(universe.Advance(pattern, 2)), {}, 5), "33321") << name;
  }
}

}  // namespace
}  // namespace lifescope::testing
