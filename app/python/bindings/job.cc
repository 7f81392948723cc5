#include "python/bindings/job.h"

#include <exception>
#include <set>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "base/clock.h"
#include "base/text.h"
#include "python/bindings/universes.h"

namespace lifescope::python {

// The jobs whose threads are at work.
struct RunningJobs {
  static RunningJobs*& Instance() {
    static auto* instance = new RunningJobs;
    return instance;
  }

  std::mutex mutex;
  std::condition_variable one_ended;
  std::set<Job*> jobs;
};

namespace {

// Before 3.14, Python ends a daemon thread that asks for the GIL during shutdown by unwinding its
// stack. That would run our destructors without the GIL, so the thread sleeps for good instead.
void TakeGil(PyThreadState* thread) {
  absl::Cleanup sleep_if_unwound = [] {
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  };
  PyEval_RestoreThread(thread);
  std::move(sleep_if_unwound).Cancel();
}

}  // namespace

void WithoutGil(absl::FunctionRef<void()> work) {
  PyThreadState* const thread = PyEval_SaveThread();
  std::exception_ptr failure;
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  TakeGil(thread);
  if (failure) std::rethrow_exception(failure);
}

bool IsSmall(const Snapshot& pattern) {
  // The first test takes a bounded time, and bounds that of the second.
  constexpr size_t kMostBytes = size_t{16} << 10;
  return pattern.MemoryBytes(kMostBytes) < kMostBytes && pattern.Population() <= 4096;
}

void Job::Context::Report(Progress progress) const {
  const std::lock_guard lock(job.mutex_);
  job.progress_ = std::move(progress);
}

std::function<void(double)> Job::Context::ShareReporter() const {
  return [this](double share) { Report({static_cast<int>(share * 100), 100, "percent"}); };
}

Job::Job(Length length, Work work) : work_(std::move(work)) {
  if (length == Length::kBrief) {
    // Python lets a thread have as little as 32 KiB of stack.
    constexpr size_t kEnoughStack = size_t{256} << 10;
    const absl::Status status = platform::WithStack(kEnoughStack, [&] {
      Run();
      return absl::OkStatus();
    });
    if (!status.ok()) End(status);
    return;
  }
  RunningJobs* const running = registry_ = RunningJobs::Instance();
  const std::lock_guard lock(running->mutex);
  running->jobs.insert(this);
  const auto work_and_leave = [this, running] {
    Run();
    const std::lock_guard ending(running->mutex);
    running->jobs.erase(this);
    running->one_ended.notify_all();
  };
  const absl::Status status = CatchingBadAlloc([&] {
    // The holder is made first, since a thread that was dropped here would wait for the lock.
    auto holder = std::make_unique<std::optional<platform::Thread>>();
    ASSIGN_OR_RETURN(*holder, platform::Thread::Start(work_and_leave));
    thread_ = std::move(holder);
    return absl::OkStatus();
  });
  if (!status.ok()) {
    running->jobs.erase(this);
    End(status);
  }
}

Job::~Job() {
  if (!thread_) return;
  if (registry_ == RunningJobs::Instance()) {
    Stop();
    thread_.reset();
  } else {
    // This is a forked child, where the thread's handle may by now be another thread's.
    static_cast<void>(thread_.release());
  }
}

void Job::StopAll() {
  RunningJobs& running = *RunningJobs::Instance();
  std::unique_lock lock(running.mutex);
  for (Job* job : running.jobs) job->Stop();
  running.one_ended.wait(lock, [&] { return running.jobs.empty(); });
}

void Job::ForgetAll() { RunningJobs::Instance() = new RunningJobs; }

void Job::Run() {
  End(CatchingBadAlloc([&]() -> absl::StatusOr<MakeResult> {
    MakeResult result;
    const auto work = [&](Universe& universe) {
      ASSIGN_OR_RETURN(result, work_({*this, universe, stop_.get_token()}));
      return absl::OkStatus();
    };
    // A brief job holds the GIL, so it must not wait, and there is only one at a time.
    Universes& all = Universes::OfThisProcess();
    RETURN_IF_ERROR(was_brief() ? all.Lend(work) : all.LendInTurn(stop_.get_token(), work));
    return result;
  }));
}

void Job::End(absl::StatusOr<MakeResult> outcome) {
  const std::lock_guard lock(mutex_);
  outcome_ = std::move(outcome);
  ended_.notify_all();
}

bool Job::Wait(double seconds) {
  if (!thread_) return true;
  bool has_ended = false;
  WithoutGil([&] {
    std::unique_lock lock(mutex_);
    has_ended = ended_.wait_for(lock, Seconds(seconds), [&] { return outcome_.has_value(); });
  });
  // An exception may keep the job for long, but need not keep its stack.
  if (has_ended) thread_.reset();
  return has_ended;
}

std::optional<std::pair<std::string, std::string>> Job::Failure() {
  const std::lock_guard lock(mutex_);
  const absl::Status& status = outcome_.value().status();
  if (status.ok()) return std::nullopt;
  return std::pair(absl::StatusCodeToString(status.code()),
                   Printable(std::string(status.message())));
}

py::object Job::Result() {
  std::unique_lock lock(mutex_);
  const MakeResult& make = outcome_.value().value();
  lock.unlock();
  return make();
}

std::optional<Job::Progress> Job::progress() {
  const std::lock_guard lock(mutex_);
  return progress_;
}

}  // namespace lifescope::python
