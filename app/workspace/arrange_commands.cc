// Moving, timing and repeating the ghost or the selected cells.

#include "editing/arranging.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

void MoveCells(Workspace& workspace, const Point& offset) {
  if (const Lattice lattice = workspace.document.snapshot().rule().lattice();
      !lattice.AllowsShift(offset))
    return workspace.document.Refuse(
        lattice.has_blocks() ? "Under a Margolus rule, both numbers must be even."
                             : "On triangles, the sum of the two numbers must be even.");
  workspace.ghost.carried() ? workspace.ghost.Nudge(offset) : workspace.selection.Nudge(offset);
}

void NudgeCells(Workspace& workspace, Point offset) {
  // Blocks move two cells. So do triangles along a row, and between rows they move one to the side.
  const Lattice lattice = workspace.document.snapshot().rule().lattice();
  if (!lattice.AllowsShift(offset))
    offset = offset + (lattice.has_blocks() ? offset : Point{offset.x + offset.y, 0});
  MoveCells(workspace, offset);
}

void TileSelection(Document& document, const Values& given) {
  if (!document.selection()) return document.Refuse(kSelectFirst);
  document.Edit(
      {"Tile"},
      [box = *document.selection(), gap = Point{given.Number("columns"), given.Number("rows")}](
          Universe& universe, const Snapshot& present, const std::stop_token& stop) {
        return Tiled(universe, present, box, gap, stop);
      });
}

}  // namespace

void AddArrangeCommands(Workspace& workspace) {
  for (const auto& [way, step] : Ways()) {
    workspace.Add("edit.nudge_" + way, "Move the ghost or the selected cells one cell " + way,
                  [&workspace, offset = Point{step.x, step.y}] {
                    workspace.AfterClipboard([=, &workspace] { NudgeCells(workspace, offset); });
                  });
  }
  SelectionEditor& selection = workspace.selection;
  const auto advance = [&](int sign) {
    return [&selection, sign](const Values& given) {
      selection.Apply([by = sign * given.Int("generations")](LiftedPart& part, Explorer& explorer,
                                                             const std::stop_token& stop) {
        return part.AdvanceInside(explorer, by, stop);
      });
    };
  };
  const Parameter generations{"generations", 1, {{1, kLongestAdvanceOfSelection}}};
  workspace.Add("edit.advance_inside", "Advance the selected cells alone", advance(1),
                {generations});
  workspace.Add("edit.rewind", "Take back the oscillators and spaceships in the selection",
                advance(-1), {generations});
  workspace.Add("edit.advance_outside", "Advance all but the selected cells by one generation",
                [&] { selection.Apply(&LiftedPart::AdvanceOutside); });
  workspace.Add("edit.shrink", "Shrink the selection to its cells",
                [&] { selection.Apply(&LiftedPart::Shrink); });
  workspace.Add("edit.move", "Move the ghost or the selected cells by any offset",
                [&](const Values& given) {
                  workspace.AfterClipboard([&, given] { MoveCells(workspace, given.Cell()); });
                },
                {{"x", 0}, {"y", 0}});
  const std::pair gaps(0, kWidestGapOfTiles);
  workspace.Add("edit.tile", "Fill the selection with copies of the cells that are in it",
                std::bind_front(TileSelection, std::ref(workspace.document)),
                {{"columns", 2, gaps}, {"rows", 2, gaps}});
}

}  // namespace lifescope
