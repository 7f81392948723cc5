#include "documents/inspection.h"

#include <condition_variable>
#include <deque>
#include <future>

#include "documents/runner.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

// A Runner and an analysis beside it, with the test's thread in the part of the window's.
class ThreadedAnalysis : public ::testing::Test {
 protected:
  void Dispatch(std::function<void()> call) {
    const std::lock_guard lock(mutex);
    calls.push_back(std::move(call));
    arrived.notify_one();
  }
  void ServeUntil(const std::function<bool()>& condition) {
    while (!condition()) {
      std::unique_lock lock(mutex);
      arrived.wait(lock, [&] { return !calls.empty(); });
      const std::function<void()> call = std::move(calls.front());
      calls.pop_front();
      lock.unlock();
      call();
    }
  }
  void TakeNews() {
    Runner::News news = runner.TakeNews();
    if (news.frame) frame = *std::move(news.frame);
    for (const Runner::PostedJob& job : news.finished) job.Complete();
    EXPECT_FALSE(news.run_failure.has_value());
  }
  absl::Status Edit(const Explorer::Editor& editor) {
    std::optional<absl::Status> outcome;
    runner.Post({"Edit",
                 [&](const Runner::JobContext& job) { return job.explorer.Edit({"Edit"}, editor); },
                 [&](const absl::Status& status) { outcome = status; }});
    ServeUntil([&] { return outcome.has_value(); });
    return Must(outcome);
  }

  std::mutex mutex;
  std::condition_variable arrived;
  std::deque<std::function<void()>> calls;
  Frame frame;
  Runner runner{NewUniverse(128, 2), [this] { Dispatch([this] { TakeNews(); }); }};
  AnalysisTask task{runner.universe(), runner.evictor(),
                    [this](std::function<void()> call) { Dispatch(std::move(call)); }};
};

TEST_F(ThreadedAnalysis, IdentifiesFramesOfARunAndOnlyTheNewestRequestIsAnswered) {
  // A glider flies north-west, away from a soup that keeps the worker busy.
  Cells cells = Shifted(FromPicture("OOO/O../.O."), -1000, -1000);
  cells.merge(Random(3).Soup(200, 200));
  Must(Edit([&](Universe& universe, const Snapshot&) { return ToSnapshot(universe, cells); }));
  runner.SetPace({.log2_speed = 9});
  runner.Start();
  for (int round = 0; round < 10; ++round) {
    const BigInt seen = frame.snapshot.generation();
    ServeUntil([&] { return frame.snapshot.generation() > seen; });
    const Snapshot shown = frame.snapshot;
    std::optional<absl::StatusOr<Inspection>> answer;
    const auto ignore = [](int64_t) {};
    StartInspection(task, {shown}, ignore, [](const auto&) { ADD_FAILURE() << "a stale answer"; });
    // This collects garbage in the store that the analysis is reading from and borrowing from.
    runner.Post({"Collect", [](const Runner::JobContext& job) {
                   return job.explorer.universe().ReleaseMemory();
                 }});
    const Point corner = Must(shown.Bounds()).Corner();
    InspectionRequest request{shown, InspectionRequest::Near{corner, 3}};
    if (round % 2 == 0) request.part = Rect{corner.x, corner.y, 5, 5};
    StartInspection(task, request, ignore, [&](const auto& found) { answer = found; });
    ServeUntil([&] { return answer.has_value(); });
    const Inspection found = Must(Must(answer));
    EXPECT_EQ(found.identity.name, "Glider");
    EXPECT_EQ(found.generation, shown.generation());
  }
}

TEST_F(ThreadedAnalysis, BorrowsFromTheBudgetAndGivesWayWhenThePatternNeedsIt) {
  std::promise<void> holding;
  std::optional<absl::Status> outcome;
  task.Start(
      [&](Universe& universe, const BackgroundTask::Context& context) -> absl::StatusOr<int> {
        const auto memory = universe.ReserveMemory(size_t{24} << 20);
        holding.set_value();
        while (!context.stop.stop_requested()) std::this_thread::yield();
        return memory.ok() ? absl::CancelledError("stopped") : absl::InternalError("no memory");
      },
      [&](const absl::StatusOr<int>& result) { outcome = result.status(); });
  holding.get_future().wait();
  ASSERT_GT(runner.universe().memory_used(), size_t{20} << 20);

  // An edit that fits only once the borrowed memory is back.
  Must(Edit([&](Universe& universe, const Snapshot& present) -> absl::StatusOr<Snapshot> {
    RETURN_IF_ERROR(universe.ReserveMemory(size_t{112} << 20).status());
    return universe.PaintRect(present, {0, 0, 2, 2}, 1);
  }));
  ServeUntil([&] { return outcome.has_value(); });
  EXPECT_TRUE(absl::IsResourceExhausted(Must(outcome)));
  EXPECT_EQ(frame.snapshot.Population(), 4);
}

}  // namespace
}  // namespace lifescope::testing
