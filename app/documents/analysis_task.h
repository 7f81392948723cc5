#pragma once

#include "documents/background_task.h"
#include "documents/evictor.h"
#include "lifescope/universe.h"

namespace lifescope {

// A BackgroundTask that computes in a Universe of its own, so that the run never waits for it. That
// Universe borrows up to a quarter of the main one's budget. If the pattern itself needs the
// memory, the work ends with ResourceExhausted.
class AnalysisTask final : private Evictable {
 public:
  AnalysisTask(const Universe& main, Evictor& evictor, Dispatcher dispatch,
               Urgency urgency = Urgency::kLow)
      : main_(main), evictor_(evictor), task_(std::move(dispatch), urgency) {
    evictor_.Add(*this);
  }
  AnalysisTask(const AnalysisTask&) = delete;
  AnalysisTask& operator=(const AnalysisTask&) = delete;
  ~AnalysisTask() { evictor_.Remove(*this); }

  // `work(universe, context)` returns a StatusOr, which is passed to `done`. The borrowed memory
  // comes back only with the last Snapshot from `universe`, so any that is kept must be evictable.
  template <typename Work, typename Done>
  void Start(Work work, Done done) {
    using Result = std::invoke_result_t<Work, Universe&, const BackgroundTask::Context&>;
    const auto in_own_universe = [&main = main_,
                                  work](const BackgroundTask::Context& context) -> Result {
      ASSIGN_OR_RETURN(Universe universe, main.CreateSibling({main.memory_budget() / 4, 1}));
      Result result = work(universe, context);
      // The owner hears nothing of work that it has cancelled itself, so this is an eviction.
      if (absl::IsCancelled(result.status()))
        return absl::ResourceExhaustedError("stopped, because the pattern needed the memory");
      return result;
    };
    task_.Start(in_own_universe, done);
  }
  void Cancel() { task_.Cancel(); }

 private:
  bool GiveUp(Expendable kind) override {
    return kind == Expendable::kBackgroundWork && task_.Preempt();
  }

  const Universe& main_;
  Evictor& evictor_;
  BackgroundTask task_;
};

}  // namespace lifescope
