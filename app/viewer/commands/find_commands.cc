#include "viewer/commands/commands.h"

namespace lifescope::viewer {

void AddFindCommands(Workspace& workspace) {
  workspace.actions.Add({"find.all",
                         "Find &All",
                         "Light up every copy of the selection, in any phase and orientation",
                         {{"Ctrl+Shift+F"}}},
                        [&workspace] {
                          Document& document = workspace.document;
                          const std::optional<Rect> box = document.selection();
                          if (!box)
                            return workspace.Advise("Select the cells to look for first (F4).");
                          document.Stop();
                          document.AfterJobs([&workspace, box] { workspace.finds.FindAll(*box); });
                        });
  const auto step = [&workspace](int places) {
    if (workspace.finds.places().empty())
      workspace.Advise("First click a row of the Census, or use Find All on a selection.");
    workspace.finds.Step(places);
  };
  workspace.actions.Add(
      {"find.next", "Find &Next", "Go to the next object that was found", {Qt::Key_F9}},
      [step] { step(1); });
  workspace.actions.Add({"find.previous",
                         "Find &Previous",
                         "Go to the previous object that was found",
                         {{"Shift+F9"}}},
                        [step] { step(-1); });
}

}  // namespace lifescope::viewer
