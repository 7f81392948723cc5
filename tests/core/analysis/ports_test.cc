#include "lifescope/ports.h"

#include "base/geometry.h"
#include "base/numbers.h"
#include "lifescope/words.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

class Ports : public ::testing::Test {
 protected:
  std::optional<PartFit> Fit(const Snapshot& pattern, const std::string& part, const Point& cell,
                             Symmetry preferred = Symmetry::kIdentity) {
    return Must(
        PartFitter(universe, pattern, LibraryPattern(universe, part)).FitNear(cell, preferred, {}));
  }
  Snapshot With(const Snapshot& pattern, const PartFit& fit) {
    return Must(universe.Union(pattern, fit.cells));
  }
  static Point Ahead(const Passage& passage, int steps) {
    const Point step = Must(passage.ship).motion.displacement;
    return MiddleCell(passage.place) + Point{step.x * steps, step.y * steps};
  }

  Universe universe = NewUniverse();
  const Snapshot glider = Parsed(universe, "bo$2bo$3o!");
};

TEST_F(Ports, EachPartDoesInTheModelWhatItsFitSays) {
  const std::array parts = {"still-lifes/eater-1",  "parts/reflectors/snark-and-glider",
                            "parts/eaters/eater-2", "parts/reflectors/buckaroo",
                            "parts/eaters/eater-5", "parts/reflectors/rectifier"};
  for (int seed = 0; seed < CostlySeedCount(6); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto turn = static_cast<Symmetry>(random.Between(0, 7));
    const Snapshot pattern =
        Must(universe.Advance(Must(universe.Turn(glider, turn)), random.Between(0, 9)));
    const int distance = random.Between(50, 70);
    const PartFit fit = Must(Fit(pattern, parts[seed % parts.size()],
                                 Apply(turn, Point{distance, distance + random.Between(-3, 3)}),
                                 static_cast<Symmetry>(random.Between(0, 7))));
    ASSERT_EQ(fit.outputs.size(), static_cast<size_t>(seed % 2));
    const BigInt end = (fit.outputs.empty() ? fit.input : fit.outputs[0]).generation + 400;
    Model together{ToCells(With(pattern, fit))};
    Model alone{ToCells(fit.cells)};
    for (Model* model : {&together, &alone}) model->Step(Narrow(end - pattern.generation()));
    for (const Cell& cell : alone.cells) ASSERT_EQ(together.cells.erase(cell), 1U);
    ASSERT_EQ(together.cells.size(), 5 * fit.outputs.size());
    for (const Passage& output : fit.outputs)
      EXPECT_EQ(MiddleCell(Must(ToSnapshot(universe, together.cells).Bounds())),
                Ahead(output, 100));
  }
}

TEST_F(Ports, FourSnarksCloseALoop) {
  Snapshot loop = glider;
  Point pointer{30, 30};
  PartFit fit;
  for (int corner = 0; corner < 4; ++corner) {
    const Point before = corner == 0 ? Point{1, 1} : Must(fit.outputs[0].ship).motion.displacement;
    for (const Symmetry turn : kSquareSymmetries) {
      fit = Must(Fit(loop, "parts/reflectors/snark", pointer, turn));
      if (Must(fit.outputs.at(0).ship).motion.displacement ==
          Apply(Symmetry::kRotateClockwise, before))
        break;
    }
    EXPECT_EQ(fit.joins_lane, corner == 3);
    loop = With(loop, fit);
    pointer = corner == 2 ? Point{-30, -30} : Ahead(fit.outputs[0], 60);
  }
  EXPECT_THAT(Headline(fit), ::testing::EndsWith("sends it southeast onto a lane that is in use"));
  EXPECT_EQ(Must(Identify(universe, loop)).kind, Identity::Kind::kOscillator);
}

TEST_F(Ports, APartGoesOnlyWhereItWorks) {
  const Snapshot gun = LibraryPattern(universe, "guns/gosper-glider-gun");
  EXPECT_EQ(
      Must(Identify(universe, With(gun, Must(Fit(gun, "still-lifes/eater-1", {63, 50}))))).kind,
      Identity::Kind::kSettles);
  // The stream is too dense for a Snark, and there is none behind the gun or beside its lane.
  EXPECT_THAT(ErrorOf(PartFitter(universe, gun, LibraryPattern(universe, "parts/reflectors/snark"))
                          .FitNear({63, 50}, Symmetry::kIdentity, {})),
              ::testing::HasSubstr("too dense"));
  EXPECT_FALSE(Fit(gun, "still-lifes/eater-1", {-37, -50}));
  EXPECT_FALSE(Fit(gun, "still-lifes/eater-1", {83, 50}));
  EXPECT_FALSE(Fit(gun, "still-lifes/block", {63, 50}));
  EXPECT_FALSE(Fit(gun, "spaceships/glider", {63, 50}));
  EXPECT_EQ(
      Headline(Must(Fit(Parsed(universe, "bo2bo$o$o3bo$4o!"), "still-lifes/eater-1", {-40, 2})))
          .substr(0, 13),
      "Eats the LWSS");
}

TEST_F(Ports, EachConduitTakesAHerschelWithItsOwnDelay) {
  const Snapshot herschel =
      Must(universe.Turn(Parsed(universe, "o$obo$3o$2bo!"), Symmetry::kTranspose));
  for (const auto& [name, delay] : std::map<std::string, int>{
           {"b60", 60}, {"r64", 64}, {"fx77", 77}, {"l112", 112}, {"f116", 116}, {"f117", 117}}) {
    SCOPED_TRACE(name);
    const PartFit fit = Must(Fit(herschel, "parts/conduits/" + name, {1, 1}));
    EXPECT_EQ(fit.outputs.at(0).generation, delay);
    if (delay != 64) continue;
    const PartFit next =
        Must(Fit(With(herschel, fit), "parts/conduits/f117", MiddleCell(fit.outputs[0].place)));
    EXPECT_EQ(Headline(next),
              "Takes the signal at generation 64, and passes it on 117 generations later");
  }
}

}  // namespace
}  // namespace lifescope::testing
