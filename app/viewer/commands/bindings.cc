// The names, keys and icons by which the window offers the workspace's commands.

#include "viewer/commands/commands.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

void BindPlainCommands(Actions& actions) {
  actions.Bind({
      {"edit.undo", "", "Ctrl+Z"},
      {"edit.redo", "", "Ctrl+Shift+Z; Ctrl+Y"},
      {"edit.cut", "Cu&t", "Ctrl+X"},
      {"edit.copy_post", "Copy as a Forum Post", "Ctrl+Shift+C"},
      {"edit.select_all", "Select &All", "Ctrl+A"},
      {"edit.select_none", "Select &None", "K; Ctrl+K"},
      {"edit.clear", "Clear &Inside", "Del"},
      {"edit.clear_outside", "Clear Outsid&e", "Shift+Del"},
      {"edit.fill", "Fill &With State", "Ctrl+F"},
      {"edit.invert", "In&vert", "Ctrl+I"},
      {"edit.rotate_right", "Rotate &Clockwise", ">"},
      {"edit.rotate_left", "Rotate &Anticlockwise", "<"},
      {"edit.flip_x", "Flip &Left to Right", "X"},
      {"edit.flip_y", "Flip &Top to Bottom", "Y"},
      {"edit.advance_inside", "&Advance Inside", "Ctrl+Space"},
      {"edit.advance_outside", "Advance &Outside", "Shift+Space"},
      {"edit.rewind", "Re&wind", "Ctrl+Backspace"},
      {"edit.paste_selection", "The &Selection"},
      {"view.other_pane", "Ot&her Pane", "\\"},
      {"edit.shrink", "&Shrink", "S"},
      {"edit.nudge_left", "Nudge &Left", "Shift+Left"},
      {"edit.nudge_right", "Nudge &Right", "Shift+Right"},
      {"edit.nudge_up", "Nudge &Up", "Shift+Up"},
      {"edit.nudge_down", "Nudge &Down", "Shift+Down"},
      {"paste.or", "&Or"},
      {"paste.xor", "&Xor"},
      {"paste.copy", "&Copy"},
      {"paste.and", "&And"},
      {"paste.next_mode", "&Next Mode", "Shift+M"},
      {"state.next", "&Next State", "."},
      {"state.previous", "&Previous State", ","},
      {"run.start", "&Start", {}, "start"},
      {"run.toggle", "Start or Stop", "Return; Enter"},
      {"run.reset", "&Reset", {}, "reset"},
      {"run.slower", "S&lower", "-", "slow"},
      {"run.faster", "&Faster", "+; =", "fast"},
      {"run.generation", "One &Generation", "Space", "step"},
      {"run.step", "One Ste&p", "Tab"},
      {"run.back", "One Generation &Back", "Backspace; B", "back"},
      {"run.restart", "Back to St&art", "Ctrl+R", "restart"},
      {"run.history", "&History", "Alt+J"},
      {"view.zoom_in", "Zoom &In", "]"},
      {"view.zoom_out", "Zoom &Out", "["},
      {"view.fit", "&Fit", "F", "fit"},
      {"view.origin", "O&rigin", "M"},
      {"view.left", "&Left", "Left"},
      {"view.right", "&Right", "Right"},
      {"view.up", "&Up", "Up"},
      {"view.down", "&Down", "Down"},
      {"tab.new", "New &Tab", "Ctrl+T"},
      {"tab.duplicate", "&Duplicate Tab", "Ctrl+D"},
      {"tab.reopen", "Reopen Closed Tab", "Ctrl+Shift+T"},
      {"tab.next", "Ne&xt Tab", "Ctrl+Tab; Ctrl+PgDown"},
      {"tab.previous", "Pre&vious Tab", "Ctrl+Shift+Tab; Ctrl+PgUp"},
  });
}

