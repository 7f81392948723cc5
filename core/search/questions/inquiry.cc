#include "search/questions/inquiry.h"

#include <algorithm>
#include <numeric>

#include "base/numbers.h"
#include "base/status.h"
#include "search/questions/cell_lists.h"

namespace lifescope {
namespace {

// What a worker holds besides nodes, at the most.
constexpr size_t kBytesOfWorker = size_t{3} << 20;

uint64_t ObjectsIn(const Outcome::Counts& counts) {
  uint64_t objects = 0;
  for (const auto& [kind, count] : counts) objects += count;
  return objects;
}

// Catalysts are compared as their drafts are.
auto RankOf(const Solution& solution) {
  const Effect& effect = solution.effect;
  const Rect bounds = solution.pattern.Bounds().value_or(Rect());
  return std::tuple(effect.kind, effect.leaves_debris, -effect.period, ObjectsIn(effect.ash),
                    effect.kind == Effect::Kind::kOscillates ? ObjectsIn(effect.ships) : 0,
                    solution.parts, -effect.whole_at,
                    effect.kind == Effect::Kind::kSynthesises ? solution.generation : 0,
                    solution.pattern.Population(), bounds.width * bounds.height);
}

// The cells settle ties, so that the order in which solutions come does not.
bool IsBetter(const Solution& a, const Solution& b) {
  if (const auto first = RankOf(a), second = RankOf(b); first != second) return first < second;
  const Point origin = a.pattern.Bounds().value_or(Rect()).Corner();
  return PlacesOf(a.pattern, origin) < PlacesOf(b.pattern, origin);
}

absl::Status SharesDiffer(size_t a, size_t b) {
  return absl::InvalidArgumentError("a search in " + WithCommas(a) +
                                    " shares cannot be joined to one in " + WithCommas(b));
}

}  // namespace

uint64_t Answer::tasks_done() const { return std::reduce(done.begin(), done.end()); }

bool Answer::IsDone(size_t share) const { return done[share] * done.size() + share >= needed; }

Answer::Outcome OutcomeOf(const Answer& answer) {
  if (answer.done.empty()) return Answer::Outcome::kStopped;
  for (size_t share = 0; share < answer.done.size(); ++share) {
    if (!answer.IsDone(share)) return Answer::Outcome::kStopped;
  }
  return answer.solutions.empty() ? Answer::Outcome::kNone : Answer::Outcome::kFound;
}

void Offer(Solution solution, Answer& answer) {
  std::vector<Solution>& solutions = answer.solutions;
  const auto rival = std::ranges::find(solutions, solution.effect, &Solution::effect);
  if (rival != solutions.end() && solution.effect.kind != Effect::Kind::kSolves) {
    if (!IsBetter(solution, *rival)) return;
    solutions.erase(rival);
  }
  const auto place = std::ranges::upper_bound(solutions, solution, IsBetter);
  solutions.insert(place, std::move(solution));
  if (solutions.size() > Answer::kMostSolutions) solutions.pop_back();
}

absl::Status CheckWithin(const std::string& what, int64_t value, int64_t least, int64_t most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return absl::OutOfRangeError(what + " must be from " + WithCommas(least) + " to " +
                               WithCommas(most));
}

absl::Status Inquiry::Accept(Question question) {
  if (options_.share) {
    RETURN_IF_ERROR(
        CheckWithin("the number of shares", options_.share->count, 1, AskOptions::kMostShares));
    RETURN_IF_ERROR(CheckWithin("the share", options_.share->index + 1, 1, options_.share->count));
  }
  if (options_.so_far && !std::holds_alternative<Puzzle>(question)) {
    RETURN_IF_ERROR(CheckSameQuestion(question, options_.so_far->question));
    const size_t shares = options_.so_far->done.size();
    if (options_.share && shares != 0 && std::cmp_not_equal(shares, options_.share->count))
      return SharesDiffer(options_.share->count, shares);
    answer_ = *options_.so_far;
    answer_.outcome = Answer::Outcome::kStopped;
    answer_.failure = {};
  }
  answer_.question = std::move(question);
  accepted_ = true;
  return absl::OkStatus();
}

void Inquiry::Report() const {
  if (options_.progress) options_.progress(answer_);
}

absl::Status Inquiry::RunTasks(uint64_t tasks, const StartWorker& start_worker) {
  if (std::exchange(answer_.tasks, tasks) != tasks || answer_.done.empty()) {
    answer_.done.assign(options_.share ? options_.share->count : 1, 0);
    answer_.needed = tasks;
  }
  for (size_t share = 0; share < answer_.done.size(); ++share) {
    if (answer_.IsDone(share) ||
        (options_.share && std::cmp_not_equal(share, options_.share->index)))
      continue;
    const absl::Status status = RunShare(share, start_worker);
    if (!answer_.IsDone(share)) return status;
  }
  answer_.outcome = OutcomeOf(answer_);
  return absl::OkStatus();
}

// A share that needs no more of its tasks is Aborted.
absl::Status Inquiry::RunShare(size_t share, const StartWorker& start_worker) {
  const auto task_of = [&](uint64_t turn) { return turn * answer_.done.size() + share; };
  const auto start = [&](Universe& own,
                         const std::stop_token& stop) -> absl::StatusOr<SearchPlan::Worker> {
    ASSIGN_OR_RETURN(const std::shared_ptr<void> memory, own.ReserveMemory(kBytesOfWorker, stop));
    return
        [&, memory, work = start_worker(stop)](uint64_t turn) -> absl::StatusOr<SearchPlan::Merge> {
          ASSIGN_OR_RETURN(SearchPlan::Merge merge, work(task_of(turn)));
          return [&, merge = std::move(merge)] {
            RETURN_IF_ERROR(merge());
            ++answer_.done[share];
            return answer_.IsDone(share) ? absl::AbortedError("enough") : absl::OkStatus();
          };
        };
  };
  std::stop_source stop;
  const std::stop_callback pass_on(options_.stop, [&] { stop.request_stop(); });
  const auto report = [&] {
    Report();
    if (!searching_.interrupt().Check().ok()) stop.request_stop();
  };
  return RunSearch(universe_,
                   {answer_.done[share],
                    (answer_.tasks + answer_.done.size() - 1 - share) / answer_.done.size(),
                    /*most_waiting=*/256,
                    {0, options_.threads},
                    /*enough_bytes=*/size_t{8} << 20,
                    start,
                    report},
                   stop.get_token());
}

absl::StatusOr<Answer> Ask(Universe& universe, const Question& question,
                           const AskOptions& options) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Answer> {
    Inquiry inquiry(universe, options);
    const absl::Status status = CatchingBadAlloc(
        [&] { return std::visit([&](const auto& one) { return Seek(inquiry, one); }, question); });
    if (!inquiry.accepted()) return status;
    if (!absl::IsCancelled(status) && !absl::IsDeadlineExceeded(status))
      inquiry.answer().failure = status;
    return std::move(inquiry.answer());
  });
}

absl::StatusOr<Answer> MergeAnswers(const Answer& a, const Answer& b) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Answer> {
    RETURN_IF_ERROR(CheckSameQuestion(a.question, b.question));
    Answer sum = a.done.empty() ? b : a;
    sum.failure = {};
    for (const Answer* answer : {&a, &b}) {
      for (const Solution& solution : answer->solutions) Offer(solution, sum);
      if (answer->done.empty() || answer->tasks != sum.tasks) continue;
      if (answer->done.size() != sum.done.size())
        return SharesDiffer(answer->done.size(), sum.done.size());
      for (size_t share = 0; share < sum.done.size(); ++share)
        sum.done[share] = std::max(sum.done[share], answer->done[share]);
      sum.needed = std::min(sum.needed, answer->needed);
    }
    sum.outcome = OutcomeOf(sum);
    return sum;
  });
}

}  // namespace lifescope
