#include "engine/hashlife/thread_pool.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "base/spin_wait.h"
#include "base/status.h"

namespace lifescope {
namespace {

// About a millisecond of work, so that small steps never pay for threads.
constexpr int kChecksBeforeWaking = 8;
// A dismissed helper stays awake for this long, so that a run of short steps wakes it only once.
constexpr Seconds kLinger{200e-6};

// Generous enough for the larger frames of a build with sanitizers. A kernel takes up to 50 KiB.
size_t StackFor(int level) { return (size_t{128} << 10) + static_cast<size_t>(level) * 3800; }

}  // namespace

ThreadPool::ThreadPool(std::shared_ptr<NodeStore> store, int threads) : store_(std::move(store)) {
  SetThreadCount(threads);
}

ThreadPool::~ThreadPool() { EndHelpers(); }

void ThreadPool::SetThreadCount(int threads) {
  std::vector<Worker> workers(threads);
  for (int worker = 0; worker < threads; ++worker)
    workers[worker].evolver = std::make_unique<Evolver>(*store_, plan_, *this, worker);
  helpers_.reserve(threads - 1);
  EndHelpers();
  reported_work_ = work_of_past_workers_ = work();
  workers_ = std::move(workers);
}

void ThreadPool::EndHelpers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  helpers_.clear();
  closing_ = false;
}

absl::StatusOr<PinnedTree> ThreadPool::Run(Tree tree, const StepPlan& plan,
                                           const Interrupt& interrupt) {
  std::optional<PinnedTree> centre;
  RETURN_IF_ERROR(platform::WithStack(StackFor(tree.level), [&] {
    ASSIGN_OR_RETURN(centre,
                     CatchingBadAlloc([&] { return RunOnThisStack(tree, plan, interrupt); }));
    return absl::OkStatus();
  }));
  return *std::move(centre);
}

absl::StatusOr<PinnedTree> ThreadPool::RunOnThisStack(Tree tree, const StepPlan& plan,
                                                      const Interrupt& interrupt) {
  plan_ = plan;
  aborted_ = false;
  checks_ = 0;
  ++runs_;
  making_nodes_ = true;
  for (Worker& worker : workers_) worker.evolver->Begin(interrupt, runs_);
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
  if (worker == 0 && workers_.size() > 1 && !alone_ && dismissed_ &&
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
  dismissed_ = true;
  SpinUntil([&] { return helpers_at_work_ == 0; });
}

bool ThreadPool::AwaitWaking() {
  const auto called = [&] { return closing_ || !dismissed_; };
  const Stopwatch stopwatch;
  SpinUntil([&] { return called() || stopwatch.Elapsed() > kLinger; });
  if (!called()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, called);
  }
  return !closing_;
}

void ThreadPool::HelperMain(int worker) {
  while (AwaitWaking()) {
    ++helpers_at_work_;
    // A dismissal that came before that count did not wait for this helper.
    if (!dismissed_) {
      std::optional<NodeWriter::Activity> activity;
      if (making_nodes_) activity.emplace(workers_[worker].evolver->writer());
      Serve(worker, kMaxLevel, [&] { return dismissed_.load(); });
    }
    --helpers_at_work_;
  }
}

size_t ThreadPool::IdleWorkers() const {
  return std::ranges::count_if(workers_, [](const Worker& worker) {
    return worker.inbox.load(std::memory_order_relaxed) % 2 == 1;
  });
}

bool ThreadPool::Offer(Task& task, int worker) {
  const int count = static_cast<int>(workers_.size());
  for (int distance = 1; distance < count; ++distance) {
    task.taker = (worker + distance) % count;
    std::atomic<Inbox>& inbox = workers_[task.taker].inbox;
    Inbox mark = inbox.load(std::memory_order_relaxed);
    if (mark % 2 == 1 && mark >= IdleMark(task.level) &&
        inbox.compare_exchange_strong(mark, std::bit_cast<Inbox>(&task))) {
      return true;
    }
  }
  return false;
}

bool ThreadPool::Withdraw(Task& task) {
  std::atomic<Inbox>& inbox = workers_[task.taker].inbox;
  auto expected = std::bit_cast<Inbox>(&task);
  return inbox.load(std::memory_order_relaxed) == expected &&
         inbox.compare_exchange_strong(expected, kBusy);
}

