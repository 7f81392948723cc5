#include <QMenuBar>

#include "viewer/scripts/scripts.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {

void BuildMenus(WindowParts& parts, QMenu& recent_files) {
  const auto add = [&](auto* parent, const QString& title, const QString& ids) {
    QMenu* menu = parent->addMenu(title);
    parts.actions.Fill(*menu, ids);
    return menu;
  };
  QMenuBar* bar = parts.window.menuBar();
  QMenu* file = add(bar, "&File", "file.new file.open");
  file->addMenu(&recent_files);
  parts.actions.Fill(
      *file,
      "file.open_clipboard file.library | tab.new tab.duplicate tab.close tab.reopen "
      "tab.next tab.previous | file.save file.save_as file.record_view | "
      "file.export_picture file.export_animation file.export_csv | file.quit");
  QMenu* edit =
      add(bar, "&Edit",
          "edit.undo edit.redo | edit.cut edit.copy edit.copy_post edit.paste edit.paste_recent");
  add(edit, "Stamp", "edit.paste_selection edit.paste_text edit.paste_picture");
  add(edit, "Paste Mo&de", "paste.or paste.xor paste.copy paste.and | paste.next_mode");
  parts.actions.Fill(
      *edit,
      "edit.snap edit.try_placements | edit.select_all edit.select_none | edit.clear "
      "edit.clear_outside edit.fill edit.invert edit.random_fill edit.next_soup |");
  add(edit, "Selection",
      "edit.shrink edit.tile | edit.advance_inside edit.advance_outside edit.rewind edit.retime | "
      "edit.move edit.nudge_left edit.nudge_right "
      "edit.nudge_up edit.nudge_down");
  add(edit, "Find", "find.all find.next find.previous");
  add(edit, "T&urn", "edit.rotate_right edit.rotate_left edit.flip_x edit.flip_y");
  add(edit, "T&ool", "tool.draw tool.line tool.rectangle tool.label tool.select tool.pan");
  add(edit, "Drawing &State",
      "state.next state.previous state.pick | state.0 state.1 state.2 state.3 state.4 state.5 "
      "state.6 state.7 state.8 state.9");
  add(edit, "Copy Nu&mber", "edit.copy_generation edit.copy_population");
  parts.actions.Fill(*edit, "| edit.preferences");
  add(bar, "&Run",
      "run.toggle run.start run.stop run.reset | run.faster run.slower run.set_step "
      "run.whole_periods run.stop_when_settled | "
      "run.generation run.step run.back run.go_to run.restart run.set_generation | run.rule "
      "run.choose_rule "
      "run.history rule.install rule.reload");
  QMenu* view = add(bar, "&View", "view.zoom_in view.zoom_out view.fit view.origin view.centre");
  add(view, "&Pan", "view.left view.right view.up view.down");
  parts.actions.Fill(*view,
                     "| view.follow view.follow_velocity view.keep_fitting | view.split "
                     "view.other_pane | view.grid view.icons "
                     "view.trails view.foresight view.scale_bar view.map |");
  add(view, "Th&eme", "theme.system theme.light theme.dark");
  add(view, "&Colour of Cells", "colour." + Theme::CellColourNames().join(" colour."));
  add(view, "Contr&ast", "contrast.adaptive contrast.high contrast.plain");
  parts.actions.Fill(*view, "view.full_screen");
  add(bar, "&Panels",
      "panel.library panel.inspector panel.census panel.graph panel.details panel.placements "
      "panel.search panel.soups panel.transitions | "
      "analyse.identify "
      "analyse.census analyse.ask analyse.search_soups analyse.focus");
  BuildScriptMenu(parts, *bar->addMenu("&Scripts"));
  add(bar, "&Help", "help.find help.keys help.about");
}

}  // namespace lifescope::viewer
