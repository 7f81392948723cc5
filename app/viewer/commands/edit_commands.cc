#include "viewer/commands/edit_commands.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>

#include "editing/clipboard.h"
#include "editing/editing.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/model/copied_cells.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

Rect RegionOf(const std::optional<Rect>& selection, const Snapshot& present) {
  return selection ? *selection : present.Bounds().value_or(Rect());
}

}  // namespace

EditCommands::EditCommands(Workspace& workspace)
    : workspace_(workspace),
      document_(workspace.document),
      draw_(workspace.canvas, workspace.brush),
      line_(workspace.canvas, workspace.brush, ShapeTool::Shape::kLine),
      rectangle_(workspace.canvas, workspace.brush, ShapeTool::Shape::kRectangle),
      select_(workspace.canvas),
      pan_(workspace.canvas),
      paste_(workspace.canvas, [this] { EndPaste(); }) {
  AddHistoryActions();
  AddTools();
  AddRegionActions();
  AddPasteActions();
  workspace.actions.Add(
      {"edit.preferences", "Pre&ferences…", "Set the memory budget and the threads", {{"Ctrl+,"}}},
      [this] { EditPreferences(workspace_); });
  QObject::connect(&document_, &Document::FrameChanged, &workspace.canvas, [this] {
    if (paste() == nullptr || !paste_.cells().IsEmpty()) return;
    paste_.Abandon();
    workspace_.Advise("The paste was cancelled, because the pattern needed its memory.");
  });
}

void EditCommands::AddHistoryActions() {
  QAction* undo = workspace_.actions.Add(
      {"edit.undo", "", "Undo an edit, a run or a change of rule", {QKeySequence::Undo}},
      [this] { document_.Undo(); });
  QAction* redo = workspace_.actions.Add(
      {"edit.redo", "", "Redo what was undone", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}},
      [this] { document_.Redo(); });
  const auto refresh = [=, this] {
    const Frame& frame = document_.frame();
    undo->setText("&Undo " + ToQt(frame.undo_label));
    redo->setText("&Redo " + ToQt(frame.redo_label));
    undo->setEnabled(!frame.undo_label.empty());
    redo->setEnabled(!frame.redo_label.empty());
  };
  refresh();
  QObject::connect(&document_, &Document::FrameChanged, undo, refresh);
}

void EditCommands::AddTools() {
  auto* group = new QActionGroup(&workspace_.window);
  const auto add = [&](const ActionSpec& spec, Tool* tool) {
    return group->addAction(workspace_.actions.AddSwitch(spec, [this, tool](bool) {
      chosen_ = tool;
      paste_.Abandon();
    }));
  };
  add({"tool.draw", "&Draw", "Draw and erase cells", {Qt::Key_F2}, "draw"}, &draw_)
      ->setChecked(true);
  add({"tool.line", "&Line", "Draw a straight line", {{"Shift+L"}}, "line"}, &line_);
  add({"tool.rectangle", "&Rectangle", "Draw a rectangle", {{"Shift+R"}}, "rectangle"},
      &rectangle_);
  add({"tool.select", "&Select", "Select cells, or move the selection", {Qt::Key_F4}, "select"},
      &select_);
  add({"tool.pan", "&Pan", "Drag the view", {Qt::Key_F5}, "pan"}, &pan_);
  workspace_.canvas.SetTool(chosen_);
}

