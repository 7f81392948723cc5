#include "lifescope/lattice.h"

#include <set>

#include "base/geometry.h"
#include "lifescope/analysis.h"
#include "lifescope/soup_search.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

TEST(Lattices, TurnsComposeAndKeepNeighbours) {
  for (const Lattice lattice :
       {Lattice(), Lattice(Lattice::Kind::kHexagonal), Lattice(Lattice::Kind::kTriangular),
        Lattice(Lattice::Kind::kTriangular, {1, 0})}) {
    const auto touch = [&](const Point& a, const Point& b) {
      return std::ranges::any_of(lattice.Neighbours(lattice.PointsUp(a)), [&](Lattice::Step step) {
        return a + Point{step.x, step.y} == b;
      });
    };
    for (const Point& cell : {Point{23, -4}, Point{-TenTo(30), 10}}) {
      std::set<std::pair<BigInt, BigInt>> images;
      for (const Symmetry turn : lattice.turns()) {
        const Point image = lattice.Turned(cell, turn);
        images.emplace(image.x, image.y);
        for (const Symmetry next : lattice.turns())
          EXPECT_EQ(lattice.Turned(cell, lattice.Compose(turn, next)), lattice.Turned(image, next));
        for (const auto [x, y] : lattice.Neighbours(lattice.PointsUp(cell)))
          EXPECT_TRUE(touch(image, lattice.Turned(cell + Point{x, y}, turn)));
      }
      EXPECT_EQ(images.size(), lattice.is_square() ? 8U : 12U);
    }
  }
}

// By the naive model. Returns how many turns the rule claims, the identity included.
int ExpectTurnsCommuteWithRunning(Random& random, const RuleText& text) {
  SCOPED_TRACE(text.name.substr(0, 200) + "\n" + text.file.substr(0, 1000));
  Universe universe = NewUniverse();
  const Rule rule = text.product();
  StateModel model(text);
  model.cells = Shifted(RandomStates(random, 6, 5, model.states()), random.Between(-40, 40), -3);
  const StateModel start = model;
  model.Step(2);
  int symmetries = 0;
  for (const Symmetry turn : rule.lattice().turns()) {
    if (!rule.HasSymmetry(turn)) continue;
    ++symmetries;
    StateModel turned = start;
    turned.cells = ToStates(Must(universe.Turn(ToSnapshot(universe, start), turn)));
    turned.Step(2);
    EXPECT_EQ(
        Differences(ToStates(Must(universe.Turn(ToSnapshot(universe, model), turn))), turned.cells),
        "")
        << "turn " << static_cast<int>(turn);
  }
  return symmetries;
}

TEST(Turning, ThenRunningIsRunningThenTurningInEveryFamily) {
  for (size_t kind = 0; kind < kRuleKindNames.size(); ++kind) {
    int most_symmetries = 0;
    const int rules = static_cast<RuleKind>(kind) == RuleKind::kWideRange ? 1 : 18;
    for (int seed = 0; seed < CostlySeedCount(rules); ++seed) {
      Random random(seed);
      const RuleText rule = RandomRule(random, static_cast<RuleKind>(kind), seed);
      most_symmetries = std::max(most_symmetries, ExpectTurnsCommuteWithRunning(random, rule));
    }
    // The random trees have no symmetry, and von Neumann's rules build arrows by the compass.
    if (static_cast<RuleKind>(kind) < RuleKind::kTree) {
      EXPECT_GT(most_symmetries, 1) << kRuleKindNames[kind];
    }
  }
}

TEST(Turning, KnowsTheSymmetriesOfKnownRules) {
  Random random(1);
  for (const auto& [name, symmetries] : std::map<std::string, int>{{"B3/S23", 8},
                                                                   {"B2/S34H", 12},
                                                                   {"2/2/5H", 12},
                                                                   {"R1,C0,S3-4,B4-6,NL", 12},
                                                                   {"R2,C0,S6-9,B7-8,NH", 12},
                                                                   {"W90", 2},
                                                                   {"JvN29", 1}})
    EXPECT_EQ(ExpectTurnsCommuteWithRunning(random, {name}), symmetries) << name;
}

TEST(Turning, CommutesWithVonNeumannsRulesUntilTheyBuild) {
  Universe universe = NewUniverse();
  for (const char* name : {"JvN29", "Nobili32"}) {
    Random random(1);
    StateModel model({name});
    for (int cell = 0; cell < 400; ++cell)
      model.cells[{cell % 20, cell / 20}] = random.Between(9, model.states() - 1);
    const Snapshot start = ToSnapshot(universe, model);
    model.Step(3);
    for (const Symmetry turn : kSquareSymmetries) {
      EXPECT_TRUE(Must(universe.Advance(Must(universe.Turn(start, turn)), 3))
                      .HasSameCells(Must(universe.Turn(ToSnapshot(universe, model), turn))))
          << name;
    }
  }
}

