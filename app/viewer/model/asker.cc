#include "viewer/model/asker.h"

#include <map>

#include "base/geometry.h"
#include "editing/editing.h"
#include "editing/pasting.h"

namespace lifescope::viewer {
namespace {

// Only the live cells that differ are changed, so marks stay.
absl::StatusOr<Fitted> WithSolution(Universe& universe, const Snapshot& pattern, const Rect& region,
                                    const Snapshot& solution, Overhang overhang,
                                    const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot live, LiveCellsOf(universe, pattern, stop));
  ASSIGN_OR_RETURN(const Snapshot asked, universe.Crop(live, region, stop));
  ASSIGN_OR_RETURN(const Snapshot others, universe.Difference(live, asked, stop));
  ASSIGN_OR_RETURN(const Snapshot lost, universe.Difference(asked, solution, stop));
  ASSIGN_OR_RETURN(Snapshot gained, universe.Difference(solution, live, stop));
  ASSIGN_OR_RETURN(gained, InRuleAnywhere(universe, gained, pattern.rule(), stop));
  ASSIGN_OR_RETURN(Snapshot whole, universe.Difference(pattern, lost, stop));
  ASSIGN_OR_RETURN(whole, universe.Union(whole, gained, stop));
  if (AreOutOfPhase(solution, pattern)) {
    if (!others.IsEmpty()) {
      return absl::FailedPreconditionError(
          "this answer is for the rule's other phase, so it cannot lie among other cells");
    }
    whole = whole.WithGeneration(solution.generation());
  }
  ASSIGN_OR_RETURN(Fitted fitted, FitToGrid(universe, whole, overhang, stop));
  ASSIGN_OR_RETURN(const Snapshot beside,
                   universe.Crop(others, Grown(solution.Bounds().value_or(region), 2), stop));
  if (fitted.loss.empty() && !beside.IsEmpty())
    fitted.loss = "the search left out the other cells beside this answer, so they may spoil it";
  return fitted;
}

}  // namespace

void Asker::Start(const Poser& poser, int threads) {
  answer_.reset();
  pictures_.clear();
  pattern_.Set({document_.snapshot()});
  region_ = RegionOf(document_.selection(), document_.snapshot());
  gesture_ = document_.NewGesture();
  own_edits_ = {document_.frame().last_edit.HashOfCells()};
  Search(poser, threads);
}

bool Asker::CanGoOn() const {
  if (busy_ || !answer_) return false;
  if (answer_->outcome == Answer::Outcome::kStopped) return true;
  const auto* puzzle = std::get_if<Puzzle>(&answer_->question);
  return puzzle != nullptr && std::ssize(answer_->solutions) == puzzle->answers &&
         answer_->solutions.size() < Answer::kMostSolutions;
}

void Asker::GoOn(int threads) {
  if (!CanGoOn()) return;
  auto* puzzle = std::get_if<Puzzle>(&answer_->question);
  if (puzzle != nullptr && answer_->outcome != Answer::Outcome::kStopped) ++puzzle->answers;
  Search([question = answer_->question](Universe&, const Snapshot&) { return question; }, threads);
}

void Asker::Search(const Poser& poser, int threads) {
  const auto work =
      [this, poser, threads, pattern = pattern_.First(), region = region_, so_far = answer_](
          Universe& universe, const BackgroundTask::Context& context) -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(const Snapshot cells, universe.Crop(pattern, region, context.stop));
    ASSIGN_OR_RETURN(const Question question, poser(universe, cells));
    std::map<uint64_t, Thumbnail> drawn;
    const auto show = [&](const Answer& answer) {
      std::vector<Thumbnail> pictures;
      auto drawn_before = std::exchange(drawn, {});
      for (const Solution& solution : answer.solutions) {
        const uint64_t key = solution.pattern.HashOfCells();
        pictures.push_back(drawn[key] = drawn_before.contains(key)
                                            ? drawn_before[key]
                                            : MakeThumbnail(solution.pattern));
      }
      context.deliver([this, answer, pictures] {
        answer_ = answer;
        pictures_ = pictures;
        changed();
      });
    };
    ASSIGN_OR_RETURN(
        const Answer answer,
        Ask(universe, question,
            {.threads = threads, .stop = context.stop, .progress = show, .so_far = so_far}));
    show(answer);
    // The answer is kept, and with it whatever this universe still holds.
    RETURN_IF_ERROR(universe.ReleaseMemory());
    if (context.stop.stop_requested()) return absl::CancelledError("stopped");
    RETURN_IF_ERROR(answer.failure);
    return true;
  };
  if (answer_) answer_->outcome = Answer::Outcome::kStopped;
  failure_.clear();
  busy_ = true;
  task_.Start(work, [this](const absl::StatusOr<bool>& done) {
    Finish(done.ok() ? QString() : MessageOf(done.status()) + ".");
  });
  changed();
}

void Asker::Stop() {
  if (busy_) Finish(answer_ ? "" : "Stopped, with nothing found.");
}

void Asker::Finish(const QString& failure) {
  task_.Cancel();
  busy_ = false;
  failure_ = failure;
  changed();
}

void Asker::Use(size_t index, const std::function<void()>& placed) {
  document_.Stop();
  document_.AfterJobs([this, placed, solution = answer_->solutions[index].pattern] {
    const std::vector<Snapshot> asked = pattern_.Get();
    const bool has_only_run = !asked.empty() && asked[0].rule() == document_.snapshot().rule() &&
                              own_edits_.contains(document_.frame().last_edit.HashOfCells());
    if (!has_only_run && !document_.snapshot().IsEmpty()) {
      return document_.Refuse(
          "This is not the pattern that was searched. Undo your changes, or use an empty tab.");
    }
    document_.Retract(gesture_);
    document_.EditAndFit(
        {"Use Answer", gesture_},
        [=, region = region_](Universe& universe, const Snapshot&, Overhang overhang,
                              const std::stop_token& stop) -> absl::StatusOr<Fitted> {
          if (!has_only_run) return Fitted{solution};
          return WithSolution(universe, asked[0], region, solution, overhang, stop);
        },
        [this, placed] {
          own_edits_.insert(document_.frame().last_edit.HashOfCells());
          placed();
        });
  });
}

}  // namespace lifescope::viewer
