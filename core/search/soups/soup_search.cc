#include "lifescope/soup_search.h"

#include <algorithm>

#include "analysis/objects/objects.h"
#include "base/status.h"
#include "search/driver.h"
#include "search/soups/soup_runner.h"
#include "search/soups/tally_sum.h"

namespace lifescope {
namespace {

// What a worker has made of the soups of one task.
struct SoupHaul {
  SoupTally::Batch batch;
  std::vector<std::pair<SoupCatch*, uint64_t>> finds;  // With the number of the soup.
  std::shared_ptr<std::deque<SoupCatch>> catches;
};

class SoupWorker {
 public:
  SoupWorker(Universe& universe, std::stop_token stop, SoupMaker maker, Subject subject)
      : universe_(universe),
        stop_(std::move(stop)),
        maker_(std::move(maker)),
        subject_(std::move(subject)) {}

  absl::StatusOr<SoupHaul> Run(SoupTally::Batch batch) {
    // Under some rules there is no end to the kinds of object, so a runner is replaced in time.
    constexpr size_t kMostKindsOfRunner = 4096;
    if (!runner_ || runner_->catches()->size() >= kMostKindsOfRunner) {
      runner_.reset();
      RETURN_IF_ERROR(universe_.ReleaseMemory());
      runner_.emplace(universe_, stop_, maker_, subject_);
      tidy_bytes_ = universe_.memory_used();
    }
    SoupHaul haul{std::move(batch), {}, runner_->catches()};
    for (uint64_t done = 0; done < haul.batch.soups; ++done) {
      const uint64_t number = haul.batch.first + done;
      ASSIGN_OR_RETURN(const bool is_decided, runner_->Run(number));
      if (is_decided) {
        for (SoupCatch* find : runner_->finds()) haul.finds.emplace_back(find, number);
      } else {
        haul.batch.undecided.push_back(number);
      }
      RETURN_IF_ERROR(Tidy());
    }
    return haul;
  }

 private:
  // One soup has next to no use for Hashlife's results from another, and memory is to stay flat.
  absl::Status Tidy() {
    constexpr size_t kMostBytesOfResults = size_t{8} << 20;
    if (universe_.memory_used() < tidy_bytes_ + kMostBytesOfResults) return absl::OkStatus();
    RETURN_IF_ERROR(universe_.ReleaseMemory());
    tidy_bytes_ = universe_.memory_used();
    return absl::OkStatus();
  }

  Universe& universe_;
  const std::stop_token stop_;
  const SoupMaker maker_;
  const Subject subject_;
  std::optional<SoupRunner> runner_;
  size_t tidy_bytes_ = 0;
};

// One that stayed in its worker's universe would keep all of that one's memory. If an apgcode holds
// the cells, they are as in that, and so as in a tally that has been stored.
absl::StatusOr<Snapshot> ExampleOf(const SoupTally::Entry& entry, Universe& universe) {
  if (!entry.is_object() || entry.key != entry.apgcode) return universe.Shift(entry.example, {});
  ASSIGN_OR_RETURN(const LoadedPattern object, ParsePattern(universe, entry.apgcode));
  return object.snapshot.WithRule(entry.example.rule());
}

absl::Status CountHaul(const SoupHaul& haul, TallySum& sum, Universe& universe) {
  // All that can fail comes first, so that a task is never half counted.
  for (const auto& [find, number] : haul.finds) {
    if (find->counted == nullptr) find->counted = sum.Find(find->found.key);
    if (find->counted == nullptr) {
      SoupTally::Entry entry = find->found;
      ASSIGN_OR_RETURN(entry.example, ExampleOf(entry, universe));
      find->counted = &sum.Insert(std::move(entry));
    }
    TallySum::AddSample(*find->counted, haul.batch.seed, number);
  }
  sum.AddBatch(haul.batch);
  for (const auto& [find, number] : haul.finds) ++find->counted->count;
  return absl::OkStatus();
}

// The soups that are asked for, less those at their start that have been done.
SoupTally::Batch SoupsToDo(const SoupRecipe& recipe, const SoupSearchOptions& options) {
  SoupTally::Batch wanted{recipe.seed, options.first,
                          std::min(options.soups, UINT64_MAX - options.first)};
  for (const SoupTally::Batch& done : options.so_far.batches) {
    if (done.seed != wanted.seed || done.first > wanted.first ||
        done.first + done.soups <= wanted.first)
      continue;
    const uint64_t skipped = std::min(wanted.soups, done.first + done.soups - wanted.first);
    wanted.first += skipped;
    wanted.soups -= skipped;
  }
  return wanted;
}

absl::StatusOr<SoupTally> TallyOfSoups(Universe& universe, const SoupRecipe& recipe,
                                       const SoupSearchOptions& options) {
  ASSIGN_OR_RETURN(const SoupMaker maker, SoupMaker::Create(recipe));
  RETURN_IF_ERROR(CheckSeparable(recipe.rule));
  ASSIGN_OR_RETURN(const SoupSymmetry symmetry, SoupSymmetry::Named(recipe.symmetry));
  TallySum sum(recipe.rule, std::string(symmetry.name));
  RETURN_IF_ERROR(sum.Add(options.so_far));
  const SoupTally::Batch to_do = SoupsToDo(recipe, options);
  RETURN_IF_ERROR(sum.CheckIsNew(to_do));
  if (options.so_far.batches.empty()) sum.AddBatch({to_do.seed, to_do.first});

  // On a Board, one soup is too little work to be worth handing over.
  const bool are_quick =
      Engine::Of(universe).BoardLawFor(recipe.rule) != nullptr && to_do.soups > 1000;
  const uint64_t in_task = are_quick ? 16 : 1;
  SearchPlan plan{.first_task = 0,
                  .end_task = to_do.soups / in_task + uint64_t{to_do.soups % in_task != 0},
                  .most_waiting = 1024,
                  .resources = {universe.memory_budget() / 4 * 3, options.threads},
                  .enough_bytes = size_t{128} << 20};
  plan.start_worker = [&](Universe& own,
                          const std::stop_token& stop) -> absl::StatusOr<SearchPlan::Worker> {
    ASSIGN_OR_RETURN(const Subject subject,
                     Subject::Of({own, {}}, Snapshot().WithRule(recipe.rule)));
    return [&, worker = std::make_shared<SoupWorker>(own, stop, maker, subject)](
               uint64_t task) -> absl::StatusOr<SearchPlan::Merge> {
      const uint64_t done = task * in_task;
      ASSIGN_OR_RETURN(SoupHaul haul, worker->Run({to_do.seed, to_do.first + done,
                                                   std::min(in_task, to_do.soups - done)}));
      return [&, haul = std::move(haul)] { return CountHaul(haul, sum, universe); };
    };
  };
  if (options.progress) plan.report = [&] { options.progress(sum.Result()); };
  const absl::Status status = RunSearch(universe, plan, options.stop);
  SoupTally tally = sum.Result();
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

}  // namespace lifescope
