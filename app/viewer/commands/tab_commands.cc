#include "viewer/commands/commands.h"

namespace lifescope::viewer {

void AddTabCommands(Workspace& workspace, FileCommands& files) {
  Actions& actions = workspace.actions;
  Document& document = workspace.document;
  actions.Add({"tab.new", "New &Tab", "Open an empty tab", {{"Ctrl+T"}}},
              [&] { document.ChangeTabs(&Tabs::Add); });
  actions.Add(
      {"tab.duplicate", "&Duplicate Tab", "Open a copy of this pattern in a new tab", {{"Ctrl+D"}}},
      [&] { document.ChangeTabs(&Tabs::Duplicate); });
  actions.Add({"tab.close", "Close Ta&b", "Close this tab", {{"Ctrl+W"}}}, [&] {
    // A change of tab that is still on its way decides which is meant.
    document.Stop();
    document.AfterJobs([&] { files.AfterConfirming([&] { document.CloseTab(); }); });
  });
  actions.Add({"tab.next", "Ne&xt Tab", "Show the next tab", {{"Ctrl+Tab"}, {"Ctrl+PgDown"}}},
              [&] { document.ChangeTabs([](Tabs& tabs) { tabs.Cycle(1); }); });
  actions.Add({"tab.previous",
               "Pre&vious Tab",
               "Show the previous tab",
               {{"Ctrl+Shift+Tab"}, {"Ctrl+PgUp"}}},
              [&] { document.ChangeTabs([](Tabs& tabs) { tabs.Cycle(-1); }); });
}

}  // namespace lifescope::viewer
