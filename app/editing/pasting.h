#pragma once

// Adding some cells, the ghost, to a pattern.

#include <array>

#include "editing/rule_change.h"
#include "lifescope/placements.h"
#include "lifescope/ports.h"

namespace lifescope {

inline std::string NameOf(PasteMode mode) {
  return std::array{"Or", "Xor", "Copy", "And"}[static_cast<size_t>(mode)];
}

// Whether `cells` are for the other phase of the rule that `pattern` runs in.
bool AreOutOfPhase(const Snapshot& cells, const Snapshot& pattern);

// The rule that `pattern` has once `cells` are pasted into it. It changes only to keep their
// states: an empty pattern takes their rule, and a plain one gains History or Super for their
// marks.
Rule RuleAfterPaste(const Snapshot& pattern, const Snapshot& cells);

// `cells` as `placement` puts them. They turn and advance by the rule that they will have in
// `pattern`.
absl::StatusOr<Snapshot> PlacedIn(Universe& universe, const Snapshot& pattern,
                                  const Snapshot& cells, const Placement& placement,
                                  const std::stop_token& stop);

// The same, and then in the phase in which PasteCells would put them.
absl::StatusOr<Snapshot> AsPasted(Universe& universe, const Snapshot& pattern,
                                  const Snapshot& cells, const Placement& placement,
                                  const std::stop_token& stop);

struct Paste {
  Scene scene;
  std::string loss;  // As in Fitted.
};

// Adds `cells` to `pattern` where they are, and makes them fit RuleAfterPaste. If they are out of
// phase, they would evolve wrongly, so they are first advanced one generation; or if `pattern` is
// empty, it is advanced instead.
absl::StatusOr<Paste> PasteCells(Universe& universe, const Snapshot& pattern, const Snapshot& cells,
                                 PasteMode mode, const std::stop_token& stop,
                                 Overhang overhang = Overhang::kRefuse);

// A search for where to paste `cells`, with only its pattern and its ghost set.
absl::StatusOr<PlacementSearch> SearchForPaste(Universe& universe, const Snapshot& pattern,
                                               const Snapshot& cells, const std::stop_token& stop);

// Finds where some cells work as a part of whatever the pattern now is. It is for one thread.
class Snapper {
 public:
  explicit Snapper(Snapshot cells) : cells_(std::move(cells)) {}

  // As in PartFitter.
  absl::StatusOr<std::optional<PartFit>> FitNear(Universe& universe, const Snapshot& pattern,
                                                 const Point& cell, Symmetry preferred,
                                                 const std::stop_token& stop);

 private:
  const Snapshot cells_;
  Snapshot pattern_;
  std::optional<PartFitter> fitter_;
};

}  // namespace lifescope
