#include "documents/lifted_part.h"

#include "base/geometry.h"
#include "base/status.h"
#include "editing/arranging.h"
#include "editing/rule_change.h"
#include "lifescope/words.h"

namespace lifescope {
namespace {

absl::Status AdvanceAlone(Universe& universe, Snapshot& cells, int generations,
                          const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Snapshot later, universe.Advance(cells, generations, stop));
  cells = later.WithGeneration(cells.generation());
  return absl::OkStatus();
}

}  // namespace

absl::Status LiftedPart::Edit(Explorer& explorer, const Explorer::Change& change,
                              const std::stop_token& stop,
                              absl::FunctionRef<absl::Status(Universe&, Split&)> edit) {
  Split split;
  remark_.clear();
  RETURN_IF_ERROR(explorer.Edit(
      change, [&](Universe& universe, const Snapshot& present) -> absl::StatusOr<Snapshot> {
        const std::vector<Snapshot> kept = kept_.Get();
        if (!kept.empty() && kept[2].HasSameCells(present) &&
            kept[2].generation() == present.generation() && kept[2].rule() == present.rule()) {
          split = {kept[0], kept[1], box_};
        } else {
          if (is_whole_) pivot_ = MiddleCell(box_ = present.Bounds().value_or(box_));
          split = {.box = box_};
          ASSIGN_OR_RETURN(split.inside, universe.Crop(present, box_, stop));
          ASSIGN_OR_RETURN(split.outside, universe.Difference(present, split.inside, stop));
        }
        RETURN_IF_ERROR(edit(universe, split));
        ASSIGN_OR_RETURN(const Snapshot whole, universe.Union(split.outside, split.inside, stop));
        ASSIGN_OR_RETURN(const Fitted fitted, FitToGrid(universe, whole, Overhang::kRefuse, stop));
        return fitted.pattern.WithRule(present.rule());
      }));
  box_ = split.box;
  kept_.Set({split.inside, split.outside, explorer.present()});
  return absl::OkStatus();
}

absl::Status LiftedPart::Nudge(Explorer& explorer, const Explorer::Change& change,
                               const Point& offset, const std::stop_token& stop) {
  if (explorer.version() != version_with_labels_) labels_ = LabelsIn(box_, explorer.info());
  RETURN_IF_ERROR(Edit(explorer, change, stop, [&](Universe& universe, Split& split) {
    ASSIGN_OR_RETURN(split.inside, universe.Shift(split.inside, offset, stop));
    split.box = Moved(split.box, offset);
    return absl::OkStatus();
  }));
  pivot_ = pivot_ + offset;
  PatternInfo info = explorer.info();
  ShiftLabels(labels_, offset, info);
  explorer.SetInfo(change, std::move(info));
  version_with_labels_ = explorer.version();
  return absl::OkStatus();
}

absl::Status LiftedPart::Turn(Explorer& explorer, const Explorer::Change& change, Symmetry turn,
                              const std::stop_token& stop) {
  return Edit(explorer, change, stop, [&](Universe& universe, Split& split) {
    const Lattice lattice = split.inside.rule().lattice();
    const Point pivot = lattice.AllowedShift(pivot_);
    ASSIGN_OR_RETURN(Snapshot cells, universe.Shift(split.inside, -pivot, stop));
    ASSIGN_OR_RETURN(cells, universe.Turn(cells, turn, stop));
    ASSIGN_OR_RETURN(split.inside, universe.Shift(cells, pivot, stop));
    split.box = split.inside.Bounds().value_or(split.box);
    ASSIGN_OR_RETURN(cells, universe.Crop(split.outside, split.box, stop));
    if (!cells.IsEmpty())
      remark_ = "The selection now covers other cells too. They stay where they are.";
    return absl::OkStatus();
  });
}

absl::Status LiftedPart::AdvanceInside(Explorer& explorer, int generations,
                                       const std::stop_token& stop) {
  generations += generations % explorer.present().rule().phases();
  const auto advance = [&](Universe& universe, Split& split) {
    if (generations >= 0) {
      RETURN_IF_ERROR(AdvanceAlone(universe, split.inside, generations, stop));
    } else {
      ASSIGN_OR_RETURN(const Rewinding past, Rewound(universe, split.inside, -generations, stop));
      split.inside = past.cells;
      if (past.cells_left != 0)
        remark_ = "Not rewound, for want of a period: " + Counted(past.cells_left, "cell") + ".";
    }
    split.box = Hull(split.box, split.inside.Bounds().value_or(split.box));
    ASSIGN_OR_RETURN(const Snapshot shared,
                     universe.Intersection(split.inside, split.outside, stop));
    if (!shared.IsEmpty())
      remark_ = "The selected cells now lie on top of others. Undo takes that back.";
    return absl::OkStatus();
  };
  return Edit(explorer, {generations < 0 ? "Rewind Selection" : "Advance Selection"}, stop,
              advance);
}

absl::Status LiftedPart::AdvanceOutside(Explorer& explorer, const std::stop_token& stop) {
  return Edit(explorer, {"Advance Outside"}, stop, [&](Universe& universe, Split& split) {
    return AdvanceAlone(universe, split.outside, split.outside.rule().phases(), stop);
  });
}

absl::Status LiftedPart::Shrink(Explorer& explorer, const std::stop_token& stop) {
  return Edit(explorer, {}, stop, [](Universe&, Split& split) {
    split.box = split.inside.Bounds().value_or(split.box);
    return absl::OkStatus();
  });
}

}  // namespace lifescope
