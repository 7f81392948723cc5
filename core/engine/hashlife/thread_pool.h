#pragma once

// Invariants:
//  1. Worker 0 is the thread that called Run. The others, the helpers, work only during Run, or
//     for a Team.
//  2. A task goes only to a worker that has declared itself idle. So there are no queues, and a
//     step with nothing to share pays just one load for each batch.
//  3. A worker that waits for a task keeps passing safe points, and takes tasks itself. So neither
//     a collection nor a chain of tasks can deadlock.

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "base/platform.h"
#include "engine/hashlife/evolver.h"
#include "tree/pinned_tree.h"

namespace lifescope {

// The threads that share a Hashlife step.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): busy flags get their own cache lines.
class ThreadPool {
 public:
  // Part of a batch. Its spans are roots of the thread that offers it.
  struct Task {
    std::span<const NodeId> nodes;
    std::span<NodeId> results;
    int level;
    int taker = 0;
    // If this is set, it is the whole task, and `level` is its argument.
    const absl::FunctionRef<void(int)>* work = nullptr;
    bool ok = false;
    std::atomic<bool> done = false;
  };

  // Lends the threads to work that makes no nodes. They stay awake from one call to the next, for
  // as long as this lives. Run may not be called in that time.
  class Team {
   public:
    explicit Team(ThreadPool& pool) : pool_(pool) {}
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team() { pool_.DismissHelpers(); }

    // Calls `work(item, thread)`, which must not throw, for each item below `count`. Threads are
    // numbered from 0 and there are at most `threads` of them. `cost` is about how long one would
    // take alone.
    void ForEach(size_t count, Seconds cost, size_t threads,
                 absl::FunctionRef<void(size_t, int)> work);

   private:
    // Calls `work(0)`, and `work` of each number from `thread` up that an idle helper will take.
    void Share(int thread, int threads, const absl::FunctionRef<void(int)>& work);

    ThreadPool& pool_;
    Seconds cost_so_far_{};
  };

  ThreadPool(std::shared_ptr<NodeStore> store, int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // The centre of `tree`, which must be pinned, after the plan's step.
  absl::StatusOr<PinnedTree> Run(Tree tree, const StepPlan& plan, const Interrupt& interrupt);

  size_t thread_count() const { return workers_.size(); }

  // For evolvers.
  bool HasIdleWorker() const { return idle_workers_.load(std::memory_order_relaxed) > 0; }
  // A small batch is not shared: its halves tend to need the same results, and each thread would
  // compute them.
  bool WorthSharing(size_t nodes, float expected_work) const {
    return eager_ ? nodes > 1 : nodes >= 20 && expected_work > 80;
  }
  // Hands `task` to an idle worker. If that succeeds, the caller must Finish it.
  bool Offer(Task& task, int worker);
  bool Finish(Task& task, int worker);
  // Wakes the helpers once a step has proved large. Returns false if the step has failed.
  bool NoteProgress(int worker);
  // Makes every thread give up the step. Returns false.
  bool Abort() {
    aborted_.store(true, std::memory_order_relaxed);
    return false;
  }

  // For tests: shares all the work that it can, however small.
  void ShareEagerly() { eager_ = true; }

 private:
  struct alignas(64) Worker {
    std::atomic<Task*> inbox = nullptr;  // Null while busy, `idle_mark_` while idle.
    std::unique_ptr<Evolver> evolver;
  };

  absl::StatusOr<PinnedTree> RunOnThisStack(Tree tree, const StepPlan& plan,
                                            const Interrupt& interrupt);
  void WakeHelpers();
  void DismissHelpers();
  void HelperMain(int worker);
  // Takes tasks until `finished` is set.
  void Serve(int worker, const std::atomic<bool>& finished);

  std::shared_ptr<NodeStore> store_;
  StepPlan plan_;
  std::vector<Worker> workers_;
  Task idle_mark_{};
  bool eager_ = false;
  bool making_nodes_ = false;  // Set only while the helpers are dismissed.
  int checks_ = 0;
  alignas(64) std::atomic<int> idle_workers_ = 0;
  alignas(64) std::atomic<bool> aborted_ = false;
  std::atomic<bool> dismissed_ = true;

  std::mutex mutex_;
  std::condition_variable changed_;
  int helpers_at_work_ = 0;
  bool closing_ = false;
  std::vector<platform::Thread> helpers_;
};

}  // namespace lifescope
