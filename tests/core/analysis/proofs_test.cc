// Patterns that look settled, or look set to grow for ever, and are not.

#include "analysis/growth/skeleton.h"
#include "base/geometry.h"
#include "lifescope/analysis.h"
#include "lifescope/placements.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

class Proofs : public ::testing::Test {
 protected:
  static Snapshot InRule(const Snapshot& cells, const std::string& rule) {
    return cells.WithRule(RuleText{rule}.product());
  }
  // Two patterns of the library, of which the second is turned and moved.
  Snapshot Beside(const std::string& first, const std::string& second, Symmetry symmetry,
                  const Point& offset) {
    const Snapshot turned = Must(universe.Turn(LibraryPattern(universe, second), symmetry));
    return Must(
        universe.Union(LibraryPattern(universe, first), Must(universe.Shift(turned, offset))));
  }
  Identity IdentityOf(const Snapshot& pattern) { return Must(Identify(universe, pattern, {3000})); }
  BigInt PopulationAt(const Snapshot& pattern, const BigInt& generation) {
    return Must(universe.Advance(pattern, generation)).Population();
  }

  Universe universe = NewUniverse();
  const Snapshot gun = LibraryPattern(universe, "guns/gosper-glider-gun");
  // A ball goes to and fro between a counter and a slower ship, 15 times as far each time.
  const std::string rally = ReadFile(SourcePath("tests/data/faults/rally.rle"));
};

TEST_F(Proofs, ARallySettlesOnlyAfterItsLastStroke) {
  const Snapshot start = Parsed(universe, rally);
  const BigInt end = Must(Must(Identify(universe, start)).settles_at);
  EXPECT_GT(end, BigInt(1) << 43);
  EXPECT_EQ(PopulationAt(start, end), PopulationAt(start, TenTo(40)));
  EXPECT_GT(PopulationAt(start, end - 2), PopulationAt(start, end));
  EXPECT_EQ(Must(CountObjects(universe, start)).settles_at, end);
}

TEST_F(Proofs, ARallyWithNoEndIsUnknown) {
  std::string endless = rally;
  endless.replace(endless.find("3,13,a,4"), 8, "3,13,a,2");
  const Identity identity = IdentityOf(Parsed(universe, endless));
  EXPECT_EQ(identity.kind, Identity::Kind::kUnknown);
  EXPECT_EQ(Must(identity.seen).kind, Sighting::Kind::kSeparateObjects);
  EXPECT_THAT(Headline(identity), ::testing::EndsWith("which may yet meet"));
}

TEST_F(Proofs, AGunThatACounterStopsLateIsNotGrowing) {
  // The counter draws a line westward until it has run down.
  std::string text = rally + "\nvar g={14,15,16,17,18,19,20,21,22,23}\n0,0,g,23\n23,a,0,0\n" +
                     "23,23,0,0\n23,23,13,0\n";
  text.replace(text.find("n_states:23"), 11, "n_states:24");
  text.replace(text.find("21,22}"), 6, "21,22,23}");
  const Snapshot start = Parsed(universe, text);
  ASSERT_GT(PopulationAt(start, TenTo(10)), TenTo(10));
  ASSERT_EQ(PopulationAt(start, TenTo(20)), PopulationAt(start, TenTo(21)));
  const Identity identity = IdentityOf(start);
  EXPECT_EQ(identity.kind, Identity::Kind::kUnknown);
  EXPECT_EQ(Must(identity.seen).kind, Sighting::Kind::kSteadyGrowth);
  EXPECT_FALSE(Must(CountObjects(universe, start, {3000})).grows());
}

TEST_F(Proofs, GrowthOnAGridMustKeepToItsInfiniteSide) {
  for (const char* rule : {"B3/S23:P20000000,0", "B3/S23:T0,2000000000"}) {
    const Identity identity = IdentityOf(InRule(gun, rule));
    EXPECT_EQ(identity.kind, Identity::Kind::kUnknown) << rule;
    EXPECT_GT(Must(identity.seen).generation, 1'000'000);
    EXPECT_THAT(Headline(identity), ::testing::StartsWith("Unknown: steady growth at generation"));
    const Census tally = Must(CountObjects(universe, InRule(gun, rule), {3000}));
    EXPECT_FALSE(tally.grows());
    EXPECT_EQ(Headline(tally), Headline(identity));
  }
  const Snapshot puffer = LibraryPattern(universe, "puffers/blinker-puffer");
  const bool flies_across =
      Must(Identify(universe, puffer)).sources.at(0).motion.displacement.x != 0;
  EXPECT_EQ(
      IdentityOf(InRule(puffer, flies_across ? "B3/S23:P0,20000000" : "B3/S23:P20000000,0")).kind,
      Identity::Kind::kGrowing);
}

