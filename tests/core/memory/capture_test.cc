// What a run has reached when its budget is small.

#include "absl/strings/str_cat.h"
#include "base/platform.h"
#include "lifescope/simulation.h"
#include "support/helpers.h"
#include "support/random_rules.h"
#include "support/steppers.h"

namespace lifescope::testing {
namespace {

// A run of a table makes no leaves, and scatters its nodes over all the memory that there is.
TEST(Capture, FindsRoomAfterARunOfATableHasFilledTheBudget) {
  Universe roomy = NewUniverse();
  const Snapshot loop =
      Must(ReadPatternFile(roomy, LIFESCOPE_GOLLY_PATTERNS "/Loops/Byl-Loop.rle")).snapshot;
  Universe small = NewUniverse(2);
  Simulation simulation = Must(Simulation::Start(small, loop));
  for (const int generation : {100'000, 130'001}) {
    Must(simulation.RunTo(generation));
    EXPECT_TRUE(Must(simulation.Capture()).HasSameCells(Must(roomy.Advance(loop, generation))));
  }
}

TEST(Capture, AfterTilesHaveTakenAllTheRoomLeavesALateGeneration) {
  for (const char* rule : {"B2/S", "/2/3"}) {
    SCOPED_TRACE(rule);
    Universe roomy = NewUniverse();
    const Snapshot soup =
        ToSnapshot(roomy, Random(1).Soup(30, 30)).WithRule(Must(Rule::Parse(rule)));
    Universe small = NewUniverse(8);
    const std::shared_ptr<void> other_work = Must(small.ReserveMemory(size_t{6} << 20));
    AdaptiveStepper stepper(Engine::Of(small), soup);
    stepper.Force(StepperKind::kTiles);
    ASSERT_TRUE(absl::IsResourceExhausted(stepper.RunTo(1'000'000, {})));
    const BigInt reached = stepper.generation();
    ASSERT_TRUE(absl::IsResourceExhausted(stepper.CaptureOrCatchUp({}).status()));
    const Snapshot last = stepper.last_captured();
    EXPECT_GT(last.generation() * 2, reached);
    EXPECT_EQ(stepper.generation(), last.generation());
    EXPECT_TRUE(last.HasSameCells(Must(roomy.Advance(soup, last.generation()))));
  }
}

// A trail of high states is tiny as blocks, but takes nine planes of leaves as a Snapshot.
TEST(Capture, ThatDoesNotFitKeepsThePresentOfARunThatCanGoOn) {
  if (platform::ProcessLimits().free_address_bytes)
    GTEST_SKIP() << "under a limit on addresses, no room is kept for a budget to rise";
  // Each cell grows a trail to the east, whose states do not repeat with the width of a leaf.
  std::string table = "@TABLE\nn_states:256\nneighborhood:oneDimensional\nsymmetries:none\n";
  for (int state = 1; state < 256; ++state) {
    table += absl::StrCat("0,", state, ",0,", state * 37 % 251 + 1, "\n");
  }
  const Rule rule = Must(Rule::Parse("Trail", {.files = {{"Trail.rule", table}}}));
  States seeds;
  for (int row = 0; row < 64; ++row) seeds[{0, row * 33}] = row + 1;
  Universe roomy = NewUniverse();
  const Snapshot start = ToSnapshot(roomy, seeds).WithRule(rule);
  Universe small = NewUniverse(2);
  AdaptiveStepper stepper(Engine::Of(small), start);
  // The clock might choose tiles, for which this budget is too small.
  stepper.Force(StepperKind::kHashlife);
  Must(stepper.RunTo(2048, {}));
  ASSERT_TRUE(absl::IsResourceExhausted(stepper.CaptureOrCatchUp({}).status()));
  EXPECT_EQ(stepper.generation(), 2048);
  const Snapshot last = stepper.last_captured();
  EXPECT_GT(last.generation(), 100);
  EXPECT_TRUE(last.HasSameCells(Must(roomy.Advance(start, last.generation()))));

  // A switch needs a Snapshot too, and its failure must not end the run.
  stepper.Force(StepperKind::kTiles);
  Must(stepper.RunTo(2050, {}));
  EXPECT_EQ(stepper.last_captured().generation(), last.generation());
  Must(small.SetOptions({size_t{64} << 20, 1}));
  EXPECT_TRUE(Must(stepper.Capture({})).HasSameCells(Must(roomy.Advance(start, 2050))));
}

}  // namespace
}  // namespace lifescope::testing
