#include "viewer/commands/commands.h"

namespace lifescope::viewer {

void AddFindCommands(WindowParts& parts) {
  parts.actions.Add(
      {"find.all", "Find &All",
       "Light up every copy of the selection, in any phase and orientation", "Ctrl+Shift+F"},
      [&parts] {
        Document& document = parts.document;
        const std::optional<Rect> box = document.selection();
        if (!box) return parts.Advise("Select the cells to look for first (F4).");
        document.Stop();
        document.AfterJobs([&parts, box] { parts.finds.FindAll(*box); });
      });
  const auto step = [&parts](int places) {
    if (parts.finds.places().empty())
      parts.Advise("First click a row of the Census, or use Find All on a selection.");
    parts.finds.Step(places);
  };
  parts.actions.Add({"find.next", "Find &Next", "Go to the next object that was found", "F9"},
                    [step] { step(1); });
  parts.actions.Add(
      {"find.previous", "Find &Previous", "Go to the previous object that was found", "Shift+F9"},
      [step] { step(-1); });
}

}  // namespace lifescope::viewer
