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
  actions.Add({"tab.close", "Close Ta&b", "Close this tab", {{"Ctrl+W"}}},
              [&] { files.AfterConfirming([&] { document.CloseTab(document.frame().tab); }); });
  actions.Add({"tab.reopen",
               "Reopen Closed Tab",
               "Bring back the pattern of the last closed tab",
               {{"Ctrl+Shift+T"}}},
              [&] {
                auto reopened = std::make_shared<bool>();
                document.ChangeTabs([reopened](Tabs& tabs) { *reopened = tabs.Reopen(); },
                                    [&workspace, reopened] {
                                      if (!*reopened)
                                        workspace.Advise("There is no closed tab to bring back.");
                                    });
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
