#pragma once

// Invariants:
//  1. Worker 0 is the thread that called Run. The others, the helpers, work only during Run, or
//     for a Team.
//  2. A task goes only to a worker that has declared itself idle, so there are no queues.
//  3. A worker that waits, for a task or for a node that another has claimed, keeps passing safe
//     points and takes tasks itself. So a collection cannot deadlock.
//  4. It takes none of a higher level than what it waits for. Levels then never rise along a chain
//     of waits, so no chain closes on itself.
//  5. The helpers of a Team are not active writers, so a collection never waits for them.
//  6. All tasks descend from a Fork by worker 0. Outside those it is the only one that makes nodes,
//     so it need not lock the index, which would stall its cache misses.

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/clock.h"
#include "base/interrupt.h"
#include "base/platform.h"
#include "engine/hashlife/evolver.h"
#include "tree/pinned_tree.h"

namespace lifescope {

inline absl::Status TooMuchWork() { return absl::AbortedError("that is past the limit of work"); }

// The threads that share a Hashlife step.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): busy flags get their own cache lines.
class ThreadPool {
 public:
  // What a worker is doing: kBusy, an IdleMark, or the address of the Task that it has been given.
  using Inbox = uintptr_t;
  static constexpr Inbox kBusy = 0;
  static constexpr Inbox IdleMark(int highest_level) { return Inbox{2} * highest_level + 1; }

  // Work for another thread, which calls it with its own Evolver. It returns false on failure.
  struct Task {
    absl::FunctionRef<bool(Evolver&)> work;
    int level = 0;
    int taker = 0;
    bool ok = false;
    std::atomic<bool> done = false;
  };

  // Lends the threads to work that makes no nodes. They stay awake from one call to the next, for
  // as long as this lives. Run may not be called in that time.
  class Team {
   public:
    explicit Team(ThreadPool& pool);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team();

    // Notes work that would take one thread `cost`, and says whether there has now been enough to
    // pay for waking others. The work of Teams that follow each other closely adds up.
    bool WorthWaking(Seconds cost);

    // Calls `work(item, thread)`, which must not throw, for each item below `count`. Threads are
    // numbered from 0 and there are at most `threads` of them. `cost` is about how long one would
    // take alone.
    void ForEach(size_t count, Seconds cost, size_t threads,
                 absl::FunctionRef<void(size_t, int)> work);

    // Waits until all the helpers are ready, and returns the number of threads.
    int Assemble();
    // Calls `work`, which must not throw, on so many threads at once, each with its number. They
    // may wait for each other. Assemble must just have returned at least `threads`.
    void Together(int threads, absl::FunctionRef<void(int)> work);

   private:
    void Wake();
    // Calls `work(0)`, and `work` of each number from `thread` up that an idle helper will take.
    void Share(int thread, int threads, const absl::FunctionRef<void(int)>& work);

    ThreadPool& pool_;
  };

  ThreadPool(std::shared_ptr<NodeStore> store, int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // The centre of `tree`, which must be pinned, after the plan's step.
  absl::StatusOr<PinnedTree> Run(Tree tree, const StepPlan& plan, const Interrupt& interrupt);

  // Not during Run, or while there is a Team.
  void SetThreadCount(int threads);
  size_t thread_count() const { return workers_.size(); }

  // The nodes that all the threads have computed so far.
  uint64_t work() const;
  // Makes a Run fail with TooMuchWork soon after work() has passed `ceiling`. If it is `alone`, the
  // helpers take no part, so no node is computed twice by a race.
  void Limit(uint64_t ceiling = UINT64_MAX, bool alone = false) {
    ceiling_ = ceiling;
    alone_ = alone;
  }
  // Some of the nodes that the last Run computed, each standing for `weight` of them. The caller
  // must be an active writer, and they stay alive only until its next safe point.
  void ForEachSample(
      absl::FunctionRef<void(const WorkSamples::Sample&, double weight)> visit) const;

  // For evolvers.
  bool HasIdleWorker() const { return IdleWorkers() > 0; }
  // Handing over a task takes about as long as computing ten nodes. The halves of a small batch
  // also tend to need the same results, so one thread would mostly wait for the other.
  bool WorthSharing(size_t nodes, float expected_work) const {
    return eager_ ? nodes > 1 : nodes >= 4 && expected_work > (nodes >= 8 ? 60 : 300);
  }
  // Does `own` on `worker`, and `other` on an idle one if there still is any.
  bool Fork(int worker, int level, absl::FunctionRef<bool(Evolver&)> own,
            absl::FunctionRef<bool(Evolver&)> other);
  // Takes tasks until the memo of a node of `level` is no longer `claim`. Returns false if the step
  // has failed.
  bool Await(int worker, int level, Node& node, Memo claim);
  // Wakes the helpers once a step has proved large. Returns false if the step has failed.
  bool NoteProgress(int worker);
  // Adds to the work that has been reported, and says whether that is within the limit.
  bool MayGoOnAfter(uint64_t work) { return (reported_work_ += work) <= ceiling_; }
  // Makes every thread give up the step. Returns false.
  bool Abort() {
    aborted_.store(true, std::memory_order_relaxed);
    return false;
  }

  // For tests: shares all the work that it can, however small.
  void ShareEagerly() { eager_ = true; }
  bool shares_eagerly() const { return eager_; }

 private:
  struct alignas(64) Worker {
    std::atomic<Inbox> inbox = kBusy;
    std::unique_ptr<Evolver> evolver;
  };

  absl::StatusOr<PinnedTree> RunOnThisStack(Tree tree, const StepPlan& plan,
                                            const Interrupt& interrupt);
  size_t IdleWorkers() const;
  // Hands `task` to an idle worker, if there is one.
  bool Offer(Task& task, int worker);
  // Takes a task back if its taker has not started it, as happens when that is off the processor.
  // It is offered nothing more until it runs again.
  bool Withdraw(Task& task);
  void EndHelpers();
  void WakeHelpers();
  void DismissHelpers();
  // Returns false if the helper is to end instead.
  bool AwaitWaking();
  void HelperMain(int worker);
  // Takes tasks of up to `level` until `finished` returns true.
  template <typename Finished>
  void Serve(int worker, int level, Finished finished);

  std::shared_ptr<NodeStore> store_;
  StepPlan plan_;
  std::vector<Worker> workers_;
  uint32_t runs_ = 0;
  bool eager_ = false;
  bool making_nodes_ = false;  // Set only while the helpers are dismissed.
  int checks_ = 0;
  uint64_t ceiling_ = UINT64_MAX;
  bool alone_ = false;
  uint64_t work_of_past_workers_ = 0;
  Seconds cost_of_teams_{};
  Stopwatch since_team_;
  alignas(64) std::atomic<uint64_t> reported_work_ = 0;
  alignas(64) std::atomic<bool> aborted_ = false;
  std::atomic<bool> dismissed_ = true;
  std::atomic<bool> closing_ = false;
  std::atomic<int> helpers_at_work_ = 0;

  // Held while waking or ending the helpers, so that one which is falling asleep cannot miss it.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<platform::Thread> helpers_;
};

}  // namespace lifescope
