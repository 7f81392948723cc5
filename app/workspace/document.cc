#include "workspace/document.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "base/geometry.h"
#include "documents/journey_report.h"

namespace lifescope {

using JobContext = Runner::JobContext;

namespace {

constexpr const char* kScriptIsRunning = "A script is running. Esc stops it.";

// What an edit did to make the cells fit.
struct Fitting {
  std::string loss;
  Point shift;
};

absl::Status ApplyEditor(const JobContext& job, const Explorer::Change& change,
                         const Document::FittingEditor& editor, Overhang overhang,
                         Fitting& fitting) {
  return job.explorer.Edit(
      change, [&](Universe& universe, const Snapshot& present) -> absl::StatusOr<Snapshot> {
        ASSIGN_OR_RETURN(const Fitted fitted, editor(universe, present, overhang, job.stop));
        fitting = {fitted.loss, fitted.shift};
        return fitted.pattern;
      });
}

Runner::Job JobOf(const std::string& title, const std::function<void(Explorer&)>& work) {
  return {title, [work](const JobContext& job) {
            work(job.explorer);
            return absl::OkStatus();
          }};
}

}  // namespace

Document::Document(Universe universe, const Dispatcher& dispatch)
    : runner_(std::move(universe), [dispatch, self = std::weak_ptr(self_)] {
        dispatch([self] {
          if (const auto alive = self.lock()) (*alive)->TakeNews();
        });
      }) {}

std::vector<const Frame*> Document::tabs() const {
  std::vector<const Frame*> frames;
  for (const auto& other : others_) frames.push_back(other ? other.get() : &frame_);
  return frames;
}

void Document::ShowFrame(Frame frame, Tabs::Frames others) {
  const Frame before = std::exchange(frame_, std::move(frame));
  others_ = std::move(others);
  if (before.tab != frame_.tab)
    other_states_[before.tab] = std::exchange(tab_, other_states_[frame_.tab]);
  std::erase_if(other_states_, [this](const auto& state) {
    return std::ranges::none_of(
        others_, [&](const auto& other) { return other && other->tab == state.first; });
  });
  if (before.tab != frame_.tab) {
    runner_.SetPace(tab_.pace);
    switched(before.tab);
    selection_changed();
    run_changed();
  }
  if (std::exchange(tab_.identity, frame_.file.identity) != frame_.file.identity) {
    Select(std::nullopt);
    tab_.script = {};
    replaced();
  }
  if (before.info != frame_.info)
    tab_.script.labels = ReadViewScript(*frame_.info, snapshot()).labels;
  frame_changed(before);
  if (std::exchange(tab_.history_evictions, frame_.history_evictions) < frame_.history_evictions)
    warned("Memory was short, so Undo and going back in time no longer reach as far.");
}

void Document::TakeNews() {
  Runner::News news = runner_.TakeNews();
  if (news.frame) ShowFrame(*std::move(news.frame), std::move(news.tabs));
  if (news.reached_stop) Stop();
  if (news.run_failure) {
    Stop();
    Report(
        {news.run_failure->code(), "paused, because " + std::string(news.run_failure->message())});
  }
  for (const Runner::PostedJob& job : news.finished) job.Complete();
}

void Document::Attend(const std::function<void()>& orders, const Reply& done) {
  DoPart(std::make_shared<Errand>(Errand{.done = done, .is_for_script = IsServingScript()}),
         orders);
}

void Document::BeginScript() {
  Stop();
  script_ = {"Script", NewGesture()};
}

bool Document::IsHeldByScript() {
  if (!script_ || IsServingScript()) return false;
  advised(kScriptIsRunning);
  return true;
}

void Document::ForScript(const std::function<void()>& orders) {
  DoPart(std::make_shared<Errand>(Errand{.is_for_script = true}), orders);
}

void Document::SubjectToScript(Runner::Job& job) {
  // A job with no title only marks a place in the queue.
  if (!script_ || job.title.empty()) return;
  if (IsHeldByScript()) {
    job.work = [](const JobContext&) { return absl::CancelledError(kScriptIsRunning); };
  } else if (!job.changes_tab) {
    job.work = [change = script_, work = std::move(job.work)](const JobContext& context) {
      context.explorer.JoinChanges(change);
      const absl::Cleanup part = [&] { context.explorer.JoinChanges({}); };
      return work(context);
    };
  }
}

void Document::DoPart(const std::shared_ptr<Errand>& errand, const std::function<void()>& part) {
  {
    const absl::Cleanup leave = [this, outer = std::exchange(errand_, errand)] { errand_ = outer; };
    part();
  }
  if (errand && --errand->parts_left == 0 && errand->done) errand->done(errand->result);
}

void Document::Answer(const absl::StatusOr<Values>& result) {
  if (errand_ && errand_->result.ok()) errand_->result = result;
}

void Document::Report(const absl::Status& status) {
  if (status.ok()) return;
  Answer(status);
  if (absl::IsCancelled(status) || !NeededArgument(status).empty() || IsServingScript()) return;
  const bool memory = absl::IsResourceExhausted(status);
  failed(std::string(status.message()) +
         (memory ? ". The pattern is intact. Edit > Preferences sets the budget." : ""));
}

void Document::Refuse(const std::string& advice) {
  Answer(absl::FailedPreconditionError(advice));
  advised(advice);
}

void Document::Post(Runner::Job job, const std::function<void()>& succeeded) {
  SubjectToScript(job);
  const int tab_changes = job.changes_tab ? 1 : 0;
  job.done = [this, succeeded, tab_changes, travels = job.travels, errand = errand_,
              done = std::move(job.done)](const absl::Status& status) {
    tab_changes_ -= tab_changes;
    DoPart(errand, [&] {
      if (!IsOverhang(status)) Report(status);
      if (succeeded && (status.ok() || travels)) succeeded();
      if (done) done(status);
    });
  };
  runner_.Post(std::move(job));
  tab_changes_ += tab_changes;
  if (errand_) ++errand_->parts_left;
}

void Document::Start() {
  if (script_) return Refuse(kScriptIsRunning);
  running_ = true;
  runner_.Start();
  run_changed();
}

void Document::Stop() {
  running_ = false;
  runner_.Stop();
  run_changed();
}

void Document::SetSpeed(int log2_speed) {
  tab_.pace.log2_speed = std::max(log2_speed, Pace::kSlowest);
  runner_.SetPace(tab_.pace);
  run_changed();
}

void Document::SetStride(const BigInt& stride) {
  if (std::exchange(tab_.pace.stride, stride) != stride) runner_.SetPace(tab_.pace);
}

void Document::SetStepAndSpeed(const Pace& pace) {
  tab_.pace.step = pace.step;
  tab_.pace.tempo = pace.tempo;
  SetSpeed(pace.log2_speed);
}

void Document::SetStopAt(const std::optional<BigInt>& generation) {
  if (std::exchange(tab_.pace.stop_at, generation) != generation) runner_.SetPace(tab_.pace);
}

void Document::Travel(const Explorer::Change& change, const GenerationTarget& target,
                      const std::function<void()>& arrived) {
  // Relative steps queue up, so that five presses of Space make five generations. A fixed
  // destination makes any travel still queued pointless, so Stop cancels it.
  if (running_ || !target.relative) Stop();
  const auto work = [=](const JobContext& job) {
    const BigInt goal = target.From(job.explorer.present().generation());
    JourneyReport report(job, goal);
    return job.explorer.GoTo(change, goal, job.stop,
                             [&](const Simulation& run) { report.Note(run); });
  };
  Post({.title = change.label, .work = work, .travels = true}, arrived);
}

void Document::PostReplacement(Runner::Job job, const std::function<void()>& succeeded) {
  // Releasing takes time by the size of the new pattern, which a few megabytes are not worth.
  constexpr size_t kWorthReleasing = size_t{16} << 20;
  Stop();
  auto used_before = std::make_shared<size_t>();
  job.work = [used_before, replace = std::move(job.work)](const JobContext& context) {
    *used_before = context.explorer.universe().memory_used();
    return replace(context);
  };
  // It is a second job, because until the owner has the new frame it still holds the old pattern.
  Post(std::move(job), [this, used_before, succeeded] {
    if (*used_before > kWorthReleasing) {
      Post({"Freeing memory", [this](const JobContext& context) {
              evictor().GiveUp(Expendable::kCaches);
              return context.explorer.universe().ReleaseMemory(context.stop);
            }});
    }
    if (succeeded) succeeded();
  });
}

void Document::PostFitting(const FittingJob& job, Overhang overhang) {
  auto version = std::make_shared<uint64_t>();
  const auto work = [version, overhang, fit = job.work](const JobContext& context) {
    *version = context.explorer.version();
    return fit(context, overhang);
  };
  const auto done = [this, job, version](const absl::Status& status) {
    if (IsOverhang(status)) {
      // The answer would not be about the pattern that later orders have made.
      const bool asks = ask_about_overhang_ && frame_.version == *version;
      const std::string fact(status.message());
      const Overhang answer = asks ? ask_about_overhang_(fact) : Overhang::kRefuse;
      if (frame_.version != *version || !asks) {
        failed(fact + ", so that was not done.");
      } else if (answer != Overhang::kRefuse) {
        return PostFitting(job, answer);
      }
      Answer(status);
    }
    if (job.done) job.done(status);
  };
  job.replaces ? PostReplacement({job.title, work, done}, job.succeeded)
               : Post({job.title, work, done}, job.succeeded);
}

void Document::Load(const std::string& title, const Loader& loader, const FileLink& file,
                    bool unsaved, const std::function<void()>& loaded) {
  auto warnings = std::make_shared<std::vector<std::string>>();
  const auto work = [=](const JobContext& job, Overhang overhang) {
    // It is taken first, so that a change during the reading counts as a change.
    FileLink link = file;
    link.content = FingerprintOf(file.path, job.stop).value_or(std::nullopt);
    const Loader onto_grid = [&](Universe& universe,
                                 const ReadOptions& options) -> absl::StatusOr<LoadedPattern> {
      ASSIGN_OR_RETURN(LoadedPattern read, loader(universe, options));
      return FitOpened(universe, std::move(read), overhang, options.stop);
    };
    ASSIGN_OR_RETURN(const LoadedPattern pattern, LoadWithRoom(onto_grid, job));
    *warnings = pattern.warnings;
    job.explorer.Replace({"Open"}, pattern, link, unsaved);
    return absl::OkStatus();
  };
  const auto succeeded = [this, warnings, unsaved, loaded] {
    // Recovered work may be far from the view that its file began with.
    if (!unsaved) tab_.script = ReadViewScript(*frame_.info, snapshot());
    SetStepAndSpeed(tab_.script.pace.value_or(Pace()));
    opened();
    for (const std::string& warning : *warnings) warned(warning);
    if (loaded) loaded();
  };
  PostFitting({.title = title, .work = work, .succeeded = succeeded, .replaces = true});
}

void Document::New() {
  PostReplacement(JobOf("New", [](Explorer& explorer) { explorer.Replace({"New"}, {}, {}); }),
                  [this] { SetStepAndSpeed({}); });
}

void Document::ChangeTabs(const std::function<void(Tabs&)>& change,
                          const std::function<void()>& changed) {
  Stop();
  const auto work = [change](const JobContext& job) {
    change(job.tabs);
    return absl::OkStatus();
  };
  Post({.title = "Changing tabs", .work = work, .changes_tab = true}, changed);
}

void Document::CloseTab(uint64_t id) {
  const auto work = [id](const JobContext& job) {
    job.tabs.Close(id);
    return absl::OkStatus();
  };
  PostReplacement({.title = "Closing", .work = work, .changes_tab = true});
}

void Document::Reset() {
  PostReplacement(JobOf("Reset", [](Explorer& explorer) { explorer.Reset({"Reset"}); }));
}

void Document::RestoreWiped(uint64_t draft, const std::function<void()>& restored) {
  Stop();
  Post(JobOf("Restore", [=](Explorer& one) { one.RestoreWiped({"Restore"}, draft); }), restored);
}

void Document::Edit(const Explorer::Change& change, Editor<Snapshot> editor,
                    const std::function<void()>& called_off) {
  EditAndFit(
      change,
      [editor = std::move(editor)](Universe& universe, const Snapshot& present, Overhang overhang,
                                   const std::stop_token& stop) -> absl::StatusOr<Fitted> {
        ASSIGN_OR_RETURN(const Snapshot edited, editor(universe, present, stop));
        return FitToGrid(universe, edited, overhang, stop);
      },
      {}, called_off);
}

void Document::EditAndFit(const Explorer::Change& change, const FittingEditor& editor,
                          const std::function<void()>& edited,
                          const std::function<void()>& called_off) {
  auto fitting = std::make_shared<Fitting>();
  const auto work = [=](const JobContext& job, Overhang overhang) {
    return ApplyEditor(job, change, editor, overhang, *fitting);
  };
  const auto succeeded = [this, fitting, edited] {
    if (!fitting->loss.empty()) warned(fitting->loss + ".");
    if (edited) edited();
  };
  PostFitting({change.label, work, succeeded, [called_off](const absl::Status& status) {
                 if (IsOverhang(status) && called_off) called_off();
               }});
}

void Document::ChangeRule(const std::function<absl::StatusOr<Rule>(const JobContext&)>& choose) {
  auto fitting = std::make_shared<Fitting>();
  const Explorer::Change change{"Change Rule", NewGesture()};
  const auto work = [=](const JobContext& job, Overhang overhang) {
    ASSIGN_OR_RETURN(const Rule rule, choose(job));
    const auto fit = [&](Universe& universe, const Snapshot& present, Overhang chosen,
                         const std::stop_token& stop) {
      return FitToRule(universe, present, rule, chosen, stop);
    };
    const Rule before = job.explorer.present().rule();
    RETURN_IF_ERROR(ApplyEditor(job, change, fit, overhang, *fitting));
    if (fitting->loss.empty() && rule.ToString() == before.ToString() && rule != before)
      fitting->loss = "the rule's file was read again, and differs";
    if (fitting->shift == Point()) return absl::OkStatus();
    PatternInfo info = job.explorer.info();
    MoveScript(fitting->shift, fitting->shift, info);
    job.explorer.SetInfo(change, std::move(info));
    return absl::OkStatus();
  };
  const auto succeeded = [this, fitting] {
    if (selection()) Select(Moved(*selection(), fitting->shift));
    if (!fitting->loss.empty())
      warned("With the change of rule, " + fitting->loss + ". Undo takes it back.");
  };
  PostFitting({change.label, work, succeeded});
}

void Document::EditInfo(const Explorer::Change& change,
                        const std::function<void(PatternInfo&)>& edit) {
  Post(JobOf(change.label, [=](Explorer& explorer) {
    PatternInfo info = explorer.info();
    edit(info);
    explorer.SetInfo(change, std::move(info));
  }));
}

void Document::Undo() {
  Stop();
  Post({"Undo", [](const JobContext& job) {
          return job.explorer.Undo() ? absl::OkStatus() : absl::CancelledError("");
        }});
}

void Document::Redo() {
  Stop();
  Post({"Redo", [](const JobContext& job) {
          return job.explorer.Redo() ? absl::OkStatus() : absl::CancelledError("");
        }});
}

void Document::Retract(uint64_t gesture) {
  Post(JobOf("Undo", [gesture](Explorer& explorer) { explorer.Retract(gesture); }));
}

void Document::AfterJobs(const std::function<void()>& then) {
  Post(JobOf("", [](Explorer&) {}), then);
}

void Document::FinishQuietly() {
  runner_.Drain(Seconds(1));
  Runner::News news = runner_.TakeNews();
  if (!news.frame) return;
  frame_ = *std::move(news.frame);
  others_ = std::move(news.tabs);
}

void Document::Select(const std::optional<Rect>& selection) {
  if (std::exchange(tab_.selection, selection) != selection) selection_changed();
}

}  // namespace lifescope
