#include <QActionGroup>

#include "viewer/commands/commands.h"
#include "viewer/dialogs/action_search.h"
#include "viewer/dialogs/dialogs.h"

namespace lifescope::viewer {
namespace {

void AddMoveActions(Workspace& workspace) {
  Actions& actions = workspace.actions;
  Camera& camera = workspace.camera;
  actions.Add({"view.zoom_in", "Zoom &In", "Zoom in", {Qt::Key_BracketRight}},
              [&] { camera.Zoom(Viewport::kOctave, camera.view().middle(), true); });
  actions.Add({"view.zoom_out", "Zoom &Out", "Zoom out", {Qt::Key_BracketLeft}},
              [&] { camera.Zoom(-Viewport::kOctave, camera.view().middle(), true); });
  actions.Add({"view.fit", "&Fit", "Show the whole pattern", {Qt::Key_F}, "fit"},
              [&] { camera.Fit(); });
  actions.Add({"view.origin", "O&rigin", "Go to the cell (0, 0)", {Qt::Key_M}},
              [&] { camera.CentreOn({}); });
  const auto add_pan = [&](const QString& name, Qt::Key key, int dx, int dy) {
    actions.Add({"view." + name.toLower(), "&" + name, "Pan " + name.toLower(), {key}},
                [&camera, dx, dy] {
                  const double pixels = 64 * camera.pixel_ratio();
                  camera.Pan({-dx * pixels, -dy * pixels});
                });
  };
  add_pan("Left", Qt::Key_Left, -1, 0);
  add_pan("Right", Qt::Key_Right, 1, 0);
  add_pan("Up", Qt::Key_Up, 0, -1);
  add_pan("Down", Qt::Key_Down, 0, 1);
}

// Actions of which one is chosen and remembered. Each id is the setting's name, a dot and a value,
// and the first is the default.
void AddChoices(Workspace& workspace, const std::vector<ActionSpec>& specs,
                void (Theme::*choose)(const QString&)) {
  auto* group = new QActionGroup(&workspace.window);
  const QString setting = specs.front().id.section('.', 0, 0);
  for (const ActionSpec& spec : specs) {
    const QString value = spec.id.section('.', 1);
    QAction* action = group->addAction(workspace.actions.AddSwitch(spec, [=, &workspace](bool) {
      workspace.settings.Set(setting, value);
      (workspace.theme.*choose)(value);
    }));
    if (group->actions().size() == 1 || value == workspace.settings.Get(setting))
      action->setChecked(true);
  }
}

void AddThemeActions(Workspace& workspace) {
  AddChoices(workspace,
             {{"theme.system", "As the &System", "Follow the desktop's theme"},
              {"theme.light", "&Light", "Use the light theme"},
              {"theme.dark", "&Dark", "Use the dark theme"}},
             &Theme::Choose);
  std::vector<ActionSpec> colours;
  for (const QString& name : Theme::CellColourNames())
    colours.push_back({"colour." + name, "&" + name.left(1).toUpper() + name.mid(1),
                       "Draw the cells of two-state rules in " + name});
  AddChoices(workspace, colours, &Theme::ChooseCellColour);
  AddChoices(
      workspace,
      {{"contrast.adaptive", "&Adaptive", "From far away, fit the brightness to what is in view"},
       {"contrast.high", "&High", "From far away, show every live cell brightly"},
       {"contrast.plain", "By &Density",
        "From far away, let the brightness show the true density"}},
      &Theme::ChooseContrast);
}

}  // namespace

void AddViewCommands(Workspace& workspace) {
  Actions& actions = workspace.actions;
  Canvas& canvas = workspace.canvas;
  AddMoveActions(workspace);
  AddThemeActions(workspace);
  actions.AddOption({"view.grid", "&Grid Lines", "Show grid lines when close", {Qt::Key_L}}, true,
                    [&](bool on) { canvas.ShowGrid(on); });
  actions.AddOption({"view.trails",
                     "&Births and Trails",
                     "When close, colour new cells and let dead ones fade (rules of two states)",
                     {Qt::Key_H}},
                    false, [&](bool on) { canvas.ShowTrails(on); });
  actions.AddOption(
      {"view.foresight", "Fo&resight", "Show what a ghost or a moved selection will do"}, true,
      [&](bool on) { workspace.foresight.SetEnabled(on); });
  actions.AddOption({"view.scale_bar", "&Scale Bar", "Show the scale bar"}, true, [&](bool on) {
    canvas.overlays().ShowScaleBar(on);
    canvas.update();
  });
  actions.AddOption(
      {"view.map", "Overview &Map", "Show a map when the pattern is larger than the window"}, true,
      [&](bool on) {
        canvas.overlays().ShowMap(on);
        canvas.update();
      });
  actions.Add({"view.full_screen", "F&ull Screen", "Enter or leave full screen", {Qt::Key_F11}},
              [&window = workspace.window] {
                window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
              });
  actions.Add({"help.find", "&Find an Action…", "Find any action by its name", {{"Ctrl+Shift+P"}}},
              [&] { FindAction(workspace); });
  actions.Add({"help.keys", "&Keys and Mouse", "List the shortcuts", {Qt::Key_F1}},
              [&] { ShowKeys(workspace); });
  actions.Add({"help.about", "&About Lifescope", "Show the version"},
              [&] { ShowAbout(workspace); });
}

}  // namespace lifescope::viewer
