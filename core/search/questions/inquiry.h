#pragma once

// What the searches of lifescope/questions.h share.

#include "engine/operations.h"
#include "lifescope/questions.h"
#include "search/driver.h"

namespace lifescope {

// Keeps `solution` if it is the best yet of its effect, and among the best of all.
void Offer(Solution solution, Answer& answer);

// InvalidArgument, with a setting that differs, unless they are written alike in a file.
absl::Status CheckSameQuestion(const Question& a, const Question& b);

// By the tasks that are done.
Answer::Outcome OutcomeOf(const Answer& answer);

// OutOfRange, with a message that names `what`.
absl::Status CheckWithin(const std::string& what, int64_t value, int64_t least, int64_t most);

// One call of Ask.
class Inquiry {
 public:
  using StartWorker = std::function<SearchPlan::Worker(const std::stop_token&)>;

  Inquiry(Universe& universe, const AskOptions& options)
      : universe_(universe),
        options_(options),
        checking_(universe, options.stop),
        searching_(checking_.Within(options.time_limit)) {}

  Universe& universe() const { return universe_; }
  const AskOptions& options() const { return options_; }
  // The time limit does not cut the checks short, so there is always an answer or a refusal.
  const Operations& ops() const { return accepted_ ? searching_ : checking_; }
  Answer& answer() { return answer_; }

  // Ends the checks. `question` has its defaults filled in. A later failure only stops the search.
  absl::Status Accept(Question question);
  bool accepted() const { return accepted_; }
  void Report() const;

  // Does the tasks that are still needed, and sets the outcome.
  absl::Status RunTasks(uint64_t tasks, const StartWorker& start_worker);

 private:
  absl::Status RunShare(size_t share, const StartWorker& start_worker);

  Universe& universe_;
  const AskOptions& options_;
  const Operations checking_;
  const Operations searching_;
  Answer answer_;
  bool accepted_ = false;
};

absl::Status Seek(Inquiry& inquiry, Puzzle puzzle);
absl::Status Seek(Inquiry& inquiry, CatalystSearch search);
absl::Status Seek(Inquiry& inquiry, SynthesisSearch search);

// Each runs a draft on the main engine, and gives it with its true effect if it is a solution.
absl::StatusOr<std::optional<Solution>> Verified(Inquiry& inquiry, const CatalystSearch& search,
                                                 Solution draft);
absl::StatusOr<std::optional<Solution>> Verified(Inquiry& inquiry, const SynthesisSearch& search,
                                                 Solution draft);

}  // namespace lifescope
