#pragma once

#include <cstddef>

#include "documents/evictor.h"
#include "documents/history.h"
#include "documents/pattern_state.h"
#include "lifescope/universe.h"

namespace lifescope {

// Gives up parts of one pattern's past when memory is short. It never touches the present or the
// last edit. It also spares small patterns, which would free next to nothing and may be all that
// there is of the user's work.
class HistoryTrimmer final : public Evictable {
 public:
  HistoryTrimmer(PatternState& state, History<PatternState>& history, const Universe& universe)
      : state_(state), history_(history), universe_(universe) {}

  bool GiveUp(Expendable kind) override;
  // To be called when a pattern has been closed, so that its memory can go back to the system. It
  // leaves one step of undo to that pattern, unless that is huge and the user would lose nothing.
  void ForgetClosedPatterns();

  void ShareBudgetAmong(size_t patterns) { sharers_ = patterns; }

  // How often the user has lost an undo step, a redo step or an earlier generation.
  int losses() const { return losses_; }

 private:
  bool Trim(Expendable kind);
  bool IsLarge(const Snapshot& pattern) const;
  bool IsLarge(const PatternState& state) const;
  bool IsClosedAndLarge(const PatternState& state) const;
  bool DropWipedWork();
  bool DropOldEdits();

  PatternState& state_;
  History<PatternState>& history_;
  const Universe& universe_;
  size_t sharers_ = 1;
  int losses_ = 0;
};

// Whether a closed pattern is better freed at once than kept in case it is wanted back.
bool IsHugeAndDispensable(const Snapshot& present, const FileLink& file, bool discarded);

}  // namespace lifescope
