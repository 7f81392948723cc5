#include "lifescope/soup_search.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "analysis/objects/separation.h"
#include "base/platform.h"
#include "base/status.h"
#include "search/soups/soup_maker.h"
#include "search/soups/soup_runner.h"
#include "tree/snapshot_access.h"

namespace lifescope {
namespace {

constexpr size_t kMostUndecidedListed = 16;
constexpr size_t kLeastBytesOfWorker = size_t{8} << 20;
constexpr size_t kMostBytesOfWorker = size_t{128} << 20;
constexpr std::chrono::milliseconds kBetweenReports{250};

// What one thread has found since it last reported.
struct Haul {
  struct Catch {
    uint64_t count;
    uint64_t first_soup;
  };

  uint64_t soups = 0;
  std::vector<uint64_t> undecided;
  HashMap<const ObjectKind*, Catch> catches;
};

// Workers take soups in turn, and add what they find to one tally. The calling thread reports it.
class SoupSearch {
 public:
  SoupSearch(Universe& universe, const SoupRecipe& recipe, SoupMaker maker,
             const SoupSearchOptions& options)
      : universe_(universe), recipe_(recipe), maker_(std::move(maker)), options_(options) {}

  absl::StatusOr<SoupTally> Run() {
    const std::stop_callback pass_on(options_.stop, [this] { stop_.request_stop(); });
    std::vector<platform::Thread> workers;
    // The workers must have been told to stop before they are waited for, also after an exception.
    const absl::Cleanup stop_workers = [this] { stop_.request_stop(); };
    RETURN_IF_ERROR(StartWorkers(workers));
    while (!WaitForWorkers(workers.size())) {
      if (options_.progress) options_.progress(Report());
    }
    if (soups_ == 0) RETURN_IF_ERROR(status_);
    SoupTally tally = Report();
    tally.interrupted = tally.soups < options_.soups;
    if (tally.interrupted) tally.failure = status_;
    return tally;
  }

 private:
  absl::Status StartWorkers(std::vector<platform::Thread>& workers) {
    const size_t bytes = universe_.memory_budget() / 4 * 3;
    const size_t wanted =
        options_.threads > 0 ? options_.threads : Universe::DefaultOptions().threads;
    const size_t threads = std::clamp<size_t>(bytes / kLeastBytesOfWorker, 1, wanted);
    const UniverseOptions each{std::min(bytes / threads, kMostBytesOfWorker), 1};
    workers.reserve(threads);
    while (workers.size() < threads) {
      absl::StatusOr<platform::Thread> worker = platform::Thread::Start([this, each] {
        const absl::Status status = CatchingBadAlloc([&] { return Work(each); });
        if (!status.ok()) stop_.request_stop();
        const std::lock_guard lock(mutex_);
        if (!absl::IsCancelled(status)) status_.Update(status);
        ++workers_done_;
        worker_ended_.notify_one();
      });
      // The search goes on with the threads that can be had.
      if (!worker.ok()) return workers.empty() ? worker.status() : absl::OkStatus();
      workers.push_back(*std::move(worker));
    }
    return absl::OkStatus();
  }

  // Returns whether they have all ended.
  bool WaitForWorkers(size_t count) {
    std::unique_lock lock(mutex_);
    return worker_ended_.wait_for(lock, kBetweenReports, [&] { return workers_done_ == count; });
  }

  absl::Status Work(const UniverseOptions& resources) {
    // Under some rules there is no end to the kinds of object, so a runner is replaced in time.
    constexpr size_t kMostKindsOfRunner = 4096;
    ASSIGN_OR_RETURN(Universe own, universe_.CreateSibling(resources));
    ASSIGN_OR_RETURN(const Subject subject,
                     Subject::Of({own, {}}, Snapshot().WithRule(recipe_.rule)));
    SoupMaker maker = maker_;
    while (next_soup_ < options_.soups) {
      SoupRunner runner(own, stop_.get_token(), subject);
      while (next_soup_ < options_.soups && runner.kinds_met() < kMostKindsOfRunner) {
        Haul haul;
        const absl::Status status = RunSomeSoups(maker, runner, haul);
        AddToTally(haul);
        RETURN_IF_ERROR(status);
      }
      RETURN_IF_ERROR(own.ReleaseMemory());
    }
    return absl::OkStatus();
  }

