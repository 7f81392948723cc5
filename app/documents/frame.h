#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "documents/pattern_state.h"

namespace lifescope {

// All that a window shows of an Explorer, as a value for another thread.
struct Frame {
  // It is weak so that the worker can free the work when memory is short.
  struct WipedDraft {
    uint64_t draft;
    std::weak_ptr<const PatternVersion> work;
  };

  PatternVersion Present() const { return {snapshot, info, file, version, draft}; }
  // What the user made. The present can be had from it again, but not the other way round.
  PatternVersion AsLastEdited() const { return {last_edit, info, file, version, draft}; }
  // The wiped work that is still in memory, oldest first.
  std::vector<PatternVersion> Wiped() const {
    std::vector<PatternVersion> works;
    for (const WipedDraft& one : wiped) {
      if (const auto work = one.work.lock()) works.push_back(*work);
    }
    return works;
  }
  // Whether closing the pattern must ask first.
  bool HasWorkToLose() const {
    return has_unsaved_edits ||
           !std::ranges::all_of(wiped, [](const WipedDraft& one) { return one.work.expired(); });
  }

  Snapshot snapshot;
  std::shared_ptr<const PatternInfo> info = std::make_shared<PatternInfo>();
  FileLink file;
  // See PatternState.
  uint64_t version = 0;
  uint64_t draft = 0;
  bool has_unsaved_edits = false;
  std::vector<WipedDraft> wiped;  // See PatternState.
  // The pattern as last opened or edited, from which `snapshot` has run.
  Snapshot last_edit;
  BigInt first_generation;
  BigInt start_generation;  // See PatternState.
  PopulationLog log;
  std::vector<std::weak_ptr<const Snapshot>> edits;  // See Timeline.
  std::string undo_label;
  std::string redo_label;
  // Grows each time that undo steps or earlier generations are given up for lack of memory.
  int history_evictions = 0;
  uint64_t tab = 0;
};

// Whether the two frames show different patterns, and not just one pattern at different times.
inline bool PatternChanged(const Frame& before, const Frame& now) {
  return !before.last_edit.HasSameCells(now.last_edit) ||
         before.last_edit.rule() != now.last_edit.rule() ||
         before.last_edit.generation() != now.last_edit.generation();
}

}  // namespace lifescope
