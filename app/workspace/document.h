#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/clock.h"
#include "base/numbers.h"
#include "base/status.h"
#include "documents/background_task.h"
#include "documents/runner.h"
#include "documents/view_script.h"
#include "editing/rule_change.h"
#include "workspace/command.h"
#include "workspace/loaders.h"
#include "workspace/signal.h"

namespace lifescope {

// The pattern in the current tab, as its owner's thread sees it. A call that changes the pattern
// only queues a job for the worker and returns at once. When the job is done, frame() changes and a
// signal says so.
class Document {
 public:
  template <typename Result>
  using Editor =
      std::function<absl::StatusOr<Result>(Universe&, const Snapshot&, const std::stop_token&)>;

  using FittingEditor = std::function<absl::StatusOr<Fitted>(Universe&, const Snapshot&, Overhang,
                                                             const std::stop_token&)>;
  // Is told how many cells would be outside the grid. kRefuse calls the change off.
  using OverhangQuestion = std::function<Overhang(const std::string& fact)>;

  Document(Universe universe, const Dispatcher& dispatch);

  // No opening, edit or change of rule drops a cell at the edge of a grid unless this says so.
  void SetOverhangQuestion(OverhangQuestion ask) { ask_about_overhang_ = std::move(ask); }

  const Frame& frame() const { return frame_; }
  const Snapshot& snapshot() const { return frame_.snapshot; }
  // The frame of each tab in order, this one's too. They are good until the next signal.
  std::vector<const Frame*> tabs() const;
  // What the pattern's file said about showing it.
  const ViewScript& script() const { return tab_.script; }
  const Runner& runner() const { return runner_; }
  // Only its members that are for any thread may be used.
  const Universe& universe() const { return runner_.universe(); }
  Evictor& evictor() { return runner_.evictor(); }
  bool running() const { return running_; }
  const Pace& pace() const { return tab_.pace; }
  const std::optional<Rect>& selection() const { return tab_.selection; }

  void Start();
  // Also ends any travel in time.
  void Stop();
  // Suspends a run without ending it, as while a stroke is drawn.
  void Hold(bool held) { runner_.Hold(held); }
  void CancelJob() { runner_.CancelJob(); }
  void SetSpeed(int log2_speed);
  void SetStride(const BigInt& stride);
  // Takes the speed and the step of `pace`.
  void SetStepAndSpeed(const Pace& pace);
  void SetStopAt(const std::optional<BigInt>& generation);
  // Stops the run and goes to a generation, or by a distance. `arrived` is also called if stopped.
  void Travel(const Explorer::Change& change, const GenerationTarget& target,
              const std::function<void()>& arrived = {});

  // Replaces the pattern if `loader` succeeds. `unsaved` says that it exists nowhere else.
  void Load(const std::string& title, const Loader& loader, const FileLink& file,
            bool unsaved = false, const std::function<void()>& loaded = {});
  // Stops the run, and has the worker add, show, close or move tabs.
  void ChangeTabs(const std::function<void(Tabs&)>& change,
                  const std::function<void()>& changed = {});
  void CloseTab(uint64_t id);
  // Whether frame() may be about to become that of another tab.
  bool changing_tabs() const { return tab_changes_ > 0; }
  // Closes the pattern and starts an empty one in Life.
  void New();
  // Wipes the grid, and keeps the rule.
  void Reset();
  // Puts a draft that was wiped back on the grid, and then calls `restored`.
  void RestoreWiped(uint64_t draft, const std::function<void()>& restored);
  // `called_off` is called if it would put cells outside the grid, and so is not made.
  void Edit(const Explorer::Change& change, Editor<Snapshot> editor,
            const std::function<void()>& called_off = {});
  // For an editor that makes its own cells fit. Whatever it loses by that becomes a warning.
  void EditAndFit(const Explorer::Change& change, const FittingEditor& editor,
                  const std::function<void()>& edited = {},
                  const std::function<void()>& called_off = {});
  // Warns of what the pattern loses. `choose` runs on the worker.
  void ChangeRule(const std::function<absl::StatusOr<Rule>(const Runner::JobContext&)>& choose);
  void EditInfo(const Explorer::Change& change, const std::function<void(PatternInfo&)>& edit);
  void Undo();
  void Redo();
  // If the last change was that gesture, undoes it and leaves no redo. Unlike Undo, it does not
  // stop a run.
  void Retract(uint64_t gesture);
  // Calls `then` once all earlier orders have been carried out.
  void AfterJobs(const std::function<void()>& then);
  // For when the process is about to end. It waits for the orders already given, cancelling any
  // that is slow, and then updates frame() without a signal.
  void FinishQuietly();
  void Select(const std::optional<Rect>& selection);
  // Calls `orders`, and then `done` once every job that follows from them is over. It gets the
  // first failure among them, or else their Answer.
  void Attend(const std::function<void()>& orders, const Reply& done);
  void Answer(const absl::StatusOr<Values>& result);
  // These are answers too. The first tells the user of a failure, unless the work was cancelled or
  // has a question to ask. The second is for an order that makes no sense at the moment.
  void Report(const absl::Status& status);
  void Refuse(const std::string& advice);
  // A number that joins several changes into one step of undo. See Explorer::Change.
  uint64_t NewGesture() { return ++last_gesture_; }

