#include "documents/explorer.h"

#include <algorithm>
#include <atomic>

#include "base/status.h"
#include "documents/time_travel.h"
#include "editing/editing.h"
#include "editing/rule_change.h"
#include "lifescope/formats.h"

namespace lifescope {
namespace {

// No two patterns share one, whichever Explorers they are in.
uint64_t NewVersion() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

// Whether what an edit has added is just `cells`, wherever it has put them.
absl::StatusOr<bool> AddsBack(Universe& universe, const Snapshot& before, const Snapshot& after,
                              const Snapshot& cells) {
  if (cells.IsEmpty() || after.Population() - before.Population() != cells.Population())
    return false;
  ASSIGN_OR_RETURN(const Snapshot added, universe.Difference(after, before));
  ASSIGN_OR_RETURN(const Snapshot moved,
                   universe.Shift(cells, added.Bounds()->Corner() - cells.Bounds()->Corner()));
  return moved.HasSameCells(added);
}

}  // namespace

Explorer::Explorer(Universe& universe, Evictor& evictor) : universe_(universe), evictor_(evictor) {
  evictor_.Add(trimmer_);
}

Explorer::~Explorer() { evictor_.Remove(trimmer_); }

Frame Explorer::MakeFrame() const {
  ReadyToDraw(state_.present).IgnoreError();
  std::vector<Frame::WipedDraft> wiped;
  wiped.reserve(state_.wiped.size());
  for (const auto& work : state_.wiped) wiped.push_back({work->draft, work});
  return {.snapshot = state_.present,
          .info = state_.info,
          .file = *state_.file,
          .version = state_.version,
          .draft = state_.draft,
          .has_unsaved_edits = state_.HasUnsavedEdits(),
          .wiped = std::move(wiped),
          .last_edit = state_.timeline.last_edit(),
          .first_generation = first_generation(),
          .start_generation = std::max(state_.start_generation, first_generation()),
          .log = state_.timeline.log(),
          .edits = state_.timeline.edits(),
          .undo_label = history_.UndoLabel(),
          .redo_label = history_.RedoLabel(),
          .history_evictions = trimmer_.losses()};
}

void Explorer::RememberAsWiped(const Snapshot& cells, PatternState& next) const {
  if (!state_.HasUnsavedEdits()) return;
  next.wiped.push_back(std::make_shared<PatternVersion>(
      PatternVersion{cells, state_.info, file(), state_.version, state_.draft}));
  if (next.draft == state_.draft) next.draft = NewVersion();
}

void Explorer::Commit(const Change& own_change, PatternState next) {
  const Change& change = joined_change_ ? *joined_change_ : own_change;
  if (change.gesture == 0 || change.gesture != last_gesture_) {
    PatternState before = state_;
    before.timeline.Abridge();
    history_.Push(change.label, std::move(before));
  }
  // Nothing from here on can fail.
  last_gesture_ = change.gesture;
  state_ = std::move(next);
}

PatternState Explorer::FreshState(const LoadedPattern& pattern, FileLink file, bool unsaved) {
  const uint64_t version = NewVersion();
  const absl::StatusOr<FileKind> kind = KindOfFileName(file.path);
  file.unsafe_to_overwrite = pattern.partial || !kind.ok() || kind->format != pattern.format;
  file.identity = version;
  if (!file.anchor) file.anchor = AnchorOf(pattern.snapshot, pattern.info);
  file.saved_version = unsaved ? 0 : version;
  file.saved_generation = pattern.snapshot.generation();
  return {pattern.snapshot,
          Timeline(pattern.snapshot),
          std::make_shared<PatternInfo>(pattern.info),
          std::make_shared<FileLink>(std::move(file)),
          version,
          version};
}

void Explorer::StartAfresh(const Change& change, PatternState next) {
  simulation_.reset();
  if (state_.version != 0 || present().generation() != 0) return Commit(change, std::move(next));
  // The empty grid that a window starts with is not worth going back to.
  history_.ClearRedos();
  state_ = std::move(next);
}

void Explorer::Replace(const Change& change, const LoadedPattern& pattern, FileLink file,
                       bool unsaved) {
  StartAfresh(change, FreshState(pattern, std::move(file), unsaved));
  // The pattern has been replaced, so failing to tidy up is no failure of the change.
  CatchingBadAlloc([&] {
    trimmer_.ForgetClosedPatterns();
    return absl::OkStatus();
  }).IgnoreError();
}

void Explorer::Reset(const Change& change) {
  PatternState next = FreshState({.snapshot = Snapshot().WithRule(present().rule())}, {}, false);
  next.wiped = state_.wiped;
  RememberAsWiped(state_.timeline.last_edit(), next);
  StartAfresh(change, std::move(next));
}

void Explorer::RestoreWiped(const Change& change, uint64_t draft) {
  const auto found = std::ranges::find(state_.wiped, draft, &PatternVersion::draft);
  if (found == state_.wiped.end()) return;
  const PatternVersion& work = **found;
  PatternState next{work.snapshot, Timeline(work.snapshot),
                    work.info,     std::make_shared<FileLink>(work.file),
                    work.version,  draft,
                    state_.wiped};
  std::erase(next.wiped, *found);
  RememberAsWiped(state_.timeline.last_edit(), next);
  StartAfresh(change, std::move(next));
}

absl::Status Explorer::Edit(const Change& change, const Editor& editor) {
  simulation_.reset();
  return WithRoom([&] {
    ASSIGN_OR_RETURN(const Snapshot edited, editor(universe_, present()));
    if (edited.HasSameCells(present()) && AreSameInNameAndEffect(edited.rule(), present().rule()))
      return absl::OkStatus();
    PatternState next = state_;
    next.present = edited;
    next.timeline.RecordEdit(edited);
    next.version = NewVersion();
    // A stroke that erases the last cells has wiped nothing that the user did not point at.
    if (change.gesture == 0 && edited.IsEmpty() && !present().IsEmpty()) {
      RememberAsWiped(present(), next);
    } else if (!next.wiped.empty() && next.wiped.back()->file.identity == file().identity) {
      // Cut and Paste only move the work.
      ASSIGN_OR_RETURN(const bool is_back,
                       AddsBack(universe_, present(), edited, next.wiped.back()->snapshot));
      if (is_back) next.wiped.pop_back();
    }
    Commit(change, std::move(next));
    return absl::OkStatus();
  });
}

absl::Status Explorer::Take(const Change& change, const Snapshot& pattern, Taking taking) {
  simulation_.reset();
  PatternState next = state_;
  next.present = pattern;
  if (taking == Taking::kRun) {
    if (pattern.generation() < state_.timeline.last_edit().generation())
      return absl::InvalidArgumentError("a run cannot end before the last edit");
    next.timeline.RecordArrival(pattern);
  } else {
    if (taking == Taking::kStart) {
      next.timeline = Timeline(pattern);
      next.start_generation = pattern.generation();
    }
    if (taking == Taking::kEdit) next.timeline.RecordEdit(pattern);
    next.version = NewVersion();
    const bool is_first = change.gesture == 0 || change.gesture != last_gesture_;
    if (is_first && pattern.IsEmpty() && !present().IsEmpty()) RememberAsWiped(present(), next);
  }
  Commit(change, std::move(next));
  return absl::OkStatus();
}

void Explorer::SetInfo(const Change& change, PatternInfo info) {
  if (info == *state_.info) return;
  PatternState next = state_;
  next.info = std::make_shared<PatternInfo>(std::move(info));
  next.version = NewVersion();
  Commit(change, std::move(next));
}

void Explorer::MarkSaved(const std::filesystem::path& path, std::optional<Fingerprint> content) {
  FileLink& link = *state_.file;
  link.path = path;
  link.unsafe_to_overwrite = false;
  link.saved_version = state_.version;
  link.saved_generation = present().generation();
  link.content = content;
  // Redo may lead to a state in which this very version is wiped work.
  history_.ForEachState([this](PatternState& state) {
    std::erase_if(state.wiped, [this](const auto& work) {
      return work->version == state_.version && work->draft == state_.draft;
    });
  });
}

absl::Status Explorer::GoTo(const Change& change, const BigInt& generation,
                            const std::stop_token& stop,
                            const std::function<void(const Simulation&)>& progress) {
  if (generation == present().generation()) return absl::OkStatus();
  simulation_.reset();
  ASSIGN_OR_RETURN(const Journey journey,
                   TravelTo(generation, state_, universe_, evictor_, stop, progress));
  if (!journey.status.ok() && journey.reached.generation() <= present().generation())
    return journey.status;
  PatternState next = state_;
  next.present = journey.reached;
  // The rule may be reversible. Or to find memory, the timeline has had to forget that generation.
  if (journey.reached.generation() < first_generation()) next.timeline = Timeline(journey.reached);
  for (const Snapshot& checkpoint : journey.checkpoints) {
    if (checkpoint.generation() >= first_generation()) next.timeline.RecordArrival(checkpoint);
  }
  next.timeline.RecordArrival(journey.reached);
  // Going back past an edit takes it off the timeline.
  const bool only_reversed = state_.timeline.edit_count() == 1 && start().rule().IsReversible();
  if (journey.reached.generation() < state_.timeline.last_edit().generation() && !only_reversed) {
    RememberAsWiped(state_.timeline.last_edit(), next);
    next.version = NewVersion();
  }
  Commit(change, std::move(next));
  return journey.status;
}

absl::StatusOr<BigInt> Explorer::Run(const BigInt& most, Simulation::Seconds pace,
                                     const std::stop_token& stop) {
  const BigInt before = simulation_ ? simulation_->generation() : present().generation();
  RETURN_IF_ERROR(WithRoom([&] {
    if (!simulation_) {
      ASSIGN_OR_RETURN(simulation_, Simulation::Start(universe_, present()));
    }
    // A failed attempt may have got part of the way, or have fallen back to an earlier generation.
    do {
      const BigInt left = before + most - simulation_->generation();
      if (left > 0) RETURN_IF_ERROR(simulation_->Step(left, pace, stop));
    } while (simulation_->generation() <= before);
    return absl::OkStatus();
  }));
  return simulation_->generation() - before;
}

absl::Status Explorer::CaptureRun(const std::stop_token& stop) {
  if (!simulation_) return absl::OkStatus();
  absl::Status status = WithRoom([&] { return simulation_->Capture(stop).status(); });
  status.Update(WithRoom([&] {
    const Snapshot& reached = simulation_->last_captured();
    if (reached.generation() == present().generation()) return absl::OkStatus();
    PatternState next = state_;
    next.present = reached;
    next.timeline.RecordArrival(reached);
    if (run_is_new_) {
      Commit({"Run"}, std::move(next));
    } else {
      state_ = std::move(next);
    }
    run_is_new_ = false;
    return absl::OkStatus();
  }));
  if (!status.ok()) simulation_.reset();
  return status;
}

bool Explorer::Traverse(bool (History<PatternState>::*move)(PatternState&)) {
  simulation_.reset();
  last_gesture_ = 0;
  run_is_new_ = true;
  state_.timeline.DropCheckpoints();
  return (history_.*move)(state_);
}

bool Explorer::Undo() { return Traverse(&History<PatternState>::Undo); }
bool Explorer::Redo() { return Traverse(&History<PatternState>::Redo); }

void Explorer::Retract(uint64_t gesture) {
  if (gesture == last_gesture_ && Undo()) history_.ClearRedos();
}

}  // namespace lifescope