TEST(Turning, FindsFromATableHowItsStatesTurn) {
  // State 1 flies east, 2 west, 3 south and 4 north. Two that meet destroy each other.
  const RuleText darts{"Darts",
                       "@RULE Darts\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n"
                       "var a={0,1,2,3,4}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\n"
                       "0,0,0,0,1,1\n0,0,2,0,0,2\n0,3,0,0,0,3\n0,0,0,4,0,4\na,b,c,d,e,0\n"};
  Random random(1);
  EXPECT_EQ(ExpectTurnsCommuteWithRunning(random, darts), 8);
  EXPECT_EQ(darts.product().Turned(1, Symmetry::kRotateClockwise), 3);
  EXPECT_EQ(darts.product().Turned(1, Symmetry::kFlipLeftRight), 2);
}

Snapshot UnderRule(Universe& universe, const std::string& rule, const std::string& cells) {
  return Parsed(universe, "x = 0, y = 0, rule = " + rule + "\n" + cells);
}

TEST(Turning, ReaimsArrowsAndAnts) {
  Universe universe = NewUniverse();
  const Snapshot wire = UnderRule(universe, "JvN29", "M4I!");
  EXPECT_EQ(Shifted(ToStates(Must(universe.Turn(wire, Symmetry::kFlipLeftRight))), 4, 0),
            StatesFromPicture("KKKKO"));
  const Snapshot ant = UnderRule(universe, "Langtons-Ant", "B!");
  const auto turned = [&](const Snapshot& cells) {
    return Must(universe.Turn(cells, Symmetry::kRotateClockwise));
  };
  EXPECT_NE(turned(ant).StateAt({}), ant.StateAt({}));
  EXPECT_TRUE(Must(universe.Advance(turned(ant), 500))
                  .HasSameCells(turned(Must(universe.Advance(ant, 500)))));
  // Its mirror image would have to turn the other way.
  EXPECT_FALSE(ant.rule().HasSymmetry(Symmetry::kFlipLeftRight));
}

TEST(Hexagons, OneObjectHasOneCodeInEveryOrientation) {
  Universe universe = NewUniverse();
  const std::string code = Must(Identify(universe, UnderRule(universe, "B2/S34H", "2o!"))).apgcode;
  EXPECT_THAT(code, ::testing::StartsWith("xp2_"));
  EXPECT_EQ(Must(Identify(universe, UnderRule(universe, "B2/S34H", "o$bo!"))).apgcode, code);
  const Snapshot three = UnderRule(universe, "B2/S34H", "2o10bo10bo$13bo9bo!");
  const Census census = Must(CountObjects(universe, three));
  ASSERT_EQ(census.entries.size(), 1U);
  EXPECT_EQ(census.entries[0].count, 3U);
  EXPECT_EQ(Must(FindAll(universe, three, UnderRule(universe, "B2/S34H", "2o!"))).count, 3);
}

TEST(Triangles, KeepTheirFateWhenTurnedAndHaveOnlyTrueSymmetriesInSoups) {
  Universe universe = NewUniverse();
  const Snapshot doomed = UnderRule(universe, "R1,C0,S3-4,B4-6,NL", "ob2o$ob2o!");
  const Lattice lattice = doomed.rule().lattice();
  for (const Symmetry turn : lattice.turns())
    EXPECT_TRUE(Must(universe.Advance(Must(universe.Turn(doomed, turn)), 2)).IsEmpty());
  EXPECT_FALSE(lattice.AllowsShift({1, 0}));
  int suitable = 0;
  for (const SoupSymmetry& symmetry : SoupSymmetry::All()) {
    const auto soup = MakeSoup(universe, {"seed", std::string(symmetry.name), doomed.rule()}, 0);
    if (!soup.ok()) continue;
    ++suitable;
    const Cells later = ToCells(Must(universe.Advance(*soup, 3)));
    for (const Symmetry turn : kSquareSymmetries) {
      const bool same = Picture(Turned(later, static_cast<int>(turn))) == Picture(later);
      EXPECT_EQ(same, symmetry.Has(turn)) << symmetry.name;
    }
  }
  EXPECT_GT(suitable, 1);
}

}  // namespace
}  // namespace lifescope::testing
