#include "viewer/model/asker.h"

#include <map>

#include "editing/editing.h"
#include "editing/pasting.h"

namespace lifescope::viewer {
namespace {

absl::StatusOr<Snapshot> WithSolution(Universe& universe, const Snapshot& pattern,
                                      const Rect& region, const Snapshot& solution,
                                      const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Snapshot rest, universe.PaintRect(pattern, region, 0, stop));
  if (AreOutOfPhase(solution, pattern)) {
    if (!rest.IsEmpty()) {
      return absl::FailedPreconditionError(
          "this answer is for the rule's other phase, so it cannot lie among other cells");
    }
    rest = rest.WithGeneration(solution.generation());
  }
  ASSIGN_OR_RETURN(const Snapshot cells, InRuleAnywhere(universe, solution, pattern.rule(), stop));
  return universe.Union(rest, cells, stop);
}

}  // namespace

void Asker::Start(const Poser& poser, int threads) {
  answer_.reset();
  pictures_.clear();
  pattern_.Set({document_.snapshot()});
  region_ = RegionOf(document_.selection(), document_.snapshot());
  gesture_ = document_.NewGesture();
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
  if (busy_) Finish({});
}

void Asker::Finish(const QString& failure) {
  task_.Cancel();
  busy_ = false;
  failure_ = failure;
  changed();
}

void Asker::Use(size_t index, const std::function<void()>& placed) {
  document_.Stop();
  document_.Retract(gesture_);
  document_.EditAndFit(
      {"Use Answer", gesture_},
      [asked = pattern_.First(), region = region_, solution = answer_->solutions[index].pattern](
          Universe& universe, const Snapshot& present, Overhang overhang,
          const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        if (!present.HasSameCells(asked) || present.rule() != asked.rule()) {
          if (present.IsEmpty()) return Fitted{solution};
          return absl::FailedPreconditionError(
              "this is not the pattern that was searched. Go back to that, or to an empty tab");
        }
        ASSIGN_OR_RETURN(const Snapshot whole,
                         WithSolution(universe, present, region, solution, stop));
        return FitToGrid(universe, whole, overhang, stop);
      },
      placed);
}

}  // namespace lifescope::viewer
