#pragma once

#include "viewer/model/recent_stamps.h"
#include "viewer/tools/draw_tool.h"
#include "viewer/tools/pan_tool.h"
#include "viewer/tools/paste_tool.h"
#include "viewer/tools/select_tool.h"
#include "viewer/tools/shape_tool.h"
#include "viewer/workspace.h"

namespace lifescope::viewer {

// The Edit menu and the tools. With no selection, a command applies to the whole pattern.
class EditCommands {
 public:
  explicit EditCommands(Workspace& workspace);

  // Loads a pattern and puts it on the pointer.
  void BeginPaste(const Loader& loader);
  // Lets the user choose, if it is a post with several patterns.
  void PasteData(const QMimeData& data);
  // Calls `command` once any copy or paste that has been asked for has arrived, so that keys which
  // are typed ahead act on the right cells.
  void AfterClipboard(const std::function<void()>& command);
  // The paste in progress, or null.
  PasteTool* paste() { return workspace_.canvas.tool() == &paste_ ? &paste_ : nullptr; }

 private:
  void AddHistoryActions();
  void AddTools();
  void AddRegionActions();
  void AddPasteActions();
  // Says how the rule of pasted cells bears on the pattern.
  void ExplainRuleOf(const Snapshot& cells);
  void Carry(const RecentStamps::Stamp& stamp);
  void ChooseRecentStamp();
  void EndPaste();
  // Makes AfterClipboard wait for the job that has just been posted.
  void AwaitLastJob();
  void Copy(bool cut);
  void Clear(bool inside);
  void Turn(const std::string& label, Symmetry symmetry);

  Workspace& workspace_;
  Document& document_;
  DrawTool draw_;
  ShapeTool line_;
  ShapeTool rectangle_;
  SelectTool select_;
  PanTool pan_;
  PasteTool paste_;
  Tool* chosen_ = &draw_;
  int awaited_jobs_ = 0;
  RecentStamps stamps_{document_.evictor()};
};

}  // namespace lifescope::viewer
