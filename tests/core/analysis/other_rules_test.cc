// Analysis under the other families of rule, and on grids.

#include <algorithm>

#include "base/geometry.h"
#include "lifescope/analysis.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

using Counts = std::map<std::string, uint64_t>;
constexpr std::string_view kGliderInStates = ".A/..A/AAA";

class OtherRules : public ::testing::Test {
 protected:
  Snapshot Drawn(const std::string& rule, std::string_view picture, int x = 0, int y = 0) {
    return ToSnapshot(universe, Shifted(StatesFromPicture(picture), x, y))
        .WithRule(RuleText{rule}.product());
  }
  Snapshot With(const Snapshot& pattern, std::string_view picture, int x, int y) {
    return Must(universe.Union(pattern, Drawn("B3/S23", picture, x, y)));
  }
  Identity IdentityOf(const Snapshot& pattern) {
    return Must(Identify(universe, pattern, {20'000}));
  }
  std::string HeadlineOf(const Snapshot& pattern) { return Headline(IdentityOf(pattern)); }
  // Each object goes by its name, or else by its code or its description.
  Counts CountsIn(const Snapshot& pattern) {
    Counts counts;
    for (const Census::Entry& entry : Must(CountObjects(universe, pattern, {20'000})).entries) {
      const std::string label = entry.name.empty() ? CodeOrDescription(entry) : entry.name;
      EXPECT_TRUE(counts.emplace(label, entry.count).second) << label;
    }
    return counts;
  }

  Universe universe = NewUniverse();
};

TEST_F(OtherRules, AShipOfManyStatesHasFiguresButNoCode) {
  const Identity ship = IdentityOf(Drawn("/2/3", "AA/BB"));
  EXPECT_EQ(Headline(ship), "Spaceship, c orthogonal");
  EXPECT_EQ(HeadingText(ship), "north");
  EXPECT_EQ(ship.heat, 6);
  EXPECT_EQ(ship.apgcode, "");
  EXPECT_EQ(HeadlineOf(Drawn("23/3/3", "AA/AA")), "Still life");
}

TEST_F(OtherRules, ACircuitOscillatesThoughItsCellsStayPut) {
  const Identity loop = IdentityOf(Drawn("WireWorld", ".BAC/C...C/.CCC//CC"));
  EXPECT_EQ(Headline(loop), "Oscillator, period 8");
  EXPECT_EQ(loop.heat, 3);
  EXPECT_EQ(loop.volatility, 0.8);
  EXPECT_EQ(HeadlineOf(Drawn("WireWorld", "BACCCCC")), "Settles at generation 7");
}

TEST_F(OtherRules, AGliderIsAGliderWhateverItsMarks) {
  for (const Snapshot& glider :
       {Drawn("LifeHistory", "BCB/DBA/AEA/BB"), Drawn("LifeSuper", ".I/H.M/OIG"),
        With(Drawn("LifeHistory", kGliderInStates), "FFFF", -20, 7)}) {
    const Identity identity = IdentityOf(glider);
    EXPECT_EQ(Headline(identity), "Glider: spaceship, c/4 diagonal, period 4");
    EXPECT_EQ(identity.greatest_population, BigInt(5));
    EXPECT_EQ(CountsIn(glider), (Counts{{"Glider", 1}}));
    const Snapshot object = Must(ObjectAt(universe, glider, {1, 0}));
    EXPECT_EQ(object.Population(), 5);
    EXPECT_EQ(object.StateAt({1, 0}), glider.StateAt({1, 0}));
  }
  EXPECT_EQ(HeadlineOf(Drawn("LifeHistory", "BDF")), "Empty");
}

TEST_F(OtherRules, BoundaryCellsStopWhatTheyTouch) {
  const Snapshot doomed = With(Drawn("LifeHistory", kGliderInStates), "FFFFFFFFFFFF", 195, 200);
  const BigInt end = Must(IdentityOf(doomed).settles_at);
  EXPECT_GT(end, 780);
  const auto live_at = [&](const BigInt& generation) {
    return Must(universe.ChangeRule(Must(universe.Advance(doomed, generation)), Rule()));
  };
  EXPECT_TRUE(live_at(end).HasSameCells(live_at(end + 2)));
  EXPECT_FALSE(live_at(end - 1).HasSameCells(live_at(end + 1)));

  // Beside a boundary cell, state 8 cannot be born, and a blinker that needs it there dies sooner.
  const Snapshot blocked = With(Drawn("LifeSuper", "AAA"), "H/F", 1, 1);
  EXPECT_EQ(Must(universe.Advance(blocked, 1)).PopulationWithoutMarks(), 2);
  EXPECT_EQ(IdentityOf(blocked).settles_at, BigInt(2));
}

TEST_F(OtherRules, AGliderGoesRoundAGrid) {
  const std::string going_round = ": Glider going round the grid at c/4 diagonal";
  const std::map<std::string, std::string> headlines = {
      {":T20,30", "Oscillator, period 240" + going_round},
      {":T8,9", "Oscillator, period 288" + going_round},
      {":T20+5,20", "Oscillator, period 320" + going_round},
      {":T1000003,2000", "Oscillator, period 8,000,024,000" + going_round},
      {":K16*,16", "Oscillator, period 128" + going_round},
      {":T20,0", "Spaceship, c/4 orthogonal, period 80" + going_round},
      {":P20,20", "Settles at generation 31: then stays still"},
      {":P20,0", "Settles at generation 33"}};
  for (const auto& [grid, headline] : headlines) {
    EXPECT_EQ(HeadlineOf(Drawn("B3/S23" + grid, kGliderInStates)), headline) << grid;
  }
  // It stays in place, so a view that follows it does too.
  EXPECT_EQ(IdentityOf(Drawn("B3/S23:T100,100", kGliderInStates)).displacement, Point{});
  EXPECT_EQ(HeadlineOf(Drawn("B3/S23:T0,12", ".AAAA/A...A/....A/A..A")),
            "LWSS: spaceship, c/2 orthogonal, period 4");
}

TEST_F(OtherRules, ObjectsAreWholeAcrossTheEdgesOfATorus) {
  Snapshot corners = Drawn("B3/S23:T40,30", "A", -20, -15);
  for (const auto& [x, y] : {std::pair{19, -15}, {-20, 14}, {19, 14}})
    corners = With(corners, "A", x, y);
  EXPECT_EQ(HeadlineOf(corners), "Block: still life");
  const Snapshot field = With(With(corners, "AAA", -5, 5), "AA/AA", 5, -5);
  EXPECT_EQ(CountsIn(field), (Counts{{"Block", 2}, {"Blinker", 1}}));
  EXPECT_TRUE(Must(ObjectAt(universe, field, {19, 14})).HasSameCells(corners));
  EXPECT_EQ(CountsIn(With(Drawn("B3/S23:T30,30", kGliderInStates), "AA/AA", -8, 7)),
            (Counts{{"Block", 1}, {"Glider", 1}}));
}

TEST_F(OtherRules, AnObjectThatNeedsItsGridHasNoCode) {
  const Snapshot stripes = Drawn("B3/S23:T4,4", "AAAA//AAAA", -2, -2);
  EXPECT_EQ(IdentityOf(stripes).apgcode, "");
  EXPECT_EQ(CountsIn(stripes), (Counts{{"Still life, 8 cells", 1}}));
}

TEST_F(OtherRules, ANameFromLifeNeedsTheSameBehaviour) {
  EXPECT_EQ(IdentityOf(Drawn("R1,C0,M0,S2..3,B3..3,NM", kGliderInStates)).name, "Glider");
  // Here the blinker's cells stay as they are, and a fourth comes and goes beside them.
  const RuleText rule{"Bud",
                      "@RULE Bud\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
                      "0000001111\n1000001110\n"};
  const Identity identity = IdentityOf(Drawn("B3/S23", "A/A/A").WithRule(rule.product()));
  EXPECT_EQ(identity.apgcode, "xp2_7");
  EXPECT_EQ(identity.name, "");
}

TEST(HexagonalShips, HaveSixOrthogonalHeadingsAndSixDiagonalOnes) {
  const std::vector<std::pair<Point, std::string>> cases = {
      {{1, 0}, "c/5 orthogonal east"},
      {{1, 1}, "c/5 orthogonal southeast"},
      {{0, 2}, "2c/5 orthogonal southwest"},
      {{0, -1}, "c/5 orthogonal northeast"},
      {{1, 2}, "c/5 diagonal south"},
      {{1, -1}, "c/5 diagonal east-northeast"},
      {{-2, -1}, "c/5 diagonal west-northwest"},
      {{3, 1}, "(2,1)c/5 oblique east-southeast"}};
  const Lattice hexagons(Lattice::Kind::kHexagonal);
  for (const auto& [move, text] : cases) {
    EXPECT_EQ(SpeedText({move, 5}, hexagons) + " " + HeadingText(move, hexagons), text);
  }
}

TEST_F(OtherRules, TheSameMoveIsDiagonalOnSquaresAndOrthogonalOnHexagons) {
  // Each cell copies the one above and to its left.
  EXPECT_EQ(SpeedText(IdentityOf(Drawn("R1,C2,S1,B1,N@80", "A"))), "c diagonal");
  EXPECT_EQ(SpeedText(IdentityOf(Drawn("R1,C2,S1,B1,N@80H", "A"))), "c orthogonal");
}

TEST_F(OtherRules, TrianglesRepeatOnlyAfterAnEvenShift) {
  // Each cell copies the one to its west, so one generation moves a cell onto the other kind.
  EXPECT_EQ(HeadlineOf(Drawn("R1,C2,S1,B1,N@10", "A")), "Spaceship, c orthogonal");
  const Identity identity = IdentityOf(Drawn("R1,C2,S1,B1,N@10L", "A"));
  EXPECT_EQ(Headline(identity), "Spaceship, c orthogonal, period 2");
  EXPECT_EQ(identity.apgcode, "");
}

TEST_F(OtherRules, ShipsOfAWideRangeAreSeenToPart) {
  const Snapshot bug = LibraryPattern(universe, "larger-than-life/bug");
  const Snapshot other =
      Must(universe.Turn(Must(universe.Shift(bug, {200, 300})), Symmetry::kFlipLeftRight));
  const Snapshot both = Must(universe.Union(bug, other));
  EXPECT_EQ(HeadlineOf(both), "Settles at generation 0");
  EXPECT_EQ(CountsIn(both), (Counts{{IdentityOf(bug).name, 2}}));
  const Cell cell = *ToCells(bug).begin();
  EXPECT_TRUE(Must(ObjectAt(universe, both, {cell.x, cell.y})).HasSameCells(bug));
}

TEST_F(OtherRules, TheCensusJoinsOrientationsButNotStates) {
  Snapshot ships = With(With(Drawn("/2/3", "AA/BB"), "AA/BB", 8, 0), "BA/BA", 30, 30);
  EXPECT_EQ(CountsIn(ships), (Counts{{"Spaceship, c orthogonal, 4 cells", 3}}));
  // The second arrow is the first one turned, and the last cell is of another sort.
  const Snapshot idle = Drawn("JvN29", "I..J..Q");
  const Census tally = Must(CountObjects(universe, idle));
  ASSERT_EQ(tally.entries.size(), 2U);
  EXPECT_EQ(tally.entries[0].count, 2U);
  EXPECT_EQ(tally.entries[1].objects.at(0).StateAt({6, 0}), 17);
}

TEST_F(OtherRules, ARuleThatFillsEmptySpaceHasAPeriodButNoObjects) {
  const RuleText rule{"Flash:T5,4",
                      "@RULE Flash\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n"
                      "symmetries:none\n0001\n1112\n2220\n"};
  const Snapshot nothing = Snapshot().WithRule(rule.product());
  EXPECT_EQ(HeadlineOf(nothing), "Oscillator, period 3");
  EXPECT_THAT(ErrorOf(CountObjects(universe, nothing)), ::testing::HasSubstr("empty space"));
  EXPECT_THAT(ErrorOf(ObjectAt(universe, nothing, {})), ::testing::HasSubstr("empty space"));
}

// What the model sees of a pattern on a finite grid, by keeping every generation.
struct ModelCycle {
  int64_t first;
  int64_t period;
  double heat;
};

States WithoutDeadMarks(States cells) {
  std::erase_if(cells, [](const auto& entry) { return entry.second % 2 == 0; });
  for (auto& [cell, state] : cells) state = 1;
  return cells;
}

std::optional<ModelCycle> CycleOf(StateModel model) {
  const Rule rule = model.text().product();
  std::map<std::pair<bool, States>, int64_t> seen;
  std::vector<States> past;
  std::vector<int64_t> changes_until = {0};
  const auto shown = [&] { return rule.HasMarks() ? WithoutDeadMarks(model.cells) : model.cells; };
  for (model.Fit(); model.effort() < 30'000 && model.generation < 400;) {
    const States before = shown();
    const auto [earlier, is_new] =
        seen.try_emplace({model.generation % rule.phases() == 1, before}, model.generation);
    if (!is_new) {
      const int64_t period = model.generation - earlier->second;
      const auto changes =
          static_cast<double>(changes_until.back() - changes_until[earlier->second]);
      // The cells may go round twice before the rule is back in its phase.
      const int64_t half = period / 2;
      const bool goes_twice = !rule.Strobes() && period % 2 == 0 &&
                              std::equal(past.end() - period, past.end() - half, past.end() - half);
      return ModelCycle{earlier->second, goes_twice ? half : period,
                        changes / static_cast<double>(period)};
    }
    past.push_back(before);
    model.Step();
    States after = shown();
    int64_t changes = 0;
    for (const auto& [cell, state] : before)
      changes += int{after.extract(cell).empty() || shown().at(cell) != state};
    changes_until.push_back(changes_until.back() + changes + std::ssize(after));
  }
  return std::nullopt;
}

// The objects, each run alone, must add up to the whole pattern.
void ExpectCensusAddsUp(Universe& universe, const Snapshot& pattern, const Census& census) {
  const Rule plain = pattern.rule().WithoutMarks();
  for (const int later : {0, 7}) {
    Snapshot together;
    BigInt population;
    for (const Census::Entry& entry : census.entries) {
      for (const Snapshot& object : entry.objects) {
        const Snapshot alone =
            Must(universe.ChangeRule(Must(universe.Advance(object, later)), plain));
        together = Must(universe.Union(together, alone));
        population += alone.Population();
      }
    }
    const BigInt wait = Must(census.settles_at) - pattern.generation() + later;
    const Snapshot whole = Must(universe.ChangeRule(Must(universe.Advance(pattern, wait)), plain));
    ASSERT_EQ(Differences(ToStates(together), ToStates(whole)), "");
    ASSERT_EQ(population, whole.Population());
  }
}

void ExpectIdentityMatches(Universe& universe, const Snapshot& pattern, const ModelCycle& cycle) {
  const Identity identity = Must(Identify(universe, pattern, {2000}));
  if (identity.kind == Identity::Kind::kEmpty) return;
  ASSERT_EQ(identity.settles_at.value_or(0), cycle.first);
  const Identity later =
      Must(Identify(universe, Must(universe.Advance(pattern, cycle.first)), {2000}));
  if (later.kind == Identity::Kind::kEmpty) return;
  EXPECT_EQ(later.period, BigInt(cycle.period));
  EXPECT_EQ(later.heat, cycle.heat);
}

TEST_F(OtherRules, IdentityAndCensusAgreeWithTheModelOnFiniteGrids) {
  const std::array grids = {":T13,10", ":P12,12", ":T9+2,8", ":K10*+1,9", ":C9,8", ":S10"};
  int checked = 0;
  const int seeds = CostlySeedCount(195);
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const auto kind = static_cast<RuleKind>(seed % kRuleKindNames.size());
    if (kind == RuleKind::kWideRange) continue;
    RuleText rule = RandomRule(random, kind, random.Between(0, 999));
    rule = OnGrid(rule, grids[random.Between(0, NeedsPlainGrid(rule) ? 1 : 5)]);
    SCOPED_TRACE(std::to_string(seed) + " " + rule.name);
    StateModel model(rule);
    model.cells = Shifted(RandomStates(random, 9, 8, model.states()), -7, -6);
    model.Fit();
    const std::optional<ModelCycle> cycle = CycleOf(model);
    if (!cycle) continue;
    ++checked;
    const Snapshot pattern = ToSnapshot(universe, model);
    ASSERT_NO_FATAL_FAILURE(ExpectIdentityMatches(universe, pattern, *cycle));
    const Census census = Must(TakeCensus(universe, pattern, {2000}));
    ASSERT_NO_FATAL_FAILURE(ExpectCensusAddsUp(universe, pattern, census));
  }
  EXPECT_GT(checked, seeds / 2);
}

TEST_F(OtherRules, TheCensusAccountsForEveryCellOfSoups) {
  for (const char* name : {"23/36/3", "LifeHistory", "B36/S23Super", "LifeInvestigator",
                           "WireWorld", "R2,C2,S6-9,B7-8", "R2,C3,S3-6,B5,NN", "B3/S23:T70,50",
                           "B3/S23:T40,0", "B3/S23|B36/S23", "23/3/3|23/36/3", "BBM"}) {
    size_t objects = 0;
    for (int seed = 0; seed < CostlySeedCount(4); ++seed) {
      SCOPED_TRACE(std::to_string(seed) + " " + name);
      Random random(seed);
      const Rule rule = RuleText{name}.product();
      States cells = RandomStates(random, 16, 16, std::min(rule.states(), 4));
      cells[{20, 5}] = std::min(rule.states() - 1, 6);
      const Snapshot soup = ToSnapshot(universe, cells).WithRule(rule);
      const Census census = Must(TakeCensus(universe, soup, {3000}));
      if (!census.settles_at) continue;
      ASSERT_NO_FATAL_FAILURE(ExpectCensusAddsUp(universe, soup, census));
      objects += census.entries.size();
    }
    EXPECT_GT(objects, 0U) << name;
  }
}

TEST_F(OtherRules, BothSeparatorsFindTheSameObjects) {
  const Rule spelt_wide = RuleText{"R1,C0,M0,S2..3,B3..3,NM"}.product();
  for (int seed = 0; seed < CostlySeedCount(6); ++seed) {
    const Snapshot soup = ToSnapshot(universe, Random(seed).Soup(16, 16, 50));
    EXPECT_EQ(CountsIn(soup.WithRule(spelt_wide)), CountsIn(soup)) << seed;
  }
}

}  // namespace
}  // namespace lifescope::testing
