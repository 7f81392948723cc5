#include "lifescope/soup_search.h"

#include <algorithm>
#include <map>

#include "analysis/objects/objects.h"
#include "base/status.h"
#include "search/driver.h"
#include "search/soups/soup_maker.h"
#include "search/soups/soup_runner.h"

namespace lifescope {
namespace {

// A tally that is being added to, in the order of the soups.
class SoupCounter {
 public:
  explicit SoupCounter(const SoupTally& start) : tally_{.first_soup = start.first_soup} {
    Add(start);
  }

  void Add(const SoupTally& more) {
    constexpr size_t kMostUndecidedListed = 16;
    tally_.soups += more.soups;
    tally_.undecided += more.undecided;
    for (const uint64_t number : more.first_undecided) {
      if (tally_.first_undecided.size() < kMostUndecidedListed)
        tally_.first_undecided.push_back(number);
    }
    for (const SoupTally::Entry& entry : more.entries) {
      if (auto [known, is_new] = entries_.try_emplace(entry.key, entry); !is_new)
        known->second.count += entry.count;
    }
  }

  // A new entry has no count yet. Its example is copied, since one that stayed in its worker's
  // universe would keep all of that one's memory.
  absl::StatusOr<SoupTally::Entry*> EntryFor(const SoupTally::Entry& found, Universe& universe) {
    if (const auto known = entries_.find(found.key); known != entries_.end()) return &known->second;
    SoupTally::Entry entry = found;
    ASSIGN_OR_RETURN(entry.example, universe.Shift(found.example, {}));
    return &entries_.emplace(found.key, std::move(entry)).first->second;
  }

  SoupTally Result() const {
    SoupTally tally = tally_;
    for (const auto& [key, entry] : entries_) {
      if (entry.count > 0) tally.entries.push_back(entry);
    }
    std::ranges::stable_sort(tally.entries, {}, [](const SoupTally::Entry& entry) {
      return std::pair(entry.count, entry.first_soup);
    });
    return tally;
  }

 private:
  SoupTally tally_;
  std::map<std::string, SoupTally::Entry> entries_;
};

// One kind of object as one worker found it. Only the merging thread uses `counted`.
struct Catch {
  SoupTally::Entry found;
  SoupTally::Entry* counted = nullptr;
};
using Catches = std::vector<std::shared_ptr<Catch>>;

class SoupWorker {
 public:
  SoupWorker(Universe& universe, std::stop_token stop, SoupMaker maker, Subject subject)
      : universe_(universe),
        stop_(std::move(stop)),
        maker_(std::move(maker)),
        subject_(std::move(subject)) {}

  // One for each object, or nothing if the soup is undecided.
  absl::StatusOr<std::optional<Catches>> Run(uint64_t number) {
    // Under some rules there is no end to the kinds of object, so a runner is replaced in time.
    constexpr size_t kMostKindsOfRunner = 4096;
    if (!runner_ || runner_->kinds_met() >= kMostKindsOfRunner) {
      known_.clear();
      runner_.emplace(universe_, stop_, subject_);
      RETURN_IF_ERROR(universe_.ReleaseMemory());
    }
    ASSIGN_OR_RETURN(const bool settles, runner_->Run(maker_.CellsOf(number)));
    if (!settles) return std::nullopt;
    Catches catches;
    catches.reserve(runner_->objects().size());
    for (const SortedKind* kind : runner_->objects()) {
      std::shared_ptr<Catch>& known = known_[kind];
      if (!known) known = std::make_shared<Catch>(Catch{{*kind, kind->objects.front(), 0, number}});
      catches.push_back(known);
    }
    return catches;
  }

 private:
  Universe& universe_;
  const std::stop_token stop_;
  SoupMaker maker_;
  const Subject subject_;
  std::optional<SoupRunner> runner_;
  std::map<const SortedKind*, std::shared_ptr<Catch>> known_;
};

absl::Status CountSoup(uint64_t number, const std::optional<Catches>& catches, SoupCounter& counter,
                       Universe& universe) {
  if (!catches) {
    counter.Add({.soups = 1, .undecided = 1, .first_undecided = {number}});
    return absl::OkStatus();
  }
  // All that can fail comes first, so that a soup is never half counted.
  for (const std::shared_ptr<Catch>& one : *catches) {
    if (one->counted != nullptr) continue;
    ASSIGN_OR_RETURN(one->counted, counter.EntryFor(one->found, universe));
  }
  for (const std::shared_ptr<Catch>& one : *catches) ++one->counted->count;
  counter.Add({.soups = 1});
  return absl::OkStatus();
}

absl::StatusOr<SoupTally> TallyOfSoups(Universe& universe, const SoupRecipe& recipe,
                                       const SoupSearchOptions& options) {
  ASSIGN_OR_RETURN(const SoupMaker maker, SoupMaker::Create(recipe));
  RETURN_IF_ERROR(CheckSeparable(recipe.rule));
  const SoupTally& so_far = options.so_far;
  SoupCounter counter(so_far);
  SearchPlan plan{.first_task = so_far.first_soup + so_far.soups,
                  .end_task = so_far.first_soup + options.soups,
                  .most_waiting = 8192,
                  .resources = {universe.memory_budget() / 4 * 3, options.threads},
                  .enough_bytes = size_t{128} << 20};
  plan.start_worker = [&](Universe& own,
                          const std::stop_token& stop) -> absl::StatusOr<SearchPlan::Worker> {
    ASSIGN_OR_RETURN(const Subject subject,
                     Subject::Of({own, {}}, Snapshot().WithRule(recipe.rule)));
    return [&, worker = std::make_shared<SoupWorker>(own, stop, maker, subject)](
               uint64_t number) -> absl::StatusOr<SearchPlan::Merge> {
      ASSIGN_OR_RETURN(std::optional<Catches> catches, worker->Run(number));
      return [&, number, catches = std::move(catches)] {
        return CountSoup(number, catches, counter, universe);
      };
    };
  };
  if (options.progress) plan.report = [&] { options.progress(counter.Result()); };
  const absl::Status status = RunSearch(universe, plan, options.stop);
  SoupTally tally = counter.Result();
  tally.interrupted = !status.ok();
  if (!absl::IsCancelled(status)) tally.failure = status;
  if (tally.soups == 0) RETURN_IF_ERROR(tally.failure);
  return tally;
}

}  // namespace

absl::StatusOr<SoupTally> SearchSoups(Universe& universe, const SoupRecipe& recipe,
                                      const SoupSearchOptions& options) {
  return CatchingBadAlloc([&] { return TallyOfSoups(universe, recipe, options); });
}

absl::StatusOr<SoupTally> MergeTallies(const SoupTally& earlier, const SoupTally& later) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<SoupTally> {
    if (later.first_soup != earlier.first_soup + earlier.soups)
      return absl::InvalidArgumentError("the second tally does not start where the first ends");
    SoupCounter counter(earlier);
    counter.Add(later);
    return counter.Result();
  });
}

}  // namespace lifescope