  absl::Status RunSomeSoups(SoupMaker& maker, SoupRunner& runner, Haul& haul) {
    for (const Stopwatch stopwatch; stopwatch.Elapsed() < Seconds(0.05);) {
      if (stop_.stop_requested()) return absl::CancelledError("stopped");
      const uint64_t number = next_soup_++;
      if (number >= options_.soups) break;
      ASSIGN_OR_RETURN(const bool settles, runner.Run(maker.CellsOf(number)));
      ++haul.soups;
      if (!settles) {
        haul.undecided.push_back(number);
        continue;
      }
      for (const ObjectKind* kind : runner.objects())
        ++haul.catches.Insert(kind, {0, number}).first.count;
    }
    return absl::OkStatus();
  }

  void AddToTally(const Haul& haul) {
    const std::lock_guard lock(mutex_);
    soups_ += haul.soups;
    undecided_ += haul.undecided.size();
    first_undecided_.insert(haul.undecided.begin(), haul.undecided.end());
    while (first_undecided_.size() > kMostUndecidedListed)
      first_undecided_.erase(std::prev(first_undecided_.end()));
    for (const auto& [kind, caught] : haul.catches) {
      const auto [found, is_new] = entries_.try_emplace(kind->key);
      SoupTally::Entry& entry = found->second;
      if (is_new)
        entry = {kind->apgcode,         kind->name, kind->description,
                 kind->objects.front(), 0,          caught.first_soup};
      entry.count += caught.count;
      entry.first_soup = std::min(entry.first_soup, caught.first_soup);
    }
  }

  SoupTally Report() {
    std::unique_lock lock(mutex_);
    SoupTally tally{soups_, undecided_, {first_undecided_.begin(), first_undecided_.end()}};
    tally.entries.reserve(entries_.size());
    for (auto& [key, entry] : entries_) {
      // An example that stayed in its worker's universe would keep all of that one's memory.
      if (status_.ok() &&
          SnapshotAccess::StoreOf(entry.example) != Engine::Of(universe_).store().get()) {
        const absl::StatusOr<Snapshot> copy = universe_.Shift(entry.example, {});
        entry.example = copy.value_or(entry.example);
        status_ = copy.status();
      }
      tally.entries.push_back(entry);
    }
    if (!status_.ok()) stop_.request_stop();
    lock.unlock();
    std::ranges::stable_sort(tally.entries, {}, [](const SoupTally::Entry& entry) {
      return std::pair(entry.count, entry.first_soup);
    });
    return tally;
  }

  Universe& universe_;
  const SoupRecipe& recipe_;
  const SoupMaker maker_;
  const SoupSearchOptions& options_;
  std::stop_source stop_;
  std::atomic<uint64_t> next_soup_ = 0;

  std::mutex mutex_;
  std::condition_variable worker_ended_;
  size_t workers_done_ = 0;
  absl::Status status_;
  uint64_t soups_ = 0;
  uint64_t undecided_ = 0;
  std::set<uint64_t> first_undecided_;
  std::map<std::string, SoupTally::Entry> entries_;
};

}  // namespace

absl::StatusOr<SoupTally> SearchSoups(Universe& universe, const SoupRecipe& recipe,
                                      const SoupSearchOptions& options) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<SoupTally> {
    ASSIGN_OR_RETURN(SoupMaker maker, SoupMaker::Create(recipe));
    RETURN_IF_ERROR(CheckSeparable(recipe.rule));
    return SoupSearch(universe, recipe, std::move(maker), options).Run();
  });
}

}  // namespace lifescope
