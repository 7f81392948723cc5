#include <bit>
#include <set>

#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;
using PlainCell = std::pair<int, int>;
using PlainCells = std::set<PlainCell>;

std::string WhyRuleIsRefused(std::string_view name) {
  return std::string(Rule::Parse(name).status().message());
}

TEST(ForumNames, EachOpensOrSaysWhyNot) {
  const RuleOptions no_files{.folders = std::vector<std::filesystem::path>()};
  int opened = 0;
  for (const auto& [name, notation] : Rule::ForumNames()) {
    const absl::StatusOr<Rule> rule = Rule::Parse(name, no_files);
    if (!rule.ok()) {
      EXPECT_THAT(std::string(rule.status().message()),
                  ::testing::AnyOf(::testing::HasSubstr("partitioned"),
                                   ::testing::HasSubstr("must be even")));
    } else if (name != "Brian's Brain") {  // That is also a file of our own.
      EXPECT_EQ(*rule, Must(Rule::Parse(notation, no_files))) << name;
      ++opened;
    }
  }
  EXPECT_GE(opened, 625);
}

TEST(ForumNames, GiveWayToAnyFileAndAreNeverGuessed) {
  EXPECT_EQ(Must(Rule::Parse("star wars:T9,9")).ToString(), "345/2/4:T9,9");
  EXPECT_EQ(Must(Rule::Parse("9:43 at Knight:P9,9")).ToString(), "237/34578/4:P9,9");
  EXPECT_EQ(Must(Rule::Parse("MorleyHistory")).ToString(), "B368/S245History");
  EXPECT_EQ(Must(Rule::Parse("Banks-I")).family(), Rule::Family::kTable);
  EXPECT_THAT(WhyRuleIsRefused("boatlife"), HasSubstr("'BoatLife' or 'boatLife'"));
  EXPECT_THAT(WhyRuleIsRefused("Morly"), HasSubstr("nearest name is 'Morley'"));
  EXPECT_THAT(WhyRuleIsRefused("Unheard of"), ::testing::Not(HasSubstr("nearest")));
}

// `lives_next` is given a cell, and a function that says whether the cell at an offset is alive.
template <typename Decide>
void ExpectToRunAs(const std::string& notation, Random& random, Decide lives_next) {
  PlainCells live;
  std::vector<Point> cells;
  for (int count = 0; count < 70; ++count) {
    const PlainCell place(random.Between(-6, 6), random.Between(-6, 6));
    if (live.insert(place).second) cells.push_back({place.first, place.second});
  }
  Universe universe = NewUniverse();
  const Snapshot start =
      Must(universe.PaintCells(Snapshot().WithRule(Must(Rule::Parse(notation))), cells, 1));
  constexpr int kGenerations = 9;
  for (int generation = 0; generation < kGenerations; ++generation) {
    PlainCells next;
    for (int y = -16; y <= 16; ++y) {
      for (int x = -25; x <= 25; ++x) {
        const auto alive = [&](int right, int down) {
          return live.contains({x + right, y + down});
        };
        if (lives_next(x, y, alive)) next.emplace(x, y);
      }
    }
    live = next;
  }
  PlainCells found;
  Must(universe.Advance(start, kGenerations)).ForEachCell([&](const Point& cell) {
    found.emplace(*cell.x.ToInt64(), *cell.y.ToInt64());
    return true;
  });
  EXPECT_EQ(found, live) << notation;
}

// As in "2o". Among so few, the pairs that touch and the pairs that face tell an arrangement.
std::string TransitionOnHexagons(unsigned ring) {
  const int count = std::popcount(ring);
  if (count < 2 || count > 4) return std::to_string(count);
  const unsigned few = count == 4 ? ring ^ 63 : ring;
  const int touching = std::popcount(few & (few << 1 | few >> 5));
  if (count == 3) return std::string("3") + "pmo"[touching];
  return std::to_string(count) + (touching == 1 ? "o" : (few & few >> 3) != 0 ? "p" : "m");
}

TEST(ForumNotations, IsotropicHexagonsRunAsAModelDoes) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    std::array<std::string, 2> lists;  // Of births, and of survivals.
    for (std::string& list : lists) {
      for (const char* transition :
           {"1", "2o", "2m", "2p", "3o", "3m", "3p", "4o", "4m", "4p", "5", "6"}) {
        if (random.Between(0, 2) == 0) list += transition;
      }
    }
    const std::string notation = "B" + lists[0] + "/S" + lists[1] + "H";
    const Rule rule = Must(Rule::Parse(notation));
    EXPECT_EQ(Must(Rule::Parse(rule.ToString())), rule);
    ExpectToRunAs(notation, random, [&](int /*x*/, int /*y*/, auto alive) {
      unsigned ring = 0;
      for (const auto& [x, y] : {PlainCell(-1, -1), {0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}})
        ring = ring * 2 + unsigned{alive(x, y)};
      return lists[alive(0, 0)].find(TransitionOnHexagons(ring)) != std::string::npos;
    });
  }
  EXPECT_EQ(Must(Rule::Parse("b2om3omp/s2ph")).ToString(), "B2-p3/S2pH");
  EXPECT_EQ(Must(Rule::Parse("B2o/S2m34/C3H")).ToString(), "2m34/2o/3H");
}

TEST(ForumNotations, TrianglesRunAsAModelDoes) {
  // Round a triangle that points down.
  const std::map<std::string, std::string> pictures = {
      {"L", "ooooo oo.oo .ooo."},  {"LE", "..o.. .o.o. ....."}, {"LV", "oo.oo o...o .ooo."},
      {"LI", "o.o.o .o.o. ..o.."}, {"LO", ".o.o. o...o .o.o."}, {"LB", ".ooo. oo.oo .o.o."},
      {"LR", "o...o ..... ..o.."}};
  Random random(1);
  for (const auto& entry : pictures) {
    const std::string& picture = entry.second;
    constexpr std::string_view kDigits = "0123456789xyz";
    std::array<std::string, 2> lists;
    for (std::string& list : lists) {
      for (const char digit : kDigits.substr(1, std::ranges::count(picture, 'o'))) {
        if (random.Between(0, 1) == 0) list += digit;
      }
    }
    ExpectToRunAs(
        "B" + lists[0] + "/S" + lists[1] + entry.first, random, [&](int x, int y, auto alive) {
          const int downward = (x + y) % 2 == 0 ? 1 : -1;
          int count = 0;
          for (int place = 0; place < std::ssize(picture); ++place)
            count += int{picture[place] == 'o' && alive(place % 6 - 2, (place / 6 - 1) * downward)};
          return lists[alive(0, 0)].find(kDigits[count]) != std::string::npos;
        });
  }
  EXPECT_EQ(Must(Rule::Parse("3z/456/5L")).ToString(), "R1,C5,S3,12,B4-6,NL");
  EXPECT_THAT(WhyRuleIsRefused("B4/S1LE"), HasSubstr("above 3"));
}

}  // namespace
}  // namespace lifescope::testing
