#include "engine/hashlife/thread_pool.h"

#include <optional>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"

namespace lifescope {
namespace {

// About a millisecond of work, so that small steps never pay for threads.
constexpr int kChecksBeforeWaking = 8;

// Generous enough for the larger frames of a build with sanitizers. A kernel takes up to 50 KiB.
size_t StackFor(int level) { return (size_t{128} << 10) + static_cast<size_t>(level) * 3072; }

// Tasks come microseconds apart, which is less than it takes to wake a thread, so a worker spins at
// first. It gives up the processor only if the wait turns out to be long.
void Backoff(int rounds_waited) {
  if (rounds_waited > 20000) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  } else if (rounds_waited > 2000) {
    std::this_thread::yield();
  } else {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
  }
}

}  // namespace

ThreadPool::ThreadPool(std::shared_ptr<NodeStore> store, int threads)
    : store_(std::move(store)), workers_(threads) {
  helpers_.reserve(threads - 1);
  for (int worker = 0; worker < threads; ++worker) {
    workers_[worker].evolver = std::make_unique<Evolver>(*store_, plan_, *this, worker);
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  helpers_.clear();
}

absl::StatusOr<PinnedTree> ThreadPool::Run(Tree tree, const StepPlan& plan,
                                           const Interrupt& interrupt) {
  std::optional<PinnedTree> centre;
  RETURN_IF_ERROR(platform::WithStack(StackFor(tree.level), [&] {
    ASSIGN_OR_RETURN(centre, RunOnThisStack(tree, plan, interrupt));
    return absl::OkStatus();
  }));
  return *std::move(centre);
}

absl::StatusOr<PinnedTree> ThreadPool::RunOnThisStack(Tree tree, const StepPlan& plan,
                                                      const Interrupt& interrupt) {
  plan_ = plan;
  aborted_ = false;
  checks_ = 0;
  making_nodes_ = true;
  for (Worker& worker : workers_) worker.evolver->writer().Begin(interrupt, workers_.size() > 1);
  {
    // The helpers are dismissed after this writer's activity ends, or a helper that wanted to
    // collect would wait for it for ever.
    const absl::Cleanup dismiss = [this] { DismissHelpers(); };
    Evolver& evolver = *workers_[0].evolver;
    const NodeWriter::Activity activity(evolver.writer());
    const RootStack::Scope scope(evolver.writer().roots());
    const std::span<NodeId> ids = evolver.writer().roots().Push(1);
    ids[0] = tree.root;
    if (plan.mixed_step != nullptr ? evolver.ResolveMixed(ids, tree.level)
                                   : evolver.Resolve(ids, tree.level)) {
      return PinnedTree(store_, {ids[0], tree.level - 1});
    }
  }
  absl::Status status;
  for (Worker& worker : workers_) status.Update(worker.evolver->writer().status());
  return status;
}

bool ThreadPool::NoteProgress(int worker) {
  if (worker == 0 && workers_.size() > 1 && dismissed_ &&
      (eager_ || ++checks_ >= kChecksBeforeWaking)) {
    WakeHelpers();
  }
  return !aborted_.load(std::memory_order_relaxed);
}

void ThreadPool::WakeHelpers() {
  const std::lock_guard lock(mutex_);
  while (helpers_.size() + 1 < workers_.size()) {
    absl::StatusOr<platform::Thread> helper = platform::Thread::Start(
        [this, worker = static_cast<int>(helpers_.size() + 1)] { HelperMain(worker); });
    // The thread count is an upper bound, so carry on with those that the system allows.
    if (!helper.ok()) break;
    helpers_.push_back(*std::move(helper));
  }
  dismissed_ = false;
  changed_.notify_all();
}

void ThreadPool::DismissHelpers() {
  if (dismissed_) return;
  std::unique_lock lock(mutex_);
  dismissed_ = true;
  changed_.wait(lock, [&] { return helpers_at_work_ == 0; });
}

void ThreadPool::HelperMain(int worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !dismissed_; });
    if (closing_) return;
    ++helpers_at_work_;
    lock.unlock();
    {
      const NodeWriter::Activity activity(workers_[worker].evolver->writer());
      Serve(worker, dismissed_);
    }
    lock.lock();
    --helpers_at_work_;
    changed_.notify_all();
  }
}

