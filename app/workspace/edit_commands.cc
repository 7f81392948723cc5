#include <climits>

#include "editing/editing.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

void ClearCells(Document& document, bool inside) {
  if (!document.selection()) return document.Refuse(kSelectFirst);
  document.Edit({"Clear"}, [inside, box = *document.selection()](Universe& universe,
                                                                 const Snapshot& present,
                                                                 const std::stop_token& stop) {
    return inside ? universe.PaintRect(present, box, 0, stop) : universe.Crop(present, box, stop);
  });
}

void PaintStroke(Document& document, const Values& given) {
  document.Edit(
      {given.Int("state") != 0 ? "Draw" : "Erase", static_cast<uint64_t>(given.Int("gesture"))},
      [given](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
        const Rule& rule = present.rule();
        const Point to = given.Cell() + Point{given.Number("right"), given.Number("down")};
        std::vector<Point> cells = LineBetween(given.Cell(), to, rule.lattice());
        std::erase_if(cells, [&](const Point& cell) { return !rule.grid().Contains(cell); });
        return universe.PaintCells(present, cells, StateUnder(rule, given.Int("state")), stop);
      });
}

void TurnCells(Workspace& workspace, const std::string& label, Symmetry turn) {
  Document& document = workspace.document;
  const Rule rule = document.snapshot().rule();
  if (!rule.HasSymmetry(turn))
    document.advised("The pattern may not survive the turn: this rule lacks that symmetry.");
  if (workspace.ghost.carried()) return workspace.ghost.Turn(turn);
  if (!rule.lattice().is_square()) {
    // A box does not turn into a box. The next turn must have the same cells, and the same centre.
    workspace.selection.Apply(
        [=](LiftedPart& part, Explorer& explorer, const std::stop_token& stop) {
          return part.Turn(explorer, {label}, turn, stop);
        },
        /*or_whole=*/true);
    return;
  }
  const std::optional<Rect> selection = document.selection();
  document.Edit(
      {label},
      [=](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
        const Rect box = RegionOf(selection, present);
        const Point shift = BoxTurn(present.rule().lattice(), box, turn).shift;
        return MovePart(universe, present, box, turn, shift, stop);
      },
      [&document, selection] { document.Select(selection); });
  if (selection) document.Select(BoxTurn(rule.lattice(), *selection, turn).box);
}

void AddTurns(Workspace& workspace) {
  const auto add_turn = [&](const char* name, const std::string& help, Symmetry turn) {
    workspace.Add(name, help, [&workspace, label = help.substr(0, help.find(' ')), turn] {
      workspace.AfterClipboard([=, &workspace] { TurnCells(workspace, label, turn); });
    });
  };
  add_turn("edit.rotate_right", "Rotate clockwise", Symmetry::kRotateClockwise);
  add_turn("edit.rotate_left", "Rotate anticlockwise", Symmetry::kRotateAnticlockwise);
  add_turn("edit.flip_x", "Flip left to right", Symmetry::kFlipLeftRight);
  add_turn("edit.flip_y", "Flip top to bottom", Symmetry::kFlipTopBottom);
}

void ChooseState(Workspace& workspace, int state) {
  Document& document = workspace.document;
  const int states = document.snapshot().rule().states();
  if (states == 2) {
    document.Refuse("This rule has only live and dead cells. Alt+J turns on History, with marks.");
  } else if (!workspace.brush.Choose(state)) {
    document.Refuse("This rule's states go from 0 to " + std::to_string(states - 1) + ".");
  }
}

void AddStateCommands(Workspace& workspace) {
  const Document& document = workspace.document;
  const auto step = [&](int by) {
    const int states = document.snapshot().rule().states();
    ChooseState(workspace, (workspace.brush.state() + by + states) % states);
  };
  workspace.Add("state.next", "Draw in the next state", [step] { step(1); });
  workspace.Add("state.previous", "Draw in the previous state", [step] { step(-1); });
  workspace.Add("state.choose", "Draw in a state",
                [&](const Values& given) { ChooseState(workspace, given.Int("state")); },
                {{"state", 1, {{0, 255}}}});
  workspace.Add(
      "state.pick", "Draw in the state of the cell under the pointer",
      [&](const Values& at) { ChooseState(workspace, document.snapshot().StateAt(at.Cell())); },
      {Parameter::Number("x"), Parameter::Number("y")});
}

}  // namespace

void AddEditCommands(Workspace& workspace) {
  Document& document = workspace.document;
  const Parameter x = Parameter::Number("x");
  const Parameter y = Parameter::Number("y");
  workspace.Add("edit.undo", "Undo an edit, a run or a change of rule", [&] { document.Undo(); });
  workspace.Add("edit.redo", "Redo what was undone", [&] { document.Redo(); });
  const auto select = [&](const Values& box) {
    if (box.Number("width") < 1 || box.Number("height") < 1)
      return document.Refuse("A selection is at least one cell wide and high.");
    document.Select(
        Rect{box.Number("x"), box.Number("y"), box.Number("width"), box.Number("height")});
  };
  workspace.Add("edit.select", "Select a rectangle", select, {x, y, {"width", 1}, {"height", 1}});
  workspace.Add("edit.select_all", "Select all live cells",
                [&] { document.Select(document.snapshot().Bounds()); });
  workspace.Add("edit.select_none", "Remove the selection", [&] { document.Select({}); });
  workspace.Add("edit.clear", "Kill the cells in the selection",
                [&] { ClearCells(document, true); });
  workspace.Add("edit.clear_outside", "Kill the cells outside the selection",
                [&] { ClearCells(document, false); });
  const std::pair reach(-kLongestStroke, kLongestStroke);
  workspace.Add("edit.paint", "Put a cell, or a line from it, in a state",
                [&](const Values& given) { PaintStroke(document, given); },
                {x,
                 y,
                 {"right", 0, reach},
                 {"down", 0, reach},
                 {"state", 1, {{0, 255}}},
                 {"gesture", 0, {{0, INT_MAX}}}});
  AddTurns(workspace);
  AddStateCommands(workspace);
}

}  // namespace lifescope