void BindCommandsWithArguments(WindowParts& parts) {
  const auto bind = [&](const Binding& binding, std::optional<Values> (*ask)(WindowParts&)) {
    parts.actions.Bind(binding, [&parts, ask, name = binding.command] {
      if (const std::optional<Values> arguments = ask(parts)) parts.workspace.Run(name, *arguments);
    });
  };
  bind({"run.go_to", "G&o to Generation…", "Ctrl+G", "go-to"}, AskForGeneration);
  bind({"run.set_step", "Set St&ep…", "Ctrl+Shift+G"}, AskForPace);
  bind({"run.choose_rule", "&Choose Rule and Grid…", "Ctrl+Shift+U", "rules"}, AskForRule);
  bind({"view.follow_velocity", "Follow at a &Velocity…", "Shift+V"}, AskForVelocity);
  bind({"run.set_generation", "Set Ge&neration…"}, AskForNewGeneration);
  bind({"view.centre", "Go to P&lace…", "Ctrl+J"}, AskForPlace);
  bind({"edit.move", "&Move By…", "Ctrl+M"}, AskForOffset);
  bind({"edit.tile", "&Tile…"}, AskForGapOfTiles);
  bind({"edit.paste_text", "&Text…"}, AskForWords);
  parts.actions.Add({"edit.retime", "Advance or Rewind &By…",
                     "Advance or rewind the selected cells by any number of generations", "Ctrl+B"},
                    [&] { RetimeSelection(parts); });
  bind({"edit.random_fill", "Random Fi&ll…", "Ctrl+5"}, AskForSoup);
  bind({"edit.next_soup", "Ne&xt Soup", "N"}, RememberedSoup);
  bind({"edit.paste_recent", "Paste a Recent Stamp…", "Ctrl+Shift+V"}, AskForStamp);
  bind({"state.pick", "Pic&k State", "F3; I"}, [](WindowParts& window) -> std::optional<Values> {
    if (const std::optional<Pointer> pointer = window.canvas.pointer())
      return Values{{"x", pointer->cell.x}, {"y", pointer->cell.y}};
    window.Advise("Point at a cell, and press F3.");
    return std::nullopt;
  });
  for (int state = 0; state <= 9; ++state) {
    const QString digit = QString::number(state);
    parts.actions.Add({"state." + digit, "State &" + digit, "Draw in state " + digit, digit},
                      [&parts, state] {
                        parts.workspace.Run("state.choose", {{"state", state}});
                      });
  }
}

// Has the actions show the state of the document.
void ShowState(WindowParts& parts) {
  const Document& document = parts.document;
  QAction* undo = parts.actions["edit.undo"];
  QAction* redo = parts.actions["edit.redo"];
  QAction* history = parts.actions["run.history"];
  history->setCheckable(true);
  const auto refresh = [=, &frame = document.frame()] {
    undo->setText("&Undo " + ToQt(frame.undo_label));
    redo->setText("&Redo " + ToQt(frame.redo_label));
    undo->setEnabled(!frame.undo_label.empty());
    redo->setEnabled(!frame.redo_label.empty());
    // A frame follows every job, so the tick also goes again if the rule has no History.
    history->setChecked(frame.snapshot.rule().HasMarks());
  };
  refresh();
  On(document.frame_changed, undo, refresh);
  QAction* start = parts.actions["run.start"];
  start->setToolTip(start->toolTip() + " (Enter)");
  On(document.run_changed, start, [start, &document] { start->setEnabled(!document.running()); });
}

}  // namespace

void BindCommands(WindowParts& parts) {
  BindPlainCommands(parts.actions);
  BindCommandsWithArguments(parts);
  parts.actions.Bind({"run.stop", "S&top", "Esc", "stop"}, [&] {
    if (parts.scripts.running()) return parts.scripts.Stop();
    parts.canvas.setFocus();
    if (!parts.ghost.carried() && !parts.document.running()) {
      parts.finds.Clear();
      parts.banner.DismissAll();
    }
    parts.workspace.Run("run.stop");
  });
  ShowState(parts);
}

}  // namespace lifescope::viewer