bool ThreadPool::Offer(Task& task, int worker) {
  const int count = static_cast<int>(workers_.size());
  for (int distance = 1; distance < count; ++distance) {
    task.taker = (worker + distance) % count;
    std::atomic<Task*>& inbox = workers_[task.taker].inbox;
    Task* expected = &idle_mark_;
    if (inbox.load(std::memory_order_relaxed) == expected &&
        inbox.compare_exchange_strong(expected, &task)) {
      --idle_workers_;
      return true;
    }
  }
  return false;
}

bool ThreadPool::Finish(Task& task, int worker) {
  // A taker that has not even started is probably off the processor: do not wait for it.
  Task* expected = &task;
  if (workers_[task.taker].inbox.compare_exchange_strong(expected, &idle_mark_)) {
    const bool ok = workers_[worker].evolver->ComputeHere(task.nodes, task.results, task.level);
    ++idle_workers_;
    return ok;
  }
  Serve(worker, task.done);
  return task.ok;
}

void ThreadPool::Serve(int worker, const std::atomic<bool>& finished) {
  Evolver& evolver = *workers_[worker].evolver;
  std::atomic<Task*>& inbox = workers_[worker].inbox;
  while (!finished.load(std::memory_order_acquire)) {
    inbox = &idle_mark_;
    ++idle_workers_;
    for (int rounds = 0; inbox.load(std::memory_order_relaxed) == &idle_mark_ &&
                         !finished.load(std::memory_order_relaxed);
         rounds = std::min(rounds + 1, 1 << 20)) {
      evolver.writer().Yield();
      if (worker != 0 && making_nodes_ && rounds % 256 == 8) store_->PrepareMemory();
      Backoff(rounds);
    }
    Task* task = inbox.exchange(nullptr);
    if (task == &idle_mark_) {
      --idle_workers_;
    } else {
      if (task->work != nullptr) {
        (*task->work)(task->level);
      } else {
        task->ok = evolver.Compute(task->nodes, task->results, task->level);
      }
      task->done.store(true, std::memory_order_release);
    }
  }
}

void ThreadPool::Team::Share(int thread, int threads, const absl::FunctionRef<void(int)>& work) {
  Task task{.level = thread, .work = &work};
  if (thread == threads || !pool_.Offer(task, 0)) return work(0);
  Share(thread + 1, threads, work);
  // Every item has been taken by now, so a helper that has not started need not.
  Task* expected = &task;
  if (pool_.workers_[task.taker].inbox.compare_exchange_strong(expected, &pool_.idle_mark_)) {
    ++pool_.idle_workers_;
    return;
  }
  for (int rounds = 0; !task.done.load(std::memory_order_acquire);
       rounds = std::min(rounds + 1, 1 << 20)) {
    Backoff(rounds);
  }
}

void ThreadPool::Team::ForEach(size_t count, Seconds cost, size_t threads,
                               absl::FunctionRef<void(size_t, int)> work) {
  // Handing work to a thread that is awake takes a few microseconds, and waking it many more.
  constexpr Seconds kLeastShared{8e-6};
  constexpr Seconds kLeastBeforeWaking{200e-6};
  cost_so_far_ += cost;
  const bool worth_sharing =
      pool_.eager_ || (cost >= kLeastShared && cost_so_far_ >= kLeastBeforeWaking);
  if (count < 2 || threads < 2 || !worth_sharing) {
    for (size_t item = 0; item < count; ++item) work(item, 0);
    return;
  }
  if (pool_.dismissed_) {
    pool_.making_nodes_ = false;
    pool_.WakeHelpers();
  }
  // Thread 0 takes runs of items from the front, and the others from the back. An item then tends
  // to go to the same thread each time, which has it in its cache.
  const size_t run = count / (8 * threads) + 1;
  const size_t runs = (count + run - 1) / run;
  std::atomic<size_t> taken = 0;
  std::atomic<size_t> back = runs;
  Share(1, static_cast<int>(threads), [&](int thread) {
    for (size_t front = 0; taken.fetch_add(1, std::memory_order_relaxed) < runs; ++front) {
      const size_t first = (thread == 0 ? front : --back) * run;
      for (size_t item = first; item < std::min(first + run, count); ++item) work(item, thread);
    }
  });
}

}  // namespace lifescope
