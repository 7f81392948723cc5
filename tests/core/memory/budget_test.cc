// The budget as the system sees it. tests/app/cli/budget_test.cc does the same for whole commands.

#include <thread>

#include "base/geometry.h"
#include "engine/choice/adaptive_stepper.h"
#include "lifescope/analysis.h"
#include "lifescope/pattern_builder.h"
#include "support/helpers.h"
#include "support/random_rules.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

// A process may have 64 MiB beyond its budget, of which the program itself takes up to 12.
constexpr size_t kAllowance = 64 - 12;

class Budget : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!kResidentMemoryIsOurs) GTEST_SKIP() << "a sanitizer has memory of its own";
  }
};

// A square of side 2^`level` whose rows are all alike, and random.
Snapshot RandomColumns(Universe& universe, int level) {
  PatternBuilder builder(universe, {0, 1});
  Random random(level);
  for (int x = 0; x < 1 << level; x += 32) builder.Add(x + random.Between(0, 1), 0);
  Snapshot columns = Must(builder.Finish());
  for (int done = 5; done < level; ++done) {
    columns = Must(universe.Union(columns, Must(universe.Shift(columns, {0, 1 << done}))));
  }
  return columns;
}

// Fills the universe's budget with results that nothing needs.
void FillWithGarbage(Universe& universe) {
  const Snapshot soup = LargeSoup(universe, 2048);
  for (int i = 1; universe.memory_used() < universe.memory_budget() / 10 * 9; ++i) {
    Must(universe.Shift(soup, {i % 32, i / 32}));
  }
}

TEST_F(Budget, HoldsWhileRowsAreCrossedWithColumns) {
  Universe universe = NewUniverse(32);
  const PeakMemory peak;
  const Snapshot columns = RandomColumns(universe, 20);
  const Snapshot rows =
      Must(universe.Shift(Must(universe.Turn(columns, Symmetry::kTranspose)), {5, 7}));
  EXPECT_TRUE(Must(universe.Intersection(columns, rows)).IsEmpty());
  EXPECT_LE(peak.RiseInMebibytes(), 32 + kAllowance);
}

TEST_F(Budget, HoldsInARunThatKeepsCollecting) {
  const PeakMemory peak;
  Universe universe = NewUniverse(24, 2);
  const Snapshot breeder =
      Must(ReadPatternFile(universe, LIFESCOPE_GOLLY_PATTERNS "/Life/Miscellaneous/twinprimes.rle"))
          .snapshot;
  EXPECT_EQ(Must(universe.Advance(breeder, 1 << 18)).Population(), 1130855);
  // A step has no working tables, so it needs next to none of the allowance.
  EXPECT_LE(peak.RiseInMebibytes(), 24 + 12U);
}