bool ThreadPool::Fork(int worker, int level, absl::FunctionRef<bool(Evolver&)> own,
                      absl::FunctionRef<bool(Evolver&)> other) {
  Evolver& evolver = *workers_[worker].evolver;
  const bool was_shared = evolver.writer().shared();
  const absl::Cleanup restore = [&] { evolver.writer().set_shared(was_shared); };
  evolver.writer().set_shared(true);
  Task task{other, level};
  if (!Offer(task, worker)) return own(evolver) && other(evolver);
  const bool ok = own(evolver);
  if (Withdraw(task)) return ok && other(evolver);
  Serve(worker, level, [&] { return task.done.load(std::memory_order_acquire); });
  return ok && task.ok;
}

uint64_t ThreadPool::work() const {
  uint64_t work = work_of_past_workers_;
  for (const Worker& worker : workers_) work += worker.evolver->work();
  return work;
}

void ThreadPool::ForEachSample(
    absl::FunctionRef<void(const WorkSamples::Sample&, double weight)> visit) const {
  for (const Worker& worker : workers_) {
    const WorkSamples& samples = worker.evolver->samples();
    for (const WorkSamples::Sample& sample : samples.Alive(*store_))
      visit(sample, samples.weight());
  }
}

bool ThreadPool::Await(int worker, int level, Node& node, Memo claim) {
  Serve(worker, level, [&] {
    return node.memo().bits() != claim.bits() || aborted_.load(std::memory_order_relaxed);
  });
  return !aborted_.load(std::memory_order_relaxed);
}

template <typename Finished>
void ThreadPool::Serve(int worker, int level, Finished finished) {
  Evolver& evolver = *workers_[worker].evolver;
  std::atomic<Inbox>& inbox = workers_[worker].inbox;
  const Inbox idle = IdleMark(level);
  while (!finished()) {
    inbox = idle;
    for (int rounds = 0; inbox.load(std::memory_order_relaxed) == idle && !finished();
         rounds = std::min(rounds + 1, 1 << 20)) {
      if (making_nodes_) evolver.writer().Yield();
      if (making_nodes_ && rounds % 256 == 8) store_->PrepareMemory();
      Backoff(rounds);
    }
    const Inbox given = inbox.exchange(kBusy);
    if (given != idle && given != kBusy) {
      auto* task = std::bit_cast<Task*>(given);
      task->ok = task->work(evolver);
      task->done.store(true, std::memory_order_release);
    }
  }
}

ThreadPool::Team::Team(ThreadPool& pool) : pool_(pool) {
  if (pool_.since_team_.Elapsed() > kLinger) pool_.cost_of_teams_ = {};
}

ThreadPool::Team::~Team() {
  pool_.DismissHelpers();
  pool_.since_team_ = {};
}

bool ThreadPool::Team::WorthWaking(Seconds cost) {
  constexpr Seconds kLeastBeforeWaking{250e-6};
  pool_.cost_of_teams_ += cost;
  return pool_.cost_of_teams_ >= kLeastBeforeWaking;
}

void ThreadPool::Team::Share(int thread, int threads, const absl::FunctionRef<void(int)>& work) {
  const auto as_helper = [&](Evolver&) {
    work(thread);
    return true;
  };
  Task task{as_helper};
  if (thread == threads || !pool_.Offer(task, 0)) return work(0);
  Share(thread + 1, threads, work);
  // Every item has been taken by now, so a helper that has not started need not.
  if (pool_.Withdraw(task)) return;
  SpinUntil([&] { return task.done.load(std::memory_order_acquire); });
}

void ThreadPool::Team::Wake() {
  if (!pool_.dismissed_) return;
  pool_.making_nodes_ = false;
  pool_.WakeHelpers();
}

int ThreadPool::Team::Assemble() {
  Wake();
  SpinUntil([&] { return pool_.IdleWorkers() == pool_.helpers_.size(); });
  return static_cast<int>(pool_.helpers_.size()) + 1;
}

void ThreadPool::Team::Together(int threads, absl::FunctionRef<void(int)> work) {
  if (threads == 1) return work(0);
  // Helpers are always tried in the same order, so each gets the same number as last time.
  const auto as_helper = [&](Evolver&) {
    work(threads - 1);
    return true;
  };
  Task task{as_helper};
  SpinUntil([&] { return pool_.Offer(task, 0); });
  Together(threads - 1, work);
  SpinUntil([&] { return task.done.load(std::memory_order_acquire); });
}

void ThreadPool::Team::ForEach(size_t count, Seconds cost, size_t threads,
                               absl::FunctionRef<void(size_t, int)> work) {
  // Handing work to a thread that is awake takes a few microseconds.
  constexpr Seconds kLeastShared{8e-6};
  const bool worth_sharing = pool_.eager_ || (WorthWaking(cost) && cost >= kLeastShared);
  if (count < 2 || threads < 2 || !worth_sharing) {
    for (size_t item = 0; item < count; ++item) work(item, 0);
    return;
  }
  Wake();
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
