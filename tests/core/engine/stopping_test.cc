// Work is stopped at a chosen check of its Interrupt, so each of these repeats exactly.

#include <algorithm>

#include "engine/hashlife/leap.h"
#include "engine/operations.h"
#include "store/node_hash.h"
#include "store/node_index.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

class ThreadedStops : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, ThreadedStops, ::testing::Values(1, 2, 8));

TEST_P(ThreadedStops, AStepStoppedHalfwayLeavesNoWrongResult) {
  Model model{Random(GetParam()).Soup(120, 120)};
  const Cells start = model.cells;
  model.Step(256);
  for (int seed = 0; seed < CostlySeedCount(6); ++seed) {
    SCOPED_TRACE(seed);
    // Returns the number of checks that the step made. The first comes before it begins.
    const auto stop_and_run_again = [&](int64_t allowed) {
      Universe universe = NewUniverseWithoutBoard(16, GetParam());
      Engine& engine = Engine::Of(universe);
      engine.pool().ShareEagerly();
      const Snapshot soup = ToSnapshot(universe, start);
      engine.store()->CollectEvery(seed % 2 * 40);
      std::atomic<int64_t> checks = allowed;
      const absl::Status status = Leap(engine, soup, 256, Interrupt::AfterChecks(checks)).status();
      EXPECT_EQ(absl::IsCancelled(status), checks < 0) << status;
      EXPECT_EQ(ToCells(Must(Leap(engine, soup, 256, {}))), model.cells);
      return static_cast<int>(allowed - checks);
    };
    // Threads may repeat each other's work, so the count varies widely from one run to the next. A
    // step that ends before its stop is tried again with an earlier one.
    int allowed = Random(seed).Between(1, std::max(stop_and_run_again(INT64_MAX) / 3, 1));
    while (stop_and_run_again(allowed) <= allowed) {
      ASSERT_GT(allowed, 0);
      allowed /= 2;
    }
  }
}

TEST(Stopping, EveryCheckOfACollectionIsASafePlaceToStop) {
  const Cells cells = Random(1).Soup(300, 300);
  int stopped_in_rebuild = 0;
  for (int64_t allowed = 0;; ++allowed) {
    SCOPED_TRACE(allowed);
    Universe universe = NewUniverseWithoutBoard(16);
    NodeStore& store = *Engine::Of(universe).store();
    const Snapshot kept = ToSnapshot(universe, cells);
    Must(universe.Shift(kept, {3, 3}));  // Garbage.
    std::atomic<int64_t> checks = allowed;
    const absl::Status status = store.ReleaseMemory(Interrupt::AfterChecks(checks));
    if (status.ok()) break;
    // A collection is counted once it has freed its slots and has only the index left to rebuild.
    stopped_in_rebuild += int{store.collections() == 1};
    // Within one store, equal cells compare equal only if the index still finds every square.
    ASSERT_TRUE(ToSnapshot(universe, cells).HasSameCells(kept));
    ASSERT_EQ(ToCells(Must(universe.Shift(kept, {3, 3}))), Shifted(cells, 3, 3));
  }
  EXPECT_GT(stopped_in_rebuild, 0);
}

TEST(Stopping, AnIndexRebuildCarriesOnFromWhereItWasStopped) {
  constexpr size_t kBytes = 400 * Arena::kBlockBytes;
  constexpr size_t kBuckets = 20000;
  Arena nodes(Must(Arena::Reserve<Node>(kBytes)));
  const Arena leaves(Must(Arena::Reserve<Leaf>(Arena::kBlockBytes)));
  std::vector<uint32_t> slots;
  while (nodes.TakeNewBlock(Arena::kBlockBytes, slots)) {
  }
  std::vector<NodeId> kept = {NodeId::kEmpty};
  for (const uint32_t slot : slots) {
    if (slot % 50 != 0) {
      nodes.GiveBack(slot);
      continue;
    }
    kept.push_back(static_cast<NodeId>(slot));
    nodes.slots<Node>()[slot].children[0] = kept.back();
  }
  NodeIndex index;
  index.BeginRebuild(Must(Mapping::Allocate(kBuckets * sizeof(IndexBucket))), kBuckets);
  int stops = 0;
  for (std::atomic<int64_t> checks = 1;
       !index.FinishRebuild(nodes, leaves, nullptr, Interrupt::AfterChecks(checks)).ok();
       checks = 1) {
    ++stops;
  }
  EXPECT_GT(stops, 1);
  std::vector<NodeId> entered;
  for (const IndexBucket& bucket : std::span(index.view().buckets, kBuckets)) {
    for (unsigned entry = 0; entry < bucket.tags().size(); ++entry) {
      entered.push_back(bucket.id(entry));
      ASSERT_EQ(index.view().Home(HashOf(Quad{entered.back()})), &bucket);
    }
  }
  std::ranges::sort(kept);
  std::ranges::sort(entered);
  EXPECT_EQ(entered, kept);
}

TEST(Stopping, EditsHeedADeadline) {
  Universe universe = NewUniverseWithoutBoard();
  const Snapshot block = Parsed(universe, "2o$2o!");
  const Operations late = Operations(universe, {}).Within(Seconds(0));
  for (const absl::Status& status :
       {late.Shift(block, {1, 1}).status(), late.Turn(block, Symmetry::kTranspose).status(),
        late.Union(block, block).status(), late.Advance(block, 1).status()}) {
    EXPECT_TRUE(absl::IsDeadlineExceeded(status)) << status;
  }
}

}  // namespace
}  // namespace lifescope::testing
