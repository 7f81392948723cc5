#include "base/platform.h"
#include "engine/hashlife/bit_base_case.h"
#include "engine/hashlife/leap.h"
#include "engine/hashlife/step_sizer.h"
#include "lifescope/analysis.h"
#include "lifescope/simulation.h"
#include "store/leaf_ops.h"
#include "support/helpers.h"
#include "support/random_rules.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

// A rule of range 4, under which every cell moves four places east and one north.
class Drift : public BitBaseCase {
 public:
  using BitBaseCase::BitBaseCase;

  uint32_t id() const override { return 1000; }
  int log2_horizon() const override { return 2; }
  bool Evolve(std::span<const NodeId> nodes, int generations, std::span<NodeId> results,
              NodeWriter& writer) const override {
    const NodeStore& store = writer.store();
    for (size_t i = 0; i < nodes.size(); ++i) {
      const Leaf centre = LeafWindow(store.leaves(store.children(nodes[i])), 16 - 4 * generations,
                                     16 + generations);
      if (!writer.Intern({&centre, 1}, results.subspan(i, 1))) return false;
    }
    return true;
  }
};

TEST(Hashlife, RunsAnyBaseCase) {
  Universe universe = NewUniverseWithoutBoard(16, 2);
  Engine& engine = Engine::Of(universe);
  const Cells cells = Random(1).Scatter();
  const Drift drift(engine.kernel(), engine.Compile(Rule(), 0));
  for (const int64_t generations : {1, 2, 3, 4, 8, 64, 1 << 20, 37 << kLeastMixedBit}) {
    EXPECT_EQ(ToCells(Must(Leap(engine, drift, ToSnapshot(universe, cells), generations, {}))),
              Shifted(cells, 4 * generations, -generations));
  }
}

class ThreadedLeaps : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, ThreadedLeaps, ::testing::Values(1, 2));

TEST_P(ThreadedLeaps, AMixedStepAgreesWithTheModel) {
  for (int seed = 0; seed < CostlySeedCount(6); ++seed) {
    Random random(seed * 10 + GetParam());
    Universe universe = NewUniverseWithoutBoard(16, GetParam());
    Engine& engine = Engine::Of(universe);
    engine.pool().ShareEagerly();
    engine.store()->CollectEvery(seed % 2 * 19);
    Model model{random.Scatter()};
    const Snapshot start = ToSnapshot(universe, model);
    const int generations = std::array{3, 5, 6, 7, 10, 13}[seed % 6] << kLeastMixedBit;
    model.Step(generations);
    ASSERT_EQ(ToCells(Must(Leap(engine, start, generations, {}))), model.cells) << seed;
  }
}

TEST(Hashlife, CoversAThousandBitsOnADeepTreeInFewSteps) {
  Universe universe = NewUniverseWithoutBoard(1024);
  const Snapshot gun = LibraryPattern(universe, "guns/gosper-glider-gun");
  const BigInt far = BigInt(1) << 2000;
  Simulation simulation = Must(Simulation::Start(universe, Must(universe.Advance(gun, far))));
  int steps = 0;
  Must(simulation.RunTo(2 * far - 1, {}, [&] {
    ++steps;
    return absl::OkStatus();
  }));
  EXPECT_LT(steps, 1000);
  EXPECT_TRUE(Must(simulation.Capture()).HasSameCells(Must(universe.Advance(gun, 2 * far - 1))));
}

// Calls everything that walks a tree, on one that is 3,985 levels deep.
void ExerciseADeepPattern() {
  Universe universe = NewUniverseWithoutBoard();
  Universe other = NewUniverseWithoutBoard();
  const Snapshot glider = Parsed(universe, "bo$2bo$3o!");
  const Point far{TenTo(1199) / 4, TenTo(1199) / 4};
  const Snapshot flown = Must(universe.Advance(Must(universe.Shift(glider, far)), 4));
  EXPECT_TRUE(Must(other.Shift(glider, far + Point{1, 1})).HasSameCells(flown));
  EXPECT_EQ(Picture(ToCells(Must(other.Shift(flown, -far)))), ".O/..O/OOO");
  for (const Format format : {Format::kRle, Format::kMacrocell, Format::kLife106}) {
    EXPECT_TRUE(Parsed(universe, Must(FormatPattern(format, flown))).HasSameCells(flown));
  }
  const Snapshot solid = Must(universe.PaintRect({}, {0, 0, far.x * 2, far.y * 2}, 1));
  EXPECT_EQ(Must(universe.Turn(Must(universe.Difference(solid, flown)), Symmetry::kTranspose))
                .Population(),
            far.x * far.y * 4 - 5);
  EXPECT_EQ(Must(TakeCensus(universe, flown)).entries.at(0).name, "Glider");
}

TEST(Hashlife, TheDeepestTreesWorkOnASmallStack) {
  // macOS gives a thread 512 KiB, and musl 128. A sanitizer makes every frame larger.
  Must(platform::Thread::Start(ExerciseADeepPattern, size_t{kSanitized ? 512 : 128} << 10));
}

constexpr Seconds kQuick{0};
constexpr Seconds kPace{1};

int NextStep(const StepSizer& sizer) { return sizer.NextLog2Step(BigInt(1) << 100); }

TEST(StepSizer, TakesTheOddGenerationsInOneStep) {
  StepSizer sizer(6, 4);
  std::vector<BigInt> steps;
  for (BigInt left = 999; left > 0; left -= steps.back()) {
    Must(sizer.Step(left, Seconds(1000), [&](const BigInt& step) {
      steps.push_back(step);
      return absl::OkStatus();
    }));
  }
  EXPECT_THAT(steps, ::testing::ElementsAre(7, 32, 64, 128, 256, 512));
}

TEST(StepSizer, StaysBelowASizeThatHasJustFailed) {
  StepSizer sizer;
  while (NextStep(sizer) < 20) sizer.Succeeded(NextStep(sizer), kQuick, kPace);
  int failures = 0;
  int steps_of_19 = 0;
  for (int step = 0; step < 1000; ++step) {
    const int log2_step = NextStep(sizer);
    if (log2_step >= 20) {
      ++failures;
      ASSERT_TRUE(sizer.RanOutOfMemory(log2_step));
    } else {
      steps_of_19 += int{log2_step == 19};
      sizer.Succeeded(log2_step, kQuick, kPace);
    }
  }
  // It does try again now and then, since the pattern may have calmed down.
  EXPECT_THAT(failures, ::testing::AllOf(::testing::Gt(3), ::testing::Lt(10)));
  EXPECT_GT(steps_of_19, 950);
}

TEST(StepSizer, GivesUpOnlyWhenOneGenerationFails) {
  StepSizer sizer;
  while (NextStep(sizer) < 90) sizer.Succeeded(NextStep(sizer), kQuick, kPace);
  int tries = 0;
  while (sizer.RanOutOfMemory(NextStep(sizer))) ++tries;
  EXPECT_EQ(NextStep(sizer), 0);
  EXPECT_LT(tries, 8);
}

}  // namespace
}  // namespace lifescope::testing
