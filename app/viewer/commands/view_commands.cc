#include <QActionGroup>

#include "viewer/commands/commands.h"
#include "viewer/dialogs/dialogs.h"

namespace lifescope::viewer {
namespace {

// Actions of which one is chosen and remembered. Each id is the setting's name, a dot and a value,
// and the first is the default.
void AddChoices(WindowParts& parts, const std::vector<ActionSpec>& specs,
                void (Theme::*choose)(const QString&)) {
  auto* group = new QActionGroup(&parts.window);
  const QString setting = specs.front().id.section('.', 0, 0);
  for (const ActionSpec& spec : specs) {
    const QString value = spec.id.section('.', 1);
    QAction* action = group->addAction(parts.actions.AddSwitch(spec, [=, &parts](bool) {
      parts.settings.Set(setting, value);
      (parts.theme.*choose)(value);
    }));
    if (group->actions().size() == 1 || value == parts.settings.Get(setting))
      action->setChecked(true);
  }
}

void AddThemeActions(WindowParts& parts) {
  AddChoices(parts,
             {{"theme.system", "As the &System", "Follow the desktop's theme"},
              {"theme.light", "&Light", "Use the light theme"},
              {"theme.dark", "&Dark", "Use the dark theme"}},
             &Theme::Choose);
  std::vector<ActionSpec> colours;
  for (const QString& name : Theme::CellColourNames())
    colours.push_back({"colour." + name, "&" + name.left(1).toUpper() + name.mid(1),
                       "Draw the cells of two-state rules in " + name});
  AddChoices(parts, colours, &Theme::ChooseCellColour);
  AddChoices(
      parts,
      {{"contrast.adaptive", "&Adaptive", "From far away, fit the brightness to what is in view"},
       {"contrast.high", "&High", "From far away, show every live cell brightly"},
       {"contrast.plain", "By &Density",
        "From far away, let the brightness show the true density"}},
      &Theme::ChooseContrast);
}

}  // namespace

void AddViewCommands(WindowParts& parts) {
  Actions& actions = parts.actions;
  Canvas& canvas = parts.canvas;
  AddThemeActions(parts);
  actions.AddOption({"view.grid", "&Grid Lines", "Show grid lines when close", "L"}, true,
                    [&](bool on) { canvas.ShowGrid(on); });
  actions.AddOption(
      {"view.trails", "&Births and Trails",
       "When close, colour new cells and let dead ones fade (rules of two states)", "H"},
      false, [&](bool on) { canvas.ShowTrails(on); });
  actions.AddOption(
      {"view.foresight", "Fo&resight", "Show what a ghost or a moved selection will do"}, true,
      [&](bool on) { parts.foresight.SetEnabled(on); });
  const auto add_overlay = [&](const ActionSpec& spec, bool& shown) {
    actions.AddOption(spec, true, [&](bool on) {
      shown = on;
      canvas.update();
    });
  };
  add_overlay({"view.scale_bar", "&Scale Bar", "Show the scale bar"},
              canvas.overlays().shows_scale_bar);
  add_overlay(
      {"view.map", "Overview &Map", "Show a map when the pattern is larger than the window"},
      canvas.overlays().shows_map);
  actions.Add({"view.full_screen", "F&ull Screen", "Enter or leave full screen", "F11"},
              [&window = parts.window] {
                window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
              });
  actions.Add(
      {"edit.preferences", "Pre&ferences…", "Set the memory budget and the threads", "Ctrl+,"},
      [&] { EditPreferences(parts); });
  actions.Add({"help.find", "&Find an Action…", "Find any action by its name", "Ctrl+Shift+P"},
              [&] { FindAction(parts); });
  actions.Add({"help.keys", "&Keys and Mouse", "List the shortcuts", "F1"},
              [&] { ShowKeys(parts); });
  actions.Add({"help.about", "&About Lifescope", "Show the version"}, [&] { ShowAbout(parts); });
}

}  // namespace lifescope::viewer