TEST_F(Budget, HoldsInACensusThatListsAQuarterOfAMillionObjects) {
  const PeakMemory peak;
  Universe universe = NewUniverse(32);
  PatternBuilder builder(universe);
  for (int y = 0; y < 2000; y += y % 4 == 0 ? 1 : 3) {
    for (int x = 0; x < 2000; x += 4) builder.Add(x, y, 2);
  }
  EXPECT_EQ(Must(TakeCensus(universe, Must(builder.Finish()))).entries.at(0).objects.size(),
            250'000U);
  // The allowance has room for the caller's list, but Wine's heap spends more on each object.
  const bool is_windows = std::filesystem::path::preferred_separator == '\\';
  EXPECT_LE(peak.RiseInMebibytes(), 32 + kAllowance + (is_windows ? 7 : 0));
}

TEST_F(Budget, HoldsWhileStatesArePaintedAndPicked) {
  Universe universe = NewUniverse(32);
  const PeakMemory peak;
  const Snapshot soup = LargeSoup(universe, 2048);
  const Rect left{0, 0, 1001, 2048};
  const BigInt on_the_left = Must(universe.Crop(soup, left)).Population();
  for (int state = 255; state > 200; --state) {
    const Snapshot paint = Must(universe.PaintRect({}, Moved(left, {state, 0}), state));
    const Snapshot moved = Must(universe.Shift(soup, {state, 0}));
    const Snapshot both = Must(universe.Union(moved, Must(universe.Intersection(paint, moved))));
    ASSERT_EQ(Must(universe.CellsInState(both, state)).Population(), on_the_left);
    ASSERT_TRUE(Must(universe.ChangeRule(both, Rule())).HasSameCells(moved));
  }
  EXPECT_LE(peak.RiseInMebibytes(), 32 + kAllowance);
}

TEST_F(Budget, StopsAnExplosionInAnyFamilyAndKeepsTheUniverseFit) {
  for (const char* rule : {"1/2/9", "R4,C0,S1-2,5,B2,4,7,9,12", "B2/S:T0,3000"}) {
    for (const StepperKind kind : {StepperKind::kHashlife, StepperKind::kTiles}) {
      SCOPED_TRACE(rule);
      const PeakMemory peak;
      Universe universe = NewUniverse(1, 2);
      StateModel model({rule});
      Random random(1);
      model.cells = RandomStates(random, 30, 30, 2);
      const Snapshot start = ToSnapshot(universe, model);
      {
        AdaptiveStepper stepper(Engine::Of(universe), start);
        stepper.Force(kind);
        const absl::Status status = stepper.RunTo(1'000'000, {});
        EXPECT_TRUE(absl::IsResourceExhausted(status)) << status;
      }
      EXPECT_LE(universe.memory_used(), universe.memory_budget());
      EXPECT_LE(peak.RiseInMebibytes(), 1 + kAllowance);
      model.Step(5);
      EXPECT_EQ(ToStates(Must(universe.Advance(start, 5))), model.cells);
    }
  }
}

TEST_F(Budget, HoldsInARunOfATableThatKeepsCollecting) {
  const PeakMemory peak;
  Universe universe = NewUniverse(16, 2);
  const Snapshot computer =
      Must(ReadPatternFile(universe, LIFESCOPE_GOLLY_PATTERNS "/WireWorld/primes.mc")).snapshot;
  EXPECT_EQ(Must(universe.Advance(computer, 1 << 17)).Population(), computer.Population());
  EXPECT_GT(Engine::Of(universe).store()->collections(), 0U);
  EXPECT_LE(peak.RiseInMebibytes(), 16 + kAllowance);
}

TEST_F(Budget, MemoryGoesBackToTheSystem) {
  Universe universe = NewUniverse(400);
  const Cells cells = Random(2).Soup(300, 300);
  const size_t before = ResidentMebibytes();
  FillWithGarbage(universe);
  const Snapshot kept = ToSnapshot(universe, cells);
  EXPECT_GT(ResidentMebibytes(), before + 300);
  Must(universe.ReleaseMemory());
  EXPECT_LT(ResidentMebibytes(), before + 10);
  EXPECT_LT(universe.memory_used(), size_t{10} << 20);
  EXPECT_TRUE(ToSnapshot(universe, cells).HasSameCells(kept));
  FillWithGarbage(universe);
  EXPECT_EQ(ToCells(kept), cells);
}

TEST_F(Budget, SiblingsShareOneBudget) {
  Universe universe = NewUniverse(200);
  FillWithGarbage(universe);
  const PeakMemory peak;
  {
    Universe sibling = Must(universe.CreateSibling({size_t{100} << 20, 1}));
    FillWithGarbage(sibling);
    EXPECT_GT(universe.memory_used(), size_t{100} << 20);
    FillWithGarbage(universe);
  }
  // It was nine tenths full to begin with.
  EXPECT_LE(peak.RiseInMebibytes(), 20 + kAllowance);
  Must(universe.ReleaseMemory());
  EXPECT_LT(universe.memory_used(), size_t{10} << 20);
}

TEST_F(Budget, HoldsHoweverManySiblingsThereAre) {
  Universe roomy = NewUniverse();
  const Snapshot soup = LargeSoup(roomy, 2048);
  const PeakMemory peak;
  Universe universe = NewUniverse(8);
  std::vector<Snapshot> kept;  // Each keeps its sibling's memory.
  while (kept.size() < 200) {
    const absl::StatusOr<Snapshot> moved = Must(universe.CreateSibling({0, 1})).Shift(soup, {1, 1});
    if (absl::IsResourceExhausted(moved.status())) break;
    kept.push_back(Must(moved));
  }
  EXPECT_GT(kept.size(), 6U);
  EXPECT_LE(peak.RiseInMebibytes(), 8 + kAllowance);
}

TEST(Siblings, RepayWhatTheyReleaseAndCanBorrowAgain) {
  Universe universe = NewUniverse(200);
  Universe sibling = Must(universe.CreateSibling({0, 1}));
  for (int round = 0; round < 2; ++round) {
    Must(sibling.ReserveMemory(size_t{40} << 20));
    EXPECT_GT(universe.memory_used(), size_t{30} << 20);
    Must(sibling.ReleaseMemory());
    EXPECT_LT(universe.memory_used(), size_t{10} << 20);
  }
}

TEST(ThreadedSiblings, BorrowWhileTheLenderIsInMidStep) {
  Universe universe = NewUniverse(24, 2);
  Model model{Random(3).Soup(200, 200)};
  const Snapshot soup = ToSnapshot(universe, model);
  model.Step(64);
  std::atomic<bool> done = false;
  std::jthread borrower([&] {
    for (int round = 0; round < 3; ++round) {
      Universe sibling = Must(universe.CreateSibling({size_t{12} << 20, 1}));
      for (int i = 0; i < 1000; ++i) Must(sibling.Shift(soup, {i % 32, i / 32}));
    }
    done = true;
  });
  for (int i = 0; !done; ++i) {
    const Point offset{i % 32, i / 32 % 32};
    const Snapshot later = Must(universe.Advance(Must(universe.Shift(soup, offset)), 64));
    ASSERT_EQ(ToCells(Must(universe.Shift(later, -offset))), model.cells);
  }
}

}  // namespace
}  // namespace lifescope::testing
