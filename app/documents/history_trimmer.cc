#include "documents/history_trimmer.h"

#include <algorithm>

namespace lifescope {

// The bar is set so that all the small patterns together take at most an eighth of the budget.
bool HistoryTrimmer::IsLarge(const Snapshot& pattern) const {
  const size_t kept = std::max<size_t>(history_.size() + state_.timeline.edit_count(), 16);
  const size_t large = universe_.memory_budget() / 8 / sharers_ / kept;
  return pattern.MemoryBytes(large) >= large;
}

bool HistoryTrimmer::IsLarge(const PatternState& state) const {
  return IsLarge(state.present) || IsLarge(state.timeline.last_edit());
}

bool HistoryTrimmer::IsClosedAndLarge(const PatternState& state) const {
  return state.file->identity != state_.file->identity && IsLarge(state);
}

bool HistoryTrimmer::GiveUp(Expendable kind) {
  if (kind == Expendable::kCaches) return state_.timeline.DropCheckpoints();
  const bool lost = Trim(kind);
  losses_ += int{lost};
  return lost;
}

bool HistoryTrimmer::Trim(Expendable kind) {
  const auto large = [this](const PatternState& state) { return IsLarge(state); };
  switch (kind) {
    case Expendable::kClosedPatterns:
      return history_.DropUndos(
          [this](const PatternState& state) {
            return !state.HasUnsavedEdits() && IsClosedAndLarge(state);
          },
          /*spare_last=*/false);
    case Expendable::kRedos:
      return history_.DropRedos(large);
    case Expendable::kOldUndos:
      return history_.DropUndos(large, /*spare_last=*/true) || DropWipedWork();
    case Expendable::kOldEdits:
      return DropOldEdits();
    default:
      return false;
  }
}

// Wiped work counts as an old undo once the user has gone on to other work.
bool HistoryTrimmer::DropWipedWork() {
  if (!state_.HasUnsavedEdits()) return false;
  bool dropped = false;
  const auto trim = [&](PatternState& state) {
    dropped |= std::erase_if(state.wiped,
                             [this](const auto& work) { return IsLarge(work->snapshot); }) > 0;
  };
  history_.ForEachState(trim);
  trim(state_);
  return dropped;
}

// Each state in the history has a timeline of its own, which holds on to the same edits.
bool HistoryTrimmer::DropOldEdits() {
  bool dropped = false;
  const auto trim = [&](PatternState& state) {
    dropped |= state.timeline.DropOldEdits([this](const Snapshot& edit) { return IsLarge(edit); });
  };
  history_.ForEachState(trim);
  trim(state_);
  return dropped;
}

void HistoryTrimmer::ForgetClosedPatterns() {
  const auto closed = [this](const PatternState& state) { return IsClosedAndLarge(state); };
  while (history_.DropUndos(closed, /*spare_last=*/true)) {
  }
  history_.DropUndos(
      [](const PatternState& state) {
        return IsHugeAndDispensable(state.present, *state.file, state.HasUnsavedEdits());
      },
      /*spare_last=*/false);
}

bool IsHugeAndDispensable(const Snapshot& present, const FileLink& file, bool discarded) {
  constexpr size_t kHuge = size_t{32} << 20;
  // Nobody is asked before a run is closed, so a pattern that has only been run always stays.
  return (discarded || present.generation() == file.saved_generation) &&
         present.MemoryBytes(kHuge) >= kHuge;
}

}  // namespace lifescope