void EditCommands::AddRegionActions() {
  Actions& actions = workspace_.actions;
  actions.Add({"edit.cut", "Cu&t", "Cut the selection to the clipboard", {QKeySequence::Cut}},
              [this] { Copy(true); });
  actions.Add({"edit.copy",
               "&Copy",
               "Copy the selection, or else everything, as RLE",
               {QKeySequence::Copy}},
              [this] { Copy(false); });
  actions.Add(
      {"edit.select_all", "Select &All", "Select all live cells", {QKeySequence::SelectAll}},
      [this] { document_.Select(document_.snapshot().Bounds()); });
  actions.Add({"edit.select_none", "Select &None", "Remove the selection", {Qt::Key_K, {"Ctrl+K"}}},
              [this] { document_.Select({}); });
  actions.Add({"edit.clear", "Clear &Inside", "Kill the cells in the selection", {Qt::Key_Delete}},
              [this] { Clear(true); });
  actions.Add({"edit.clear_outside",
               "Clear Outsid&e",
               "Kill the cells outside the selection",
               {{"Shift+Del"}}},
              [this] { Clear(false); });
  const auto add_turn = [&](const ActionSpec& spec, const char* label, Symmetry symmetry) {
    actions.Add(spec, [=, this] { AfterClipboard([=, this] { Turn(label, symmetry); }); });
  };
  add_turn({"edit.rotate_right", "Rotate &Clockwise", "Rotate clockwise", {Qt::Key_Greater}},
           "Rotate", Symmetry::kRotateClockwise);
  add_turn({"edit.rotate_left", "Rotate &Anticlockwise", "Rotate anticlockwise", {Qt::Key_Less}},
           "Rotate", Symmetry::kRotateAnticlockwise);
  add_turn({"edit.flip_x", "Flip &Left to Right", "Flip left to right", {Qt::Key_X}}, "Flip",
           Symmetry::kFlipLeftRight);
  add_turn({"edit.flip_y", "Flip &Top to Bottom", "Flip top to bottom", {Qt::Key_Y}}, "Flip",
           Symmetry::kFlipTopBottom);
}

void EditCommands::Copy(bool cut) {
  if (const QString& apgcode = workspace_.finds.apgcode(); !cut && !apgcode.isEmpty()) {
    QGuiApplication::clipboard()->setText(apgcode);
    return workspace_.Advise("Copied " + apgcode);
  }
  using Copied = std::shared_ptr<const ClipboardText>;
  // Cutting is one job, so that a run cannot move the cells between the copy and the clearing. It
  // clears them only once their text exists.
  const auto work = [cut, selection = document_.selection()](
                        const Runner::JobContext& job) -> absl::StatusOr<Copied> {
    Explorer& explorer = job.explorer;
    const Rect box = RegionOf(selection, explorer.present());
    Copied copied;
    RETURN_IF_ERROR(explorer.WithRoom([&] {
      ASSIGN_OR_RETURN(
          copied, CopyCells(explorer.universe(), explorer.present(), box, {job.stop, job.report}));
      return absl::OkStatus();
    }));
    if (!cut) return copied;
    RETURN_IF_ERROR(explorer.Edit({"Cut"}, [&](Universe& universe, const Snapshot& present) {
      return universe.PaintRect(present, box, 0, job.stop);
    }));
    return copied;
  };
  document_.Compute("Copying", work, [this](const Copied& copied) {
    if (copied->text.empty()) return workspace_.Advise("There are no cells to copy.");
    QGuiApplication::clipboard()->setMimeData(new CopiedCells(copied));
    workspace_.Advise("Copied to the clipboard.");
  });
  AwaitLastJob();
}

void EditCommands::Clear(bool inside) {
  const std::optional<Rect>& selection = document_.selection();
  if (!selection) return workspace_.Advise("Select some cells first (F4).");
  document_.Edit({"Clear"}, [inside, box = *selection](Universe& universe, const Snapshot& present,
                                                       const std::stop_token& stop) {
    return inside ? universe.PaintRect(present, box, 0, stop) : universe.Crop(present, box, stop);
  });
}

void EditCommands::Turn(const std::string& label, Symmetry symmetry) {
  if (document_.snapshot().rule().lattice()) {
    workspace_.Advise(
        "On hexagons this changes the shape. Half a turn, or a quarter turn and a flip, keeps it.");
  } else if (document_.snapshot().rule().family() == Rule::Family::kTable) {
    workspace_.Advise(
        "Each cell keeps its state, so any that stands for a direction is not turned.");
  }
  if (paste() != nullptr) return paste_.Turn(symmetry);
  const std::optional<Rect> selection = document_.selection();
  document_.Edit(
      {label},
      [=](Universe& universe, const Snapshot& present, const std::stop_token& stop) {
        return MovePart(universe, present, RegionOf(selection, present), symmetry, {}, stop);
      },
      [this, selection] { document_.Select(selection); });
  if (selection) document_.Select(TurnedBox(*selection, symmetry));
}

}  // namespace lifescope::viewer