  // From one call to the other, only orders that come through ForScript may start a job or a run.
  // All that they do to a tab is one step of undo, and their failures are only answered.
  void BeginScript();
  void EndScript() { script_.reset(); }
  bool has_script() const { return script_.has_value(); }
  // Whether another order must wait. If so, it tells the user.
  bool IsHeldByScript();
  void ForScript(const std::function<void()>& orders);
  Explorer::Change script_change() const { return script_.value_or(Explorer::Change{"Script"}); }

  // Runs `work(context)` on the worker. It returns a StatusOr: a value is passed to `done` on the
  // owner's thread, and an error is reported to the user.
  template <typename Work, typename Done>
  void Compute(const std::string& title, Work work, Done done) {
    auto result = std::make_shared<std::invoke_result_t<Work, const Runner::JobContext&>>();
    Post({title,
          [=](const Runner::JobContext& context) { return (*result = work(context)).status(); }},
         [=] { done(**result); });
  }

  Signal<> replaced;  // By another pattern. frame_changed follows.
  // From the tab of that id. replaced follows if the pattern is new, and then frame_changed.
  Signal<uint64_t> switched;
  Signal<> opened;                     // A pattern has been shown, and now has its script.
  Signal<const Frame&> frame_changed;  // With the frame before.
  Signal<> run_changed;
  Signal<> selection_changed;
  Signal<const std::string&> advised;  // A passing remark.
  Signal<const std::string&> warned;
  Signal<const std::string&> failed;

 private:
  // What Attend is waiting for.
  struct Errand {
    Reply done;
    absl::StatusOr<Values> result = Values();
    int parts_left = 1;
    bool is_for_script = false;
  };
  struct TabState {
    std::optional<uint64_t> identity;  // Of its pattern, when it was last shown.
    Pace pace;
    std::optional<Rect> selection;
    ViewScript script;
    int history_evictions = 0;  // That the user has been told of.
  };

  // Reports a failure of `job`, and calls `succeeded` otherwise. The job's own `done` follows.
  void Post(Runner::Job job, const std::function<void()>& succeeded = {});
  // Posts a job that replaces the pattern, and then gives the old one's memory back to the system.
  void PostReplacement(Runner::Job job, const std::function<void()>& succeeded = {});
  // Work that may fail as IsOverhang says. The user is then asked, and it is posted again.
  struct FittingJob {
    std::string title;
    std::function<absl::Status(const Runner::JobContext&, Overhang)> work;
    std::function<void()> succeeded;
    std::function<void(const absl::Status&)> done = {};  // Called once, with the last outcome.
    bool replaces = false;
  };
  void PostFitting(const FittingJob& job, Overhang overhang = Overhang::kRefuse);

  bool IsServingScript() const { return errand_ && errand_->is_for_script; }
  void SubjectToScript(Runner::Job& job);
  void DoPart(const std::shared_ptr<Errand>& errand, const std::function<void()>& part);
  void TakeNews();
  void ShowFrame(Frame frame, Tabs::Frames others);

  Frame frame_;
  bool running_ = false;
  Tabs::Frames others_{nullptr};
  TabState tab_{.identity = 0};
  std::map<uint64_t, TabState> other_states_;
  uint64_t last_gesture_ = 0;
  std::optional<Explorer::Change> script_;
  int tab_changes_ = 0;
  OverhangQuestion ask_about_overhang_;
  std::shared_ptr<Errand> errand_;
  const std::shared_ptr<Document*> self_ = std::make_shared<Document*>(this);
  Runner runner_;
};

}  // namespace lifescope
