#include <QActionGroup>

#include "viewer/commands/commands.h"
#include "viewer/tools/draw_tool.h"
#include "viewer/tools/pan_tool.h"
#include "viewer/tools/paste_tool.h"
#include "viewer/tools/select_tool.h"
#include "viewer/tools/shape_tool.h"

namespace lifescope::viewer {
namespace {

// The canvas has the chosen tool, except while there is a ghost.
struct Toolbox : QObject {
  explicit Toolbox(WindowParts& parts)
      : QObject(&parts.canvas), canvas(parts.canvas), brush(parts.brush) {}

  Canvas& canvas;
  const Brush& brush;
  DrawTool draw{canvas, brush};
  ShapeTool line{canvas, brush, ShapeTool::Shape::kLine};
  ShapeTool rectangle{canvas, brush, ShapeTool::Shape::kRectangle};
  SelectTool select{canvas};
  PanTool pan{canvas};
  PasteTool paste{canvas};
  Tool* chosen = &draw;
};

}  // namespace

void AddTools(WindowParts& parts) {
  auto* tools = new Toolbox(parts);
  auto* group = new QActionGroup(&parts.window);
  const auto add = [&](const ActionSpec& spec, Tool& tool) {
    group->addAction(parts.actions.AddSwitch(spec, [&parts, tools, &tool](bool) {
      tools->chosen = &tool;
      parts.ghost.Abandon();
    }));
  };
  add({"tool.draw", "&Draw", "Draw and erase cells", "F2", "draw"}, tools->draw);
  add({"tool.line", "&Line", "Draw a straight line", "Shift+L", "line"}, tools->line);
  add({"tool.rectangle", "&Rectangle", "Draw a rectangle", "Shift+R", "rectangle"},
      tools->rectangle);
  add({"tool.select", "&Select", "Select cells, or move the selection", "F4", "select"},
      tools->select);
  add({"tool.pan", "&Pan", "Drag the view", "F5", "pan"}, tools->pan);
  group->actions().first()->setChecked(true);
  parts.canvas.SetTool(tools->chosen);
  On(parts.ghost.changed, tools, [&parts, tools] {
    parts.canvas.SetTool(parts.ghost.carried() ? &tools->paste : tools->chosen);
  });
}

}  // namespace lifescope::viewer
