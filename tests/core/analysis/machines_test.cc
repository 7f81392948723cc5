// Guns, puffers, rakes and breeders.

#include "base/geometry.h"
#include "base/numbers.h"
#include "lifescope/analysis.h"
#include "lifescope/library.h"
#include "lifescope/words.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

Cells CellsWithin(const Cells& cells, const Rect& box) {
  Cells within = cells;
  std::erase_if(within, [&](const Cell& cell) { return !box.Contains({cell.x, cell.y}); });
  return within;
}

// By the naive model, the window at the source must come back after its period and no sooner.
void ExpectWindowRepeats(Universe& universe, const Snapshot& start, const Source& source) {
  const int64_t period = Narrow(source.motion.period);
  const int64_t beats = 3000 / period + 1;
  const Point& step = source.motion.displacement;
  const Rect window = Grown(Moved(source.place, {step.x * beats, step.y * beats}), 68);
  const Snapshot later = Must(universe.Advance(start, beats * period));
  Model model{ToCells(Must(universe.Crop(later, Grown(window, 2 * period))))};
  const Cells first = CellsWithin(model.cells, window);
  ASSERT_FALSE(first.empty());
  for (int64_t age = 1; age <= period; ++age) {
    model.Step();
    const Cells back =
        Shifted(model.cells, -Narrow(step.x * age / period), -Narrow(step.y * age / period));
    EXPECT_EQ(CellsWithin(back, window) == first, age == period) << age;
  }
}

TEST(Sources, OfTheLibraryRepeatAsStated) {
  int checked = 0;
  for (const LibraryFile& file : LibraryFiles()) {
    if (!file.path.starts_with("guns/") && !file.path.starts_with("puffers/")) continue;
    SCOPED_TRACE(file.path);
    Universe universe = NewUniverse();
    const Snapshot pattern = Parsed(universe, file.text);
    const std::vector<Source> sources = Must(Identify(universe, pattern, {100'000})).sources;
    ASSERT_EQ(sources.size(), 1U);
    EXPECT_EQ(sources[0].kind == Source::Kind::kGun, file.path.starts_with("guns/"));
    EXPECT_EQ(sources[0].kind == Source::Kind::kRake, file.path.ends_with("rake.rle"));
    ExpectWindowRepeats(universe, pattern, sources[0]);
    ++checked;
  }
  EXPECT_GE(checked, 15);
}

TEST(Sources, SayWhatTheyEmitInAnyPlaceAndOrientation) {
  Universe universe = NewUniverse();
  Snapshot puffer =
      Must(universe.Turn(LibraryPattern(universe, "puffers/time-bomb"), Symmetry::kRotate180));
  puffer = Must(universe.Shift(puffer, {TenTo(30), -7}));
  const Identity identity = Must(Identify(universe, puffer, {100'000}));
  ASSERT_EQ(identity.sources.size(), 1U);
  const Source& source = identity.sources[0];
  EXPECT_EQ(source.motion.period, 384);
  EXPECT_EQ(SpeedText(source.motion, source.lattice), "c/12 diagonal");
  // The cells of what it emits are just what the population gains.
  BigInt cells;
  for (const Source::Emission& emission : source.emits)
    cells += Parsed(universe, emission.apgcode).Population() * emission.count;
  EXPECT_EQ(cells * Must(identity.period), Must(identity.growth) * source.motion.period);
}

TEST(Sources, AreOneForEachVelocity) {
  Universe universe = NewUniverse();
  const Snapshot gun = LibraryPattern(universe, "guns/gosper-glider-gun");
  const auto beside_gun = [&](const std::string& name) {
    const Snapshot other = Must(universe.Shift(LibraryPattern(universe, name), {-300, 300}));
    return Headline(Must(Identify(universe, Must(universe.Union(gun, other)), {100'000})));
  };
  EXPECT_EQ(beside_gun("guns/gosper-glider-gun"), "Gun, period 30: 2 gliders heading southeast");
  EXPECT_EQ(beside_gun("puffers/blinker-puffer"), "A gun and a puffer");
  EXPECT_EQ(beside_gun("spaceships/glider"), "Gun, period 30: a glider heading southeast");
}

TEST(Sources, IncludeAWickstretcherBesideAGun) {
  Universe universe = NewUniverse();
  const Snapshot stretcher = Must(ReadPatternFile(universe, LIFESCOPE_GOLLY_PATTERNS
                                                  "/Life/Puffers/zigzag-wickstretcher.rle"))
                                 .snapshot;
  const Snapshot gun =
      Must(universe.Shift(LibraryPattern(universe, "guns/gosper-glider-gun"), {900, 900}));
  EXPECT_EQ(Headline(Must(Identify(universe, Must(universe.Union(gun, stretcher)), {100'000}))),
            "A gun and a puffer");
}

TEST(Growth, ThatIsQuadraticIsCalledSo) {
  Universe universe = NewUniverse();
  const Snapshot replicator =
      Parsed(universe, "x = 0, y = 0, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!");
  EXPECT_FALSE(Must(Identify(universe, replicator, {3000})).kind == Verdict::Kind::kQuadratic);
  const Snapshot wedge = Parsed(universe, "x = 0, y = 0, rule = B12345678/S012345678\no!");
  const Identity identity = Must(Identify(universe, wedge, {200'000}));
  EXPECT_EQ(Headline(identity), "Quadratic growth");
  EXPECT_EQ(KindText(identity.kind), "quadratic");
  EXPECT_TRUE(Must(CountObjects(universe, wedge, {200'000})).grows());
}

TEST(Census, OfAPufferListsItsSourceAndItsTrail) {
  Universe universe = NewUniverse();
  const Snapshot puffer = LibraryPattern(universe, "puffers/blinker-puffer");
  const Census tally = Must(CountObjects(universe, puffer, {.locate = true}));
  EXPECT_TRUE(tally.grows());
  EXPECT_FALSE(tally.settles_at);
  ASSERT_EQ(tally.sources.size(), 1U);
  EXPECT_EQ(Headline(tally.sources[0]), "Puffer, c/2 orthogonal, period 8: a blinker");
  ASSERT_FALSE(tally.entries.empty());
  const Census::Entry& trail = tally.entries.front();
  EXPECT_EQ(trail.name, "Blinker");
  EXPECT_GT(trail.count * 16, Must(tally.counted_at));
  EXPECT_EQ(trail.matches.cells.Population(), trail.count * 3);
  const Snapshot then = Must(universe.Advance(puffer, Must(tally.counted_at)));
  EXPECT_TRUE(Must(universe.Difference(trail.matches.cells, then)).IsEmpty());
}

}  // namespace
}  // namespace lifescope::testing
