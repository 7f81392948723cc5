#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "documents/file_link.h"
#include "documents/timeline.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// One version of a pattern, with all that is needed to save it.
struct PatternVersion {
  Snapshot snapshot;
  std::shared_ptr<const PatternInfo> info;
  FileLink file;
  uint64_t version = 0;
  uint64_t draft = 0;  // See PatternState.
};

// Everything that Undo brings back.
struct PatternState {
  // Running is not an edit, because it can be repeated. It can seldom be reversed, though, so a
  // file does not stand for any earlier generation. An empty grid with no file and no details has
  // nothing worth saving, however it came about.
  bool HasUnsavedEdits() const {
    const bool is_earlier =
        present.generation() < file->saved_generation && !present.rule().IsReversible();
    return (version != file->saved_version || is_earlier) &&
           (!timeline.last_edit().IsEmpty() || !file->path.empty() || *info != PatternInfo());
  }

  Snapshot present;
  Timeline timeline;
  std::shared_ptr<const PatternInfo> info = std::make_shared<PatternInfo>();
  // All states of one pattern share this, so that Undo does not forget a save.
  std::shared_ptr<FileLink> file = std::make_shared<FileLink>();
  // Every edit gets a new number, and so does going back past one. Running keeps it.
  uint64_t version = 0;
  // Names the piece of work. Edits keep it, but what follows a wiping is another draft.
  uint64_t draft = 0;
  // Unsaved drafts that have left the grid with no question asked, as by RESET or by cutting
  // everything, oldest first. Each is remembered until it is back on the grid or has been saved, so
  // that closing the pattern can still ask about it.
  std::vector<std::shared_ptr<const PatternVersion>> wiped = {};
  // Where Back to Start goes. A reversible rule can go further.
  BigInt start_generation = present.generation();
};

}  // namespace lifescope
