#include "search/driver.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>

#include "absl/cleanup/cleanup.h"
#include "base/clock.h"
#include "base/platform.h"
#include "base/status.h"

namespace lifescope {
namespace {

constexpr size_t kLeastBytesOfWorker = size_t{8} << 20;
constexpr std::chrono::milliseconds kBetweenMerges{25};
constexpr Seconds kBetweenReports{0.1};

class SearchDriver {
 public:
  SearchDriver(const Universe& lender, const SearchPlan& plan) : lender_(lender), plan_(plan) {}

  absl::Status Run(const std::stop_token& stop) {
    std::vector<platform::Thread> threads;
    // The workers must have been told to stop before they are waited for, also after an exception.
    const absl::Cleanup stop_workers = [this] { End(absl::OkStatus()); };
    const std::stop_callback pass_on(stop, [this] { End(absl::CancelledError("stopped")); });
    RETURN_IF_ERROR(StartThreads(threads));
    Seconds pause = kBetweenReports;
    Stopwatch since_report;
    for (bool all_ended = false; !all_ended;) {
      all_ended = WaitForResults(threads.size());
      RETURN_IF_ERROR(MergeResults());
      if (!plan_.report || all_ended || since_report.Elapsed() < pause) continue;
      since_report = {};
      plan_.report();
      // A large tally is slow to report.
      pause = kBetweenReports + 10 * since_report.Elapsed();
    }
    const std::lock_guard lock(mutex_);
    if (next_to_merge_ >= plan_.end_task) return absl::OkStatus();
    return failure_.ok() ? refusal_ : failure_;
  }

 private:
  // The search goes on with the threads and the memory that can be had.
  absl::Status StartThreads(std::vector<platform::Thread>& threads) {
    const size_t bytes =
        plan_.resources.memory_bytes != 0 ? plan_.resources.memory_bytes : lender_.memory_budget();
    const size_t wanted =
        plan_.resources.threads > 0 ? plan_.resources.threads : Universe::DefaultOptions().threads;
    const size_t count = std::clamp<size_t>(bytes / kLeastBytesOfWorker, 1, wanted);
    const UniverseOptions each{std::min(bytes / count, plan_.enough_bytes), 1};
    threads.reserve(count);
    while (threads.size() < count) {
      absl::StatusOr<platform::Thread> thread = platform::Thread::Start([this, each] {
        absl::StatusOr<Universe> own = lender_.CreateSibling(each);
        if (own.ok()) {
          if (const absl::Status status = CatchingBadAlloc([&] { return Work(*own); });
              !status.ok())
            End(status);
        }
        const std::lock_guard lock(mutex_);
        refusal_.Update(own.status());
        ++threads_ended_;
        changed_.notify_all();
      });
      if (!thread.ok()) return threads.empty() ? thread.status() : absl::OkStatus();
      threads.push_back(*std::move(thread));
    }
    return absl::OkStatus();
  }

  void End(const absl::Status& reason) {
    const std::lock_guard lock(mutex_);
    failure_.Update(reason);
    stop_.request_stop();
    changed_.notify_all();
  }

  absl::Status Work(Universe& universe) {
    ASSIGN_OR_RETURN(const SearchPlan::Worker worker,
                     plan_.start_worker(universe, stop_.get_token()));
    std::unique_lock lock(mutex_);
    while (true) {
      if (IsFull()) changed_.notify_all();
      changed_.wait(lock, [&] { return stop_.stop_requested() || !IsFull(); });
      if (stop_.stop_requested() || next_task_ >= plan_.end_task) return absl::OkStatus();
      const uint64_t task = next_task_++;
      lock.unlock();
      ASSIGN_OR_RETURN(SearchPlan::Merge merge, worker(task));
      lock.lock();
      results_.emplace(task, std::move(merge));
    }
  }

  bool IsFull() const { return next_task_ - next_to_merge_ >= plan_.most_waiting; }

  // Returns whether all the threads have ended.
  bool WaitForResults(size_t threads) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kBetweenMerges, [&] {
      return threads_ended_ == threads || (IsFull() && results_.contains(next_to_merge_));
    });
    return threads_ended_ == threads;
  }

  absl::Status MergeResults() {
    std::unique_lock lock(mutex_);
    // Not those that come in meanwhile, or quick tasks would keep this from ever reporting.
    for (const uint64_t end = next_task_; next_to_merge_ < end && results_.contains(next_to_merge_);
         ++next_to_merge_) {
      auto result = results_.extract(next_to_merge_);
      lock.unlock();
      RETURN_IF_ERROR(std::exchange(result.mapped(), {})());
      lock.lock();
    }
    changed_.notify_all();
    return absl::OkStatus();
  }

  const Universe& lender_;
  const SearchPlan& plan_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t next_task_ = plan_.first_task;
  uint64_t next_to_merge_ = plan_.first_task;
  std::map<uint64_t, SearchPlan::Merge> results_;
  size_t threads_ended_ = 0;
  absl::Status failure_;
  absl::Status refusal_;  // Of a universe for a worker. It matters only if all were refused.
};

}  // namespace

absl::Status RunSearch(const Universe& lender, const SearchPlan& plan,
                       const std::stop_token& stop) {
  return CatchingBadAlloc([&] { return SearchDriver(lender, plan).Run(stop); });
}

}  // namespace lifescope
