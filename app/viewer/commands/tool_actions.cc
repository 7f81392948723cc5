#include <QActionGroup>

#include "viewer/commands/commands.h"
#include "viewer/tools/pan_tool.h"
#include "viewer/tools/tools.h"

namespace lifescope::viewer {

void AddTools(WindowParts& parts) {
  Canvas& canvas = parts.canvas;
  auto* group = new QActionGroup(&parts.window);
  const auto add = [&](const ActionSpec& spec, std::unique_ptr<Tool> tool) {
    parts.tools.push_back(std::move(tool));
    group->addAction(parts.actions.AddSwitch(spec, [&parts](bool) { parts.ghost.Abandon(); }));
  };
  add({"tool.draw", "&Draw", "Draw and erase cells", "F2", "draw"}, NewDrawTool(canvas));
  add({"tool.line", "&Line", "Draw a straight line", "Shift+L", "line"},
      NewShapeTool(canvas, Shape::kLine));
  add({"tool.rectangle", "&Rectangle", "Draw a rectangle", "Shift+R", "rectangle"},
      NewShapeTool(canvas, Shape::kRectangle));
  add({"tool.label", "La&bel", "Add, move and edit labels", "Shift+T", "label"},
      NewLabelTool(parts));
  add({"tool.select", "&Select", "Select cells, or move the selection", "F4", "select"},
      NewSelectTool(canvas));
  add({"tool.pan", "&Pan", "Drag the view", "F5", "pan"}, std::make_unique<PanTool>(canvas));
  parts.tools.push_back(NewPasteTool(canvas));
  // The canvas has the chosen tool, except while there is a ghost or a script.
  const auto hand_over = [&parts, group] {
    const QAction* chosen =
        parts.scripts.running() ? parts.actions["tool.pan"] : group->checkedAction();
    const auto& tool = parts.tools[group->actions().indexOf(chosen)];
    parts.canvas.SetTool((parts.ghost.carried() ? parts.tools.back() : tool).get());
  };
  On(parts.ghost.changed, group, hand_over);
  On(parts.scripts.changed, group, hand_over);
  group->actions().first()->trigger();
}

}  // namespace lifescope::viewer