TEST_F(Proofs, AGunBesideBoundaryCellsKeepsItsSource) {
  const Snapshot walls = ToSnapshot(universe, Shifted(StatesFromPicture("FFFF"), 0, 30));
  const Snapshot walled = Must(universe.Union(InRule(gun, "LifeHistory"), walls));
  EXPECT_EQ(Headline(IdentityOf(walled)), "Gun, period 30: a glider heading southeast");
  EXPECT_EQ(Must(CountObjects(universe, walled, {3000})).entries.at(0).name, "Glider");
}

TEST_F(Proofs, QuadraticGrowthIsProvedOfAFullFieldAndOfASparseOne) {
  const Snapshot max = LibraryPattern(universe, "breeders/max");
  EXPECT_TRUE(Must(Identify(universe, max, {100'000})).kind == Verdict::Kind::kQuadratic);
  EXPECT_TRUE(
      Must(Identify(universe, LibraryPattern(universe, "breeders/breeder-1"), {100'000})).kind ==
      Verdict::Kind::kQuadratic);
}

TEST_F(Proofs, ASparkInPassingIsNotSettled) {
  // State 1 flies east and state 2 stays. A cell between the two lights up for one generation.
  const RuleText rule{"Spark",
                      "@RULE Spark\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
                      "000011\n100000\n010203\n300200\n100300\n"};
  for (const BigInt& distance : {BigInt(500), TenTo(12)}) {
    Snapshot scene = ToSnapshot(universe, StatesFromPicture("A")).WithRule(rule.product());
    const Snapshot post = ToSnapshot(universe, StatesFromPicture("B"));
    scene = Must(universe.Union(scene, Must(universe.Shift(post, {distance, 2}))));
    ASSERT_EQ(PopulationAt(scene, distance + 1), 3);
    EXPECT_EQ(Must(Identify(universe, scene)).settles_at, distance + 2);
  }
}

TEST_F(Proofs, AnExpansionNeedsEveryPointAndTheRightPeriod) {
  const auto expands = [&](const Snapshot& start, int period, const std::vector<Point>& points) {
    const BigInt age = BigInt(1) << 30;
    const Snapshot earlier = Must(universe.Advance(start, age));
    const Snapshot later = Must(universe.Advance(earlier, period));
    return Must(ExpandsForEver({universe, {}}, {earlier, later, {}, age, points}));
  };
  EXPECT_TRUE(expands(gun, 60, {{0, 0}, {15, 15}}));
  EXPECT_TRUE(expands(gun, 60, {{0, 0}, {15, 15}, {-9, 2}}));
  EXPECT_FALSE(expands(gun, 60, {{0, 0}}));
  EXPECT_FALSE(expands(gun, 60, {{15, 15}}));
  EXPECT_FALSE(expands(gun, 20, {{0, 0}, {5, 5}}));
  // A block that the stream has yet to reach is not where a point that stands still would be.
  const Snapshot doomed = Must(universe.PaintRect(gun, {TenTo(9), TenTo(9), 2, 2}, 1));
  EXPECT_FALSE(expands(doomed, 60, {{0, 0}, {15, 15}}));
}

// From the stated generation on, the objects must do in the model just what they do alone.
void ExpectSettledInTheModel(const Snapshot& start, const Census& census, int generations) {
  Model whole{ToCells(start)};
  whole.Step(Narrow(Must(census.settles_at)));
  std::vector<Model> objects;
  for (const Census::Entry& entry : census.entries) {
    for (const Snapshot& object : entry.objects) objects.push_back({ToCells(object)});
  }
  for (; generations > 0; --generations, whole.Step()) {
    Cells apart;
    for (Model& object : objects) {
      apart.insert(object.cells.begin(), object.cells.end());
      object.Step();
    }
    ASSERT_EQ(apart, whole.cells) << whole.generation;
  }
}

TEST_F(Proofs, ShipsThatPassCloseBySettleAsInTheModel) {
  const std::array ships = {"spaceships/glider", "spaceships/lwss", "spaceships/hwss"};
  const std::array others = {"still-lifes/block", "oscillators/blinker", "spaceships/glider",
                             "oscillators/pentadecathlon", "spaceships/mwss"};
  int checked = 0;
  const int seeds = CostlySeedCount(300);
  for (int seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const char* ship = OneOf(random, ships);
    const char* other = OneOf(random, others);
    const Point step = Must(IdentityOf(LibraryPattern(universe, ship)).displacement);
    const Point aside{random.Between(-9, 12), random.Between(-9, 12)};
    const Snapshot scene = Beside(ship, other, OneOf(random, kSquareSymmetries),
                                  aside + Point{step.x * 20, step.y * 20});
    const Census census = Must(TakeCensus(universe, scene, {300}));
    if (!census.settles_at) continue;
    ++checked;
    ASSERT_NO_FATAL_FAILURE(ExpectSettledInTheModel(scene, census, 150));
  }
  EXPECT_GT(checked, seeds / 2);
}

TEST_F(Proofs, StatedGrowthHoldsFarBeyondWhereItWasProved) {
  const std::array machines = {"guns/gosper-glider-gun", "guns/p22-gun",
                               "puffers/blinker-puffer", "puffers/space-rake",
                               "puffers/backrake",       "spaceships/lwss"};
  int checked = 0;
  const int seeds = CostlySeedCount(24);
  for (int seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const char* first = OneOf(random, machines);
    const char* second = OneOf(random, machines);
    const Point offset{random.Between(100, 200), random.Between(-200, 200)};
    const Snapshot scene = Beside(first, second, OneOf(random, kSquareSymmetries), offset);
    const Identity identity = IdentityOf(scene);
    if (identity.kind != Identity::Kind::kGrowing) continue;
    ++checked;
    const BigInt periods = BigInt(random.Between(1, 999)) << 70;
    const Snapshot late = Must(universe.Advance(scene, periods * Must(identity.period)));
    const int more = random.Between(1, 99);
    EXPECT_EQ(PopulationAt(late, Must(identity.period) * more) - late.Population(),
              Must(identity.growth) * more);
  }
  EXPECT_GT(checked, seeds / 3);
}

TEST_F(Proofs, APatternThatIsAlreadySettledDoesNotSayWhenItSettled) {
  const Snapshot acorn = LibraryPattern(universe, "methuselahs/acorn");
  const Snapshot ash = Must(universe.Advance(acorn, 5300));
  EXPECT_EQ(Headline(IdentityOf(ash)), "Already settled by generation 5,300");
  EXPECT_EQ(Headline(Must(CountObjects(universe, ash))),
            "Already settled by generation 5,300 into 139 objects");
  EXPECT_EQ(Headline(IdentityOf(Must(universe.Advance(acorn, 5205)))),
            "Settles at generation 5,206");
}

TEST_F(Proofs, LargeObjectsOfOneKindAndPeriodAreToldApart) {
  // Any full rectangle is a still life here.
  Snapshot scene = InRule({}, "B/S345678");
  for (const Rect& slab : {Rect{0, 0, 150, 160}, Rect{200, 0, 160, 150}, Rect{400, 0, 100, 240}})
    scene = Must(universe.PaintRect(scene, slab, 1));
  const Census tally = Must(CountObjects(universe, scene));
  ASSERT_EQ(tally.entries.size(), 2U);
  EXPECT_EQ(tally.entries[0].count, 2U);
  EXPECT_EQ(tally.entries[0].apgcode, "ov_s24000");
  EXPECT_EQ(tally.entries[1].apgcode, "ov_s24000");
  EXPECT_NE(tally.entries[0].key, tally.entries[1].key);
}

TEST_F(Proofs, NoCellOffTheGridIsDropped) {
  const Snapshot block = LibraryPattern(universe, "still-lifes/block");
  for (const char* rule : {"B3/S23:P20,20", "LifeHistory:T20,20"}) {
    SCOPED_TRACE(rule);
    const Snapshot astray = InRule(Must(universe.Shift(block, {9, 500})), rule);
    EXPECT_EQ(IdentityOf(astray).name, "Block");
    EXPECT_EQ(Must(CountObjects(universe, astray)).entries.size(), 1U);
    EXPECT_TRUE(Must(ObjectAt(universe, astray, {10, 500})).HasSameCells(astray));
    const Snapshot too_wide = Must(universe.Union(astray, block));
    EXPECT_EQ(Must(FindAll(universe, too_wide, block)).count, 2);
    PlacementTally tally;
    for (const absl::Status& status :
         {Identify(universe, too_wide).status(), TakeCensus(universe, too_wide).status(),
          ObjectAt(universe, too_wide, {}).status(),
          TryPlacements(universe, {too_wide, InRule(block, rule)}, tally, {})})
      EXPECT_TRUE(absl::IsFailedPrecondition(status)) << status;
  }
}

}  // namespace
}  // namespace lifescope::testing
