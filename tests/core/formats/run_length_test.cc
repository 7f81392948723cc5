// The RLE reader takes short runs of b and o a word at a time. These hold it to a plain decoder.

#include "absl/strings/str_cat.h"
#include "support/helpers.h"
#include "support/state_model.h"

namespace lifescope::testing {
namespace {

struct Spelling {
  std::string_view symbol;
  int state;
};
// The first two are those that the fast path knows.
constexpr std::array<Spelling, 10> kSpellings = {{{"b", 0},
                                                  {"o", 1},
                                                  {".", 0},
                                                  {"A", 1},
                                                  {"z", 1},
                                                  {"B", 2},
                                                  {"O", 15},
                                                  {"X", 24},
                                                  {"pA", 25},
                                                  {"yO", 255}}};

std::string AnySpellingOf(int count, Random& random) {
  std::string text;
  if (count > 1 || random.Between(0, 9) == 0) {
    absl::StrAppend(&text, random.Between(0, 19) == 0 ? "0" : "", count);
  }
  if (random.Between(0, 19) == 0) text += random.Between(0, 1) == 0 ? " " : "\n";
  return text;
}

TEST(RunLength, AnyMixOfSymbolsReadsAsOneItemAtATimeWould) {
  Universe universe = NewUniverse();
  for (int seed = 0; seed < SeedCount(200); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int rare_percent = random.Between(0, 60);
    std::string text = "x = 0, y = 0, rule = /2/256\n";
    States expected;
    Cell pen{0, 0};
    for (int item = 0; item < 300; ++item) {
      const int count = random.Between(1, 1 << random.Between(0, 7));
      text += AnySpellingOf(count, random);
      if (random.Between(0, 19) == 0) {
        text += '$';
        pen = {0, pen.y + count};
        continue;
      }
      const bool rare = random.Between(0, 99) < rare_percent;
      const Spelling& spelling = kSpellings[random.Between(0, rare ? kSpellings.size() - 1 : 1)];
      text += spelling.symbol;
      for (int i = 0; i < count; ++i, ++pen.x) {
        if (spelling.state != 0) expected[pen] = spelling.state;
      }
    }
    ASSERT_EQ(Differences(ToStates(Parsed(universe, text + "!")), expected), "") << text;
  }
}

TEST(RunLength, NoOtherByteIsTakenForADigit) {
  Universe universe = NewUniverse();
  const auto outcome = [&](const std::string& body) {
    const auto loaded = ParsePattern(universe, "x = 0, y = 0, rule = /2/256\n" + body);
    return loaded.ok() ? std::optional(ToStates(loaded->snapshot)) : std::nullopt;
  };
  for (int byte = ' '; byte < 256; ++byte) {
    const std::string symbol(1, static_cast<char>(byte));
    // A count that starts with a zero is left to the plain path.
    EXPECT_TRUE(outcome("3" + symbol + "bo!") == outcome("03" + symbol + "bo!")) << byte;
  }
  EXPECT_EQ(Picture(ToCells(Parsed(universe, "x = 5, y = 1\n3xbo!"))), "OOO.O");
  EXPECT_EQ(Parsed(universe, "x = 3, y = 1, rule = 345/2/4\n2Ao!").Population(), 3);
}

}  // namespace
}  // namespace lifescope::testing
