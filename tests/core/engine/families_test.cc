// Every family of rule on every grid, against the naive model.

#include <algorithm>

#include "engine/choice/adaptive_stepper.h"
#include "engine/engine.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

using ForcedStepper = std::optional<StepperKind>;
constexpr std::array<ForcedStepper, 3> kForcedSteppers = {StepperKind::kHashlife,
                                                          StepperKind::kTiles, std::nullopt};

GridShape ShapeFor(const RuleText& rule, int number) {
  if (!NeedsPlainGrid(rule)) return static_cast<GridShape>(number % kGridShapes);
  if (rule.name.starts_with('M') && number % 3 == 0) return GridShape::kShiftedTorus;
  return std::array{GridShape::kUnbounded, GridShape::kTorus, GridShape::kPlane,
                    GridShape::kUnbounded, GridShape::kTube}[number % 5];
}

StateModel RandomModel(Random& random, const RuleText& rule, const std::string& grid) {
  StateModel model(OnGrid(rule, grid));
  model.cells = RandomPatches(random, model);
  model.generation = random.Between(0, 3);
  return model;
}

// Steps by 1 to `most` generations, ending early once the effort would pass `effort`.
void StepWithin(StateModel& model, int most, int64_t effort) {
  const int64_t limit = model.effort() + effort;
  do {
    model.Step();
  } while (--most > 0 && model.effort() + model.NextEffort() < limit);
}

Snapshot RunForced(Universe& universe, const Snapshot& from, ForcedStepper stepper,
                   const BigInt& to) {
  AdaptiveStepper adaptive(Engine::Of(universe), from);
  adaptive.Force(stepper);
  Must(adaptive.RunTo(to, {}));
  return Must(adaptive.Capture({}));
}

std::string Heading(int seed, const StateModel& model) {
  return "seed " + std::to_string(seed) + ", " + model.text().name.substr(0, 300) + "\n" +
         model.text().file.substr(0, 1500);
}

std::string NameOf(ForcedStepper stepper) {
  if (!stepper) return "the automatic choice";
  return *stepper == StepperKind::kTiles ? "tiles" : "Hashlife";
}

// Somewhere far away that the rule and its grid cannot tell from the origin.
Point FarOffset(Random& random, const StateModel& model) {
  const auto along = [&](int64_t side) {
    const BigInt far = OneOf(random, std::array{BigInt(0), TenTo(30), -(BigInt(1) << 62)});
    return side == 0 ? far + 2 * random.Between(-20, 20) : BigInt(0);
  };
  return {along(model.grid().width()), along(model.grid().height())};
}

// Takes turns between the steppers, sometimes stops one part of the way, and may force collections.
void ExpectAnEventfulRunAgrees(Universe& universe, Random& random, StateModel& model) {
  // Collections are slow, so a run that is full of them is short.
  const bool collects = random.Between(0, 2) == 0;
  const Point offset = FarOffset(random, model);
  AdaptiveStepper adaptive(Engine::Of(universe),
                           Must(universe.Shift(ToSnapshot(universe, model), offset)));
  for (int leg = 0, turn = random.Between(0, 2); leg < 4; ++leg) {
    StepWithin(model, random.Between(1, leg < 2 || collects ? 6 : 150), 8000);
    const ForcedStepper stepper = kForcedSteppers[(turn + leg) % 3];
    SCOPED_TRACE(NameOf(stepper) + " to generation " + std::to_string(model.generation));
    adaptive.Force(stepper);
    Engine::Of(universe).store()->CollectEvery(collects ? 53 << 2 * leg : 0);
    if (random.Between(0, 1) == 0) {
      std::atomic<int64_t> checks = random.Between(0, 12);
      const absl::Status status = adaptive.RunTo(model.generation, Interrupt::AfterChecks(checks));
      ASSERT_TRUE(checks < 0 ? absl::IsCancelled(status) : status.ok()) << status;
    }
    Must(adaptive.RunTo(model.generation, {}));
    const BigInt population = adaptive.Population();
    const std::optional<Rect> bounds = adaptive.Bounds();
    const Snapshot result = Must(adaptive.Capture({}));
    ASSERT_EQ(Differences(ToStates(Must(universe.Shift(result, -offset))), model.cells), "");
    ASSERT_EQ(result.generation(), model.generation);
    ASSERT_EQ(population, model.cells.size());
    ASSERT_EQ(bounds, result.Bounds());
  }
}

class Families : public ::testing::TestWithParam<int> {
 protected:
  static RuleKind kind() { return static_cast<RuleKind>(GetParam()); }
  static Random RandomFor(int seed, int test) {
    return Random((seed * 20 + GetParam()) * 10 + test);
  }
};
INSTANTIATE_TEST_SUITE_P(Kinds, Families, ::testing::Range<int>(0, kRuleKindNames.size()),
                         [](const auto& kind) { return std::string(kRuleKindNames[kind.param]); });

