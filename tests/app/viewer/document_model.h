#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/state_model.h"

namespace lifescope::testing {

// What a window should hold, as docs/tour.md describes it, made of plain maps of cells.
class DocumentModel {
 public:
  static StateModel EmptyLife() { return StateModel({"B3/S23"}); }

  const StateModel& present() const { return state_.present; }
  int64_t first_generation() const { return state_.edits.begin()->first; }
  const std::string& path() const { return state_.file->path; }
  bool can_undo() const { return !undos_.empty(); }
  bool can_redo() const { return !redos_.empty(); }
  size_t questions_before_closing() const { return size_t{state_.Unsaved()} + state_.wiped.size(); }

  void Edit(const StateModel& edited, bool may_wipe) {
    if (edited.cells == present().cells && edited.text().name == present().text().name) return;
    State next = state_;
    next.present = edited;
    next.edits.insert_or_assign(edited.generation, edited);
    next.version = ++last_version_;
    if (may_wipe && edited.cells.empty() && !present().cells.empty()) {
      NoteWiping(present().cells, next);
    } else if (!next.wiped.empty() && next.wiped.back().file == next.file &&
               AddsBack(edited, next.wiped.back().cells)) {
      next.wiped.pop_back();
    }
    Push(next);
  }
  void GoTo(int64_t generation) {
    if (generation == present().generation) return;
    State next = state_;
    next.edits.erase(next.edits.upper_bound(generation), next.edits.end());
    next.present = next.edits.rbegin()->second;
    next.present.Step(generation - next.present.generation);
    if (next.edits.size() < state_.edits.size()) {
      NoteWiping(state_.edits.rbegin()->second.cells, next);
      next.version = ++last_version_;
    }
    Push(next);
  }
  void Open(const StateModel& pattern, const std::string& path) {
    StartAfresh(Fresh(pattern, path));
  }
  void Reset() {
    State next = Fresh(StateModel(present().text()), "");
    next.wiped = state_.wiped;
    NoteWiping(state_.edits.rbegin()->second.cells, next);
    StartAfresh(next);
  }
  void Save(const std::string& path) {
    *state_.file = {path, state_.version, present().generation};
    for (std::vector<State>* states : {&undos_, &redos_}) {
      for (State& state : *states)
        std::erase_if(state.wiped, [&](const Wiped& work) {
          return work.version == state_.version && work.draft == state_.draft;
        });
    }
  }
  void Undo() { Move(undos_, redos_); }
  void Redo() { Move(redos_, undos_); }

 private:
  struct File {
    std::string path;
    int saved_version = 0;
    int64_t saved_generation = 0;
  };
  // Unsaved work that has left the grid.
  struct Wiped {
    std::shared_ptr<File> file;
    int version;
    int draft;
    States cells;
  };
  struct State {
    bool Unsaved() const {
      return (version != file->saved_version || present.generation < file->saved_generation) &&
             (!edits.rbegin()->second.cells.empty() || !file->path.empty());
    }

    StateModel present = EmptyLife();
    std::map<int64_t, StateModel> edits = {{0, EmptyLife()}};
    std::shared_ptr<File> file = std::make_shared<File>();
    int version = 0;
    int draft = 0;
    std::vector<Wiped> wiped = {};
  };

  State Fresh(const StateModel& pattern, const std::string& path) {
    const int version = ++last_version_;
    return {pattern,
            {{pattern.generation, pattern}},
            std::make_shared<File>(File{path, version, pattern.generation}),
            version,
            version};
  }
  void NoteWiping(const States& cells, State& next) {
    if (!state_.Unsaved()) return;
    next.wiped.push_back({state_.file, state_.version, state_.draft, cells});
    next.draft = ++last_version_;
  }
  // The model's edits add one cell at most.
  bool AddsBack(const StateModel& edited, const States& wiped) const {
    if (wiped.size() != 1 || edited.cells.size() != present().cells.size() + 1) return false;
    return std::ranges::any_of(edited.cells, [&](const auto& cell) {
      return !present().cells.contains(cell.first) && cell.second == wiped.begin()->second;
    });
  }
  void Push(const State& next) {
    undos_.push_back(std::exchange(state_, next));
    redos_.clear();
  }
  void StartAfresh(const State& next) {
    const bool untouched = state_.version == 0 && present().generation == 0;
    Push(next);
    if (untouched) undos_.pop_back();
  }
  void Move(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(state_, from.back()));
    from.pop_back();
  }

  State state_;
  std::vector<State> undos_;
  std::vector<State> redos_;
  int last_version_ = 0;
};

}  // namespace lifescope::testing
