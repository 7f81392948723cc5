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

void AddKeyCommands(WindowParts& parts) {
  const auto bind = [&](const Values& given) {
    QAction* action = parts.keys.Find(ToQt(given.Text("action")));
    if (action == nullptr) return parts.document.Refuse("There is no such action.");
    const QString keys = ToQt(given.Text("keys"));
    parts.document.Report(parts.keys.Bind(
        *action, keys.isEmpty() ? KeyMap::Keys() : QKeySequence::listFromString(keys),
        given.Flag("take")));
  };
  parts.workspace.Add("keys.bind",
                      "Give an action keys such as \"F2; Ctrl+K\", in place of those that it has",
                      bind, {Parameter::Text("action"), {"keys", ""}, {"take", false}});
  parts.workspace.Add("keys.reset", "Give every action its usual keys",
                      [&] { parts.keys.Reset(); });
}

}  // namespace

void AddViewCommands(WindowParts& parts) {
  Actions& actions = parts.actions;
  Canvas& canvas = parts.canvas;
  AddThemeActions(parts);
  AddKeyCommands(parts);
  actions.AddOption({"view.grid", "&Grid Lines", "Show grid lines when close", "L"}, true,
                    [&](bool on) { canvas.ShowGrid(on); });
  actions.AddOption({"view.icons", "Ico&ns", "Show the icons of states when close", "Shift+I"},
                    true, [&](bool on) { canvas.ShowIcons(on); });
  actions.AddOption({"edit.snap", "Snap Parts",
                     "Put a reflector, an eater or a conduit where it works", "Shift+S"},
                    true, [&](bool on) { parts.ghost.SetSnapping(on); });
  const Split& split = parts.workspace.split;
  QAction* splits = actions.Bind({"view.split", "Spli&t Window", "Ctrl+\\"}, [&] {
    parts.workspace.Run("view.split", {{"on", !split.is_on()}});
  });
  splits->setCheckable(true);
  On(split.changed, splits, [splits, &split] { splits->setChecked(split.is_on()); });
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
  actions.Add({"edit.preferences", "Pre&ferences…",
               "Set the theme, the colours, the memory budget and the threads", "Ctrl+,"},
              [&] { EditPreferences(parts); });
  actions.Add({"help.find", "&Find an Action…", "Find any action by its name", "Ctrl+Shift+P"},
              [&] { FindAction(parts); });
  actions.Add({"help.keys", "&Keys and Mouse", "List the keys, and change them", "F1"},
              [&] { ShowKeys(parts); });
  actions.Add({"help.about", "&About Lifescope", "Show the version"}, [&] { ShowAbout(parts); });
}

}  // namespace lifescope::viewer
