#pragma once

#include "viewer/canvas/canvas.h"

namespace lifescope::viewer {

struct WindowParts;

enum class Shape { kLine, kRectangle };

std::unique_ptr<Tool> NewDrawTool(Canvas& canvas);
std::unique_ptr<Tool> NewShapeTool(Canvas& canvas, Shape shape);
std::unique_ptr<Tool> NewSelectTool(Canvas& canvas);
std::unique_ptr<Tool> NewLabelTool(WindowParts& parts);
std::unique_ptr<Tool> NewPasteTool(Canvas& canvas);

}  // namespace lifescope::viewer
