#include "engine/tiles/byte_tile_stepper.h"

#include <gtest/gtest.h>

#include "support/helpers.h"

namespace lifescope::testing {
namespace {

TEST(ByteTiles, AGenerationStoppedHalfwayCarriesOnFromThere) {
  Universe universe = NewUniverse();
  Engine& engine = Engine::Of(universe);
  // A circle has so many taps that this generation is computed in several parts.
  const Snapshot soup =
      LargeSoup(universe, 1024).WithRule(Must(Rule::Parse("R60,C3,S5000-5800,B5700-5900,NC")));
  const auto stopped = Must(ByteTileStepper::Create(engine, soup, {}));
  int stops_in_mid_generation = 0;
  while (stopped->generation() == 0) {
    ASSERT_TRUE(Must(stopped->Capture({})).HasSameCells(soup));
    // One check is allowed, so that each try gets a little further.
    std::atomic<int64_t> checks = 1;
    const absl::Status status = stopped->Step(1, Seconds(1), Interrupt::AfterChecks(checks));
    stops_in_mid_generation += int{absl::IsCancelled(status)};
  }
  Must(stopped->Step(1, Seconds(1), {}));

  const auto unstopped = Must(ByteTileStepper::Create(engine, soup, {}));
  while (unstopped->generation() < 2) Must(unstopped->Step(1, Seconds(1), {}));
  EXPECT_GT(stops_in_mid_generation, 0);
  EXPECT_GT(unstopped->Population(), 0);
  EXPECT_TRUE(Must(stopped->Capture({})).HasSameCells(Must(unstopped->Capture({}))));
}

}  // namespace
}  // namespace lifescope::testing
