#include "documents/runner.h"

#include <atomic>
#include <thread>

#include "support/failing_allocation.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

using Lasting = FailingAllocation::Lasting;

// Has the worker edit, jump, undo, redo and then run, while the allocation after the first
// `successes` fails. Returns whether there were that many.
bool WorkWithAFailure(int64_t successes, Lasting lasting) {
  constexpr int kLastGeneration = 12;
  Model model{FromPicture(".OO/OO./.O.")};
  Runner runner(NewUniverse(16), [] {});
  std::atomic<bool> ready = false;
  std::atomic<bool> go = false;
  std::vector<absl::Status> outcomes;
  outcomes.reserve(4);
  const auto post = [&](const std::function<absl::Status(Explorer&)>& work) {
    runner.Post({"Job", [work](const Runner::JobContext& job) { return work(job.explorer); },
                 [&](const absl::Status& status) { outcomes.push_back(status); }});
  };
  post([&](Explorer& explorer) {
    explorer.Replace({"Open"}, {.snapshot = ToSnapshot(explorer.universe(), model)}, {});
    ready = true;
    go.wait(false);
    return absl::OkStatus();
  });
  post([](Explorer& explorer) {
    return explorer.Edit({"Edit"}, [](Universe& universe, const Snapshot& present) {
      return universe.PaintRect(present, {50, 50, 1, 3}, 1);
    });
  });
  post([](Explorer& explorer) { return explorer.GoTo({"Go"}, 5, {}); });
  post([](Explorer& explorer) {
    if (explorer.Undo()) explorer.Redo();
    return absl::OkStatus();
  });
  runner.SetPace({.log2_speed = 9});
  runner.Start();
  while (!ready) std::this_thread::yield();

  // This thread allocates nothing until `failing` is gone.
  Runner::News latest;
  std::optional<FailingAllocation> failing(std::in_place, successes, lasting);
  bool failed = false;
  go = true;
  go.notify_one();
  while (!latest.run_failure &&
         !(latest.frame && latest.frame->snapshot.generation() >= kLastGeneration)) {
    // Memory comes back in the end, or the worker could never say what happened.
    if (failing && failing->attempts() > successes + 3) {
      failed = true;
      failing.reset();
    }
    Runner::News news = runner.TakeNews();
    for (const Runner::PostedJob& job : news.finished) job.Complete();
    if (news.frame) latest.frame = std::move(news.frame);
    latest.run_failure = news.run_failure;
    std::this_thread::yield();
  }
  failed = failed || failing->has_failed();
  failing.reset();
  runner.Drain(Seconds(60));

  EXPECT_EQ(outcomes.size(), 4U);
  if (outcomes.at(1).ok()) model.cells.merge(Cells{{50, 50}, {50, 51}, {50, 52}});
  outcomes.push_back(latest.run_failure.value_or(absl::OkStatus()));
  for (const absl::Status& status : outcomes)
    EXPECT_TRUE(status.ok() || absl::IsResourceExhausted(status)) << status;
  const Snapshot shown = Must(latest.frame).snapshot;
  model.Step(Must(shown.generation().ToInt64()));
  EXPECT_EQ(ToCells(shown), model.cells);
  return failed;
}

TEST(Runner, AnyFailedAllocationIsAStatusAndLeavesThePatternRight) {
  int64_t successes = 0;
  for (; WorkWithAFailure(successes, Lasting::kOnce) && !HasFailure(); ++successes) {
    if (successes % 16 == 0) WorkWithAFailure(successes, Lasting::kFromThenOn);
  }
  EXPECT_FALSE(HasFailure()) << "at allocation " << successes;
  EXPECT_GT(successes, 50);
}

}  // namespace
}  // namespace lifescope::testing
