#pragma once

#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "lifescope/snapshot.h"

namespace lifescope {

struct PopulationSample {
  BigInt generation;
  BigInt population;
};
// In order of generation. Samples are shared, so a copy is cheap.
using PopulationLog = std::vector<std::shared_ptr<const PopulationSample>>;

// A pattern's past: enough to compute any earlier generation. It keeps the pattern as it was after
// each edit, since running cannot reproduce those, and some checkpoints between them to save time.
class Timeline {
 public:
  explicit Timeline(const Snapshot& start = {}) { RecordEdit(start); }

  // The user has changed the pattern into `snapshot`. Whatever was known about its generation and
  // later ones no longer holds, and is forgotten.
  void RecordEdit(const Snapshot& snapshot);
  // The user has run or rewound to `snapshot`, which must not be before the start. Rewinding past
  // an edit takes that edit back, so it is forgotten, with everything that followed from it.
  void RecordArrival(const Snapshot& snapshot);

  const Snapshot& start() const { return *edits_.front(); }
  const Snapshot& last_edit() const { return *edits_.back(); }
  size_t edit_count() const { return edits_.size(); }
  // The pattern after each edit, in order, for a reader that must not keep them in memory.
  std::vector<std::weak_ptr<const Snapshot>> edits() const {
    return {edits_.begin(), edits_.end()};
  }
  // The latest known pattern at or before `generation`, which must not be before the start.
  const Snapshot& Nearest(const BigInt& generation) const;
  const PopulationLog& log() const { return log_; }

  // Returns whether there were any.
  bool DropCheckpoints();
  // Moves the start forward, past the older half of the edits that `matches`. The last edit always
  // stays. Returns whether any were dropped.
  bool DropOldEdits(absl::FunctionRef<bool(const Snapshot&)> matches);
  // Makes it small enough to keep in every step of undo. It still leads to the same patterns.
  void Abridge();

 private:
  void ForgetFrom(const BigInt& generation);
  void Log(const Snapshot& snapshot);
  void ThinCheckpoints(const BigInt& present);

  std::vector<std::shared_ptr<const Snapshot>> edits_;
  std::vector<Snapshot> checkpoints_;
  PopulationLog log_;
};

}  // namespace lifescope
