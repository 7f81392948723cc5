#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "documents/evictor.h"
#include "documents/frame.h"
#include "documents/history.h"
#include "documents/history_trimmer.h"
#include "documents/pattern_state.h"
#include "lifescope/simulation.h"

namespace lifescope {

// One pattern being explored. Every change to it goes through here, and becomes one step of undo.
//
// It is for one thread. Several Explorers on that thread may share a Universe and an Evictor, and
// so one memory budget. A change that fails leaves the pattern as it was; that includes a change
// that throws std::bad_alloc.
class Explorer {
 public:
  struct Change {
    std::string label;  // As the Edit menu shows it after "Undo".
    // Changes with the same non-zero gesture, one straight after another, are undone together.
    uint64_t gesture = 0;
  };
  using Editor = std::function<absl::StatusOr<Snapshot>(Universe&, const Snapshot&)>;

  Explorer(Universe& universe, Evictor& evictor);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;
  ~Explorer();

  Universe& universe() { return universe_; }
  const Snapshot& present() const { return state_.present; }
  const PatternInfo& info() const { return *state_.info; }
  const FileLink& file() const { return *state_.file; }
  uint64_t version() const { return state_.version; }
  const Snapshot& start() const { return state_.timeline.start(); }
  const BigInt& first_generation() const { return start().generation(); }
  Frame MakeFrame() const;

  // Closes the pattern, which the user has agreed to, and starts afresh from `pattern`. `unsaved`
  // says that the new one exists nowhere else.
  void Replace(const Change& change, const LoadedPattern& pattern, FileLink file,
               bool unsaved = false);
  // Starts afresh from an empty grid in the same rule. The user has not been asked.
  void Reset(const Change& change);
  // Puts that wiped draft, if there is one, back on the grid, and so wipes what is there.
  void RestoreWiped(const Change& change, uint64_t draft);
  // `editor` maps the present to the edited pattern. It is called again if it runs out of memory
  // and some can be found.
  absl::Status Edit(const Change& change, const Editor& editor);
  // Takes a pattern that was made elsewhere: as a new start of time, as an edit, or as a later
  // generation of the last edit.
  enum class Taking { kStart, kEdit, kRun };
  absl::Status Take(const Change& change, const Snapshot& pattern, Taking taking);
  // Until it is called with nothing, every change counts as that one.
  void JoinChanges(std::optional<Change> change) { joined_change_ = std::move(change); }
  void SetInfo(const Change& change, PatternInfo info);
  // Notes that the present is now in that file.
  void MarkSaved(const std::filesystem::path& path, std::optional<Fingerprint> content);

  // Goes to any generation from the first on, or under a reversible rule to one before that,
  // which becomes the first. If it fails or is stopped on the way forward, it
  // stays as far as it got. `progress` is shown the run after each step.
  absl::Status GoTo(const Change& change, const BigInt& generation, const std::stop_token& stop,
                    const std::function<void(const Simulation&)>& progress = {});

  // A run is BeginRun followed by any number of calls to Run, and is one step of undo. Run advances
  // by at most `most` generations, aiming to return within `pace`, and returns how many.
  void BeginRun() { run_is_new_ = true; }
  absl::StatusOr<BigInt> Run(const BigInt& most, Simulation::Seconds pace,
                             const std::stop_token& stop);
  // Makes the generation that the run has reached the present. That can cost more than a step,
  // which is why Run does not. If this fails, the run goes back to the present. It never throws.
  absl::Status CaptureRun(const std::stop_token& stop = {});

  // Gives back the memory that the run was keeping for its next frame.
  void EndRun() { simulation_.reset(); }

  // Each returns false if there is nothing to undo, or to redo.
  bool Undo();
  bool Redo();
  // If the last change was that gesture, undoes it and leaves no redo.
  void Retract(uint64_t gesture);

  // Says how many Explorers there are, which limits what this one keeps when memory is short.
  void ShareBudgetAmong(size_t explorers) { trimmer_.ShareBudgetAmong(explorers); }
  // See Evictor::WithRoom.
  absl::Status WithRoom(absl::FunctionRef<absl::Status()> work) { return evictor_.WithRoom(work); }

 private:
  static PatternState FreshState(const LoadedPattern& pattern, FileLink file, bool unsaved);
  void StartAfresh(const Change& change, PatternState next);
  // Has `next` remember `cells` as wiped work, if the pattern is unsaved.
  void RememberAsWiped(const Snapshot& cells, PatternState& next) const;
  // Makes `next` the state, and the state before it a step of undo.
  void Commit(const Change& own_change, PatternState next);
  bool Traverse(bool (History<PatternState>::*move)(PatternState&));

  Universe& universe_;
  Evictor& evictor_;
  PatternState state_;
  History<PatternState> history_;
  HistoryTrimmer trimmer_{state_, history_, universe_};
  // It lives from one frame of a run to the next, since it learns how best to step the pattern.
  std::optional<Simulation> simulation_;
  std::optional<Change> joined_change_;
  uint64_t last_gesture_ = 0;
  bool run_is_new_ = true;
};

}  // namespace lifescope