// Random states are rarely all low enough for the bit kernel.
TEST(Marks, SquaresWithOnlyLowStatesAgreeWithTheModel) {
  Universe home = NewUniverseWithoutBoard();
  for (int seed = 0; seed < CostlySeedCount(24); ++seed) {
    Random random(seed);
    const RuleKind kind = seed % 2 == 0 ? RuleKind::kHistory : RuleKind::kSuper;
    StateModel model(seed % 3 == 0 ? RuleText{seed % 2 == 0 ? "LifeHistory" : "LifeSuper"}
                                   : RandomRule(random, kind, seed / 2));
    SCOPED_TRACE(Heading(seed, model));
    model.cells = RandomStates(random, 50, 14, 6);
    // A block is always alive, and a higher state sends its squares to the byte kernel.
    model.cells.merge(Shifted(StatesFromPicture("EE/EC"), -40, 0));
    if (seed % 4 < 2)
      model.cells[{random.Between(0, 49), 5}] = random.Between(6, model.states() - 1);
    const Snapshot start = ToSnapshot(home, model);
    StepWithin(model, random.Between(1, 40), 40'000);
    for (const Kernel& kernel : AvailableKernels()) {
      Universe universe = NewUniverseWithoutBoard(64);
      Must(universe.UseKernel(kernel.name));
      Engine::Of(universe).store()->CollectEvery(seed % 5 == 0 ? 7 : 0);
      const Snapshot result = RunForced(universe, start, StepperKind::kHashlife, model.generation);
      ASSERT_EQ(Differences(ToStates(result), model.cells), "") << kernel.name;
    }
  }
}

TEST_P(Families, EveryKernelAndStepperAgreesWithTheModel) {
  Universe home = NewUniverseWithoutBoard();
  int lively = 0;
  const int seeds = CostlySeedCount(kind() == RuleKind::kWideRange ? 18 : 21);
  for (int seed = 0; seed < seeds; ++seed) {
    Random random = RandomFor(seed, 0);
    StateModel model(RandomRule(random, kind(), seed));
    SCOPED_TRACE(Heading(seed, model));
    const int side = kind() == RuleKind::kWideRange ? 12 : 40;
    model.cells = Shifted(RandomStates(random, side, side, model.states()), -side / 2, -7);
    model.generation = seed % 2;
    const Snapshot start = ToSnapshot(home, model);
    const States first_cells = model.cells;
    StepWithin(model, random.Between(1, 20), 12'000);
    lively += int{!model.cells.empty() && model.cells != first_cells};
    const Snapshot end = ToSnapshot(home, model.cells);
    for (const Kernel& kernel : AvailableKernels()) {
      for (const StepperKind stepper : {StepperKind::kHashlife, StepperKind::kTiles}) {
        Universe universe = NewUniverseWithoutBoard(64);
        Must(universe.UseKernel(kernel.name));
        const Snapshot result = RunForced(universe, start, stepper, model.generation);
        ASSERT_TRUE(result.HasSameCells(end))
            << kernel.name << ", " << NameOf(stepper) << " to generation " << model.generation
            << ": " << Differences(ToStates(result), model.cells);
      }
    }
  }
  EXPECT_GE(lively, seeds / 3);
}

TEST_P(Families, ThreadedRunsWithStopsAndCollectionsAgreeOnEveryGrid) {
  int lively = 0;
  const int seeds = CostlySeedCount(kind() == RuleKind::kWideRange ? 10 : 4 * kGridShapes);
  for (int seed = 0; seed < seeds; ++seed) {
    Random random = RandomFor(seed, 1);
    const RuleText rule = RandomRule(random, kind(), random.Between(0, 999));
    StateModel model = RandomModel(random, rule, RandomGrid(random, ShapeFor(rule, seed)));
    SCOPED_TRACE(Heading(seed, model));
    // A state that the rule lacks.
    if (model.states() < 256 && seed % 4 == 0) model.cells.begin()->second = 255;
    Universe universe = NewUniverseWithoutBoard(16, OneOf(random, std::array{1, 2, 2, 3}));
    Must(universe.UseKernel(AvailableKernels()[seed % AvailableKernels().size()].name));
    Engine::Of(universe).pool().ShareEagerly();
    ASSERT_NO_FATAL_FAILURE(ExpectAnEventfulRunAgrees(universe, random, model));
    lively += int{!model.cells.empty()};
  }
  EXPECT_GE(lively, seeds / 5);
}

// These runs are too long for the model. They reach the tiles' sleep and Hashlife's longer steps.
TEST_P(Families, ThreadedSteppersAgreeWithEachOtherOnLongerRuns) {
  for (int seed = 0; seed < CostlySeedCount(kGridShapes); ++seed) {
    Random random = RandomFor(seed, 2);
    const RuleText rule = RandomRule(random, kind(), random.Between(0, 999));
    const StateModel model = RandomModel(random, rule, RandomGrid(random, ShapeFor(rule, seed)));
    SCOPED_TRACE(Heading(seed, model));
    Universe universe = NewUniverseWithoutBoard(256, 2);
    Engine::Of(universe).pool().ShareEagerly();
    const Snapshot start = ToSnapshot(universe, model);
    const int to = 4 + random.Between(100, 200) / model.range();
    const Snapshot by_tiles = RunForced(universe, start, StepperKind::kTiles, to);
    ASSERT_TRUE(RunForced(universe, start, StepperKind::kHashlife, to).HasSameCells(by_tiles));
  }
}

// The model's cells at any generation, however large, if it repeats soon enough.
std::optional<States> ByRepetition(StateModel model, const BigInt& generation) {
  std::map<std::pair<int64_t, States>, int64_t> seen;
  while (model.effort() < 20'000) {
    model.Step();
    const auto [earlier, is_new] =
        seen.try_emplace({model.generation % 2, model.cells}, model.generation);
    if (is_new) continue;
    const BigInt period = model.generation - earlier->second;
    model.Step(Must(((generation - model.generation) % period).ToInt64()));
    return model.cells;
  }
  return std::nullopt;
}

TEST_P(Families, ASmallGridGoesToAnyGeneration) {
  const std::vector<std::string> grids = {":T7,6", ":P8,7",  ":T6+1,5", ":K6*+1,5",
                                          ":C5,6", ":K5,6*", ":S6"};
  int repeated = 0;
  // Few seeds may all be too slow to repeat, so more follow until one does.
  for (int seed = 0; seed < CostlySeedCount(14) || (repeated == 0 && seed < 14); ++seed) {
    Random random = RandomFor(seed, 3);
    const RuleText rule = RandomRule(random, kind(), seed);
    const StateModel model =
        RandomModel(random, rule, grids[seed % (NeedsPlainGrid(rule) ? 2 : 7)]);
    SCOPED_TRACE(Heading(seed, model));
    const BigInt generation = TenTo(100) + random.Between(0, 99);
    const std::optional<States> expected = ByRepetition(model, generation);
    if (!expected) continue;
    ++repeated;
    Universe universe = NewUniverseWithoutBoard(64);
    const Snapshot result =
        RunForced(universe, ToSnapshot(universe, model), std::nullopt, generation);
    ASSERT_EQ(Differences(ToStates(result), *expected), "");
  }
  EXPECT_GT(repeated, 0);
}

TEST(RestlessRules, FillAFiniteGridEvenFromNothing) {
  for (int seed = 0; seed < CostlySeedCount(24); ++seed) {
    Random random(seed);
    const RuleText rule =
        RandomRestlessRule(random, seed % 4 == 0 ? RuleKind::kTree : RuleKind::kTable, seed);
    StateModel model = RandomModel(
        random, rule,
        RandomGrid(random, static_cast<GridShape>(1 + seed % 6), /*may_be_vast=*/false));
    SCOPED_TRACE(Heading(seed, model));
    if (random.Between(0, 1) == 0) model.cells.clear();
    Universe universe = NewUniverseWithoutBoard(64, 1 + seed % 2);
    ASSERT_NO_FATAL_FAILURE(ExpectAnEventfulRunAgrees(universe, random, model));
  }
}

// Soups seldom make these states meet in every way, so each meeting is set up on its own.
TEST(VonNeumannRules, AgreeWithTheModelOnRandomNeighbourhoods) {
  for (const char* name : {"JvN29", "Nobili32", "Hutton32"}) {
    StateModel model({name});
    Random random(model.states());
    const int side = 4 * CostlySeedCount(90);
    for (const Cell& cell : random.Soup(360, side, 90)) {
      model.cells[cell] = random.Between(1, model.states() - 1);
    }
    Universe universe = NewUniverseWithoutBoard();
    const Snapshot result = Must(universe.Advance(ToSnapshot(universe, model), 1));
    model.Step();
    EXPECT_EQ(Differences(ToStates(result), model.cells), "") << name;
  }
}

TEST(Grids, AGliderComesRoundAfterAGoogolOfGenerations) {
  Universe universe = NewUniverseWithoutBoard();
  for (const auto& [grid, period] : {std::pair{":T20,30", 240}, std::pair{":K16*,16", 128}}) {
    StateModel model({std::string("B3/S23") + grid});
    model.cells = StatesFromPicture(".A/..A/AAA");
    const Snapshot far = Must(universe.Advance(ToSnapshot(universe, model), TenTo(100)));
    model.Step(period + Must((TenTo(100) % period).ToInt64()));
    EXPECT_EQ(ToStates(far), model.cells) << grid;
    EXPECT_EQ(far.Population(), 5);
  }
}

}  // namespace
}  // namespace lifescope::testing
