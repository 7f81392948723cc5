// Patterns that each release saved. A recovery copy is such a macrocell file.

#include <gtest/gtest.h>

#include "lifescope/formats.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Snapshot StoredPattern(Universe& universe, const std::string& name) {
  return Must(ReadPatternFile(universe, SourcePath("tests/data/stored/v2/states/" + name)))
      .snapshot;
}

std::string StatesInRow(const Snapshot& pattern, const Point& first, int length) {
  std::string states;
  for (int x = 0; x < length; ++x) states += std::to_string(pattern.StateAt(first + Point{x, 0}));
  return states;
}

TEST(StoredPatterns, OfReleaseOneKeepAllThatTheirFormatsHold) {
  Universe universe = NewUniverse();
  const auto read = [&](const std::string& name) {
    return Must(ReadPatternFile(universe, SourcePath("tests/data/stored/v1/patterns/" + name)));
  };
  const Snapshot shape = Parsed(universe, "2b3o$bo2bo$o3bo$o2bo$3o!");
  for (const char* extension : {"cells", "lif", "mc", "mc.gz", "rle", "rle.gz"}) {
    SCOPED_TRACE(extension);
    const LoadedPattern stored = read(std::string("replicator.") + extension);
    const FormatTraits& format = TraitsOf(stored.format);
    const Point corner = format.holds_position ? Point{-BigInt::Power(10, 20), 7} : Point();
    EXPECT_TRUE(stored.snapshot.HasSameCells(Must(universe.Shift(shape, corner))));
    EXPECT_EQ(stored.snapshot.rule().ToString(), format.holds_rule ? "B36/S23" : "B3/S23");
    EXPECT_EQ(stored.snapshot.generation().ToString(),
              format.holds_generation ? "12345678901234567890123" : "0");
    EXPECT_EQ(stored.info, (PatternInfo{"Café replicator",
                                        "Nathan Thompson",
                                        {"A first comment.", "", "  An indented one."}}));
  }
  for (const auto& [name, at_first, later] :
       {std::array{"gun.mc", "166666666666713", "166666666666734"}, std::array{"map.mc", "5", "0"},
        std::array{"strobing.rle", "12", "4"}}) {
    const Snapshot stored = read(name).snapshot;
    EXPECT_EQ(stored.Population().ToString(), at_first) << name;
    EXPECT_EQ(Must(universe.Advance(stored, 99)).Population().ToString(), later) << name;
  }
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
