#include "editing/pasting.h"

#include "base/geometry.h"
#include "base/status.h"

namespace lifescope {
namespace {

// The pattern and the ghost, in RuleAfterPaste and in phase with each other. The ghost has yet to
// be made to fit that rule.
absl::StatusOr<Scene> InPhase(Universe& universe, const Snapshot& pattern, const Snapshot& cells,
                              const std::stop_token& stop) {
  Scene scene{pattern.WithRule(RuleAfterPaste(pattern, cells)), cells};
  if (AreOutOfPhase(cells, pattern) && pattern.IsEmpty()) {
    scene.pattern = scene.pattern.WithGeneration(pattern.generation() + 1);
  } else if (AreOutOfPhase(cells, pattern)) {
    // The ghost may be anywhere, so its own grid has no say.
    ASSIGN_OR_RETURN(
        scene.ghost,
        Placed(universe, cells, {.phase = 1, .cell = MiddleCell(cells.Bounds().value_or(Rect()))},
               stop));
  }
  scene.ghost = scene.ghost.WithGeneration(scene.pattern.generation());
  return scene;
}

}  // namespace

bool AreOutOfPhase(const Snapshot& cells, const Snapshot& pattern) {
  // An empty grid in another rule is most likely about to be switched to that of the cells.
  return cells.rule().phases() > 1 && (pattern.IsEmpty() || pattern.rule() == cells.rule()) &&
         cells.generation().Bit(0) != pattern.generation().Bit(0);
}

Rule RuleAfterPaste(const Snapshot& pattern, const Snapshot& cells) {
  const Rule& ours = pattern.rule();
  const Rule& theirs = cells.rule();
  if (theirs.states() <= ours.states()) return ours;
  if (pattern.IsEmpty()) return theirs.WithGrid(ours.grid()).value_or(theirs);
  if (!theirs.HasMarks() || (ours.family() != Rule::Family::kTwoState && !ours.HasMarks()))
    return ours;
  const char* family = theirs.family() == Rule::Family::kSuper ? "Super" : "History";
  return Rule::Parse(NameWithoutGrid(ours.WithoutMarks()) + family + ours.grid().Suffix(),
                     {.folders = std::vector<std::filesystem::path>()})
      .value_or(ours);
}

absl::StatusOr<Snapshot> PlacedIn(Universe& universe, const Snapshot& pattern,
                                  const Snapshot& cells, const Placement& placement,
                                  const std::stop_token& stop) {
  const Rule rule = RuleAfterPaste(pattern, cells);
  if (placement.symmetry != Symmetry::kIdentity && rule.lattice() != cells.rule().lattice()) {
    ASSIGN_OR_RETURN(const Snapshot ours, InRuleAnywhere(universe, cells, rule, stop));
    return Placed(universe, ours, placement, stop);
  }
  if (placement.phase == 0 || rule == cells.rule()) return Placed(universe, cells, placement, stop);
  // A change of rule may drop marks, which must not move the middle.
  ASSIGN_OR_RETURN(Snapshot ghost,
                   Placed(universe, cells, {placement.symmetry, 0, placement.cell}, stop));
  ASSIGN_OR_RETURN(
      ghost, InRuleAnywhere(universe, ghost.WithGeneration(pattern.generation()), rule, stop));
  return Placed(universe, ghost,
                {.phase = placement.phase, .cell = MiddleCell(ghost.Bounds().value_or(Rect()))},
                stop);
}

absl::StatusOr<Snapshot> AsPasted(Universe& universe, const Snapshot& pattern,
                                  const Snapshot& cells, const Placement& placement,
                                  const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot placed, PlacedIn(universe, pattern, cells, placement, stop));
  ASSIGN_OR_RETURN(const Scene scene, InPhase(universe, pattern, placed, stop));
  return scene.ghost;
}

absl::StatusOr<Paste> PasteCells(Universe& universe, const Snapshot& pattern, const Snapshot& cells,
                                 PasteMode mode, const std::stop_token& stop, Overhang overhang) {
  ASSIGN_OR_RETURN(Scene scene, InPhase(universe, pattern, cells, stop));
  ASSIGN_OR_RETURN(const Fitted fitted,
                   FitInPlace(universe, scene.ghost, scene.pattern.rule(), overhang, stop));
  scene.pattern = scene.pattern.WithRule(fitted.pattern.rule());
  scene.ghost = fitted.pattern;
  ASSIGN_OR_RETURN(scene.together, Pasted(universe, scene.pattern, scene.ghost, mode, stop));
  return Paste{scene, fitted.loss};
}

absl::StatusOr<PlacementSearch> SearchForPaste(Universe& universe, const Snapshot& pattern,
                                               const Snapshot& cells, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Scene scene, InPhase(universe, pattern, cells, stop));
  ASSIGN_OR_RETURN(scene.ghost, InRuleAnywhere(universe, scene.ghost, scene.pattern.rule(), stop));
  return PlacementSearch{scene.pattern, scene.ghost};
}

absl::StatusOr<std::optional<PartFit>> Snapper::FitNear(Universe& universe, const Snapshot& pattern,
                                                        const Point& cell, Symmetry preferred,
                                                        const std::stop_token& stop) {
  if (!fitter_ || pattern.generation() != pattern_.generation() ||
      pattern.rule() != pattern_.rule() || !pattern.HasSameCells(pattern_)) {
    ASSIGN_OR_RETURN(const PlacementSearch search, SearchForPaste(universe, pattern, cells_, stop));
    fitter_.emplace(universe, search.pattern, search.ghost);
    pattern_ = pattern;
  }
  return fitter_->FitNear(cell, preferred, stop);
}

}  // namespace lifescope
