#include "viewer/commands/commands.h"
#include "viewer/dialogs/run_dialogs.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// For a key that acts on the ghost if one is carried.
std::function<void()> AfterClipboard(EditCommands& editing, const std::function<void()>& command) {
  return [&editing, command] { editing.AfterClipboard(command); };
}

void AddTravelActions(Workspace& workspace, EditCommands& editing) {
  Actions& actions = workspace.actions;
  Document& document = workspace.document;
  const auto reveal = [&] { workspace.camera.RevealIfLost(); };
  actions.Add({"run.generation",
               "One &Generation",
               "Advance the pattern, or the ghost, one generation",
               {Qt::Key_Space},
               "step"},
              AfterClipboard(editing, [&] {
                if (editing.paste() != nullptr) return editing.paste()->Advance(1);
                document.Travel({"Step"}, {1, true});
              }));
  actions.Add({"run.step", "One Ste&p", "Advance one frame at this speed", {Qt::Key_Tab}}, [&] {
    document.Travel({"Step"}, {document.pace().FrameLength(), true});
  });
  actions.Add({"run.back",
               "One Generation &Back",
               "Take the pattern, or the ghost, back one generation",
               {Qt::Key_Backspace, Qt::Key_B},
               "back"},
              AfterClipboard(editing, [&] {
                if (editing.paste() != nullptr) return editing.paste()->Advance(-1);
                if (!document.runner().HasJobs() &&
                    document.snapshot().generation() == document.frame().first_generation)
                  return workspace.Advise("This is where the pattern begins.");
                document.Travel({"Step Back"}, {-1, true});
              }));
  actions.Add({"run.go_to",
               "G&o to Generation…",
               "Go to any generation, forward or back",
               {{"Ctrl+G"}},
               "go-to"},
              [&, reveal] {
                if (const auto target = AskForGeneration(workspace))
                  document.Travel({"Go to Generation"}, *target, reveal);
              });
  actions.Add(
      {"run.restart", "Back to St&art", "Go back to the first generation", {{"Ctrl+R"}}, "restart"},
      [&, reveal] {
        document.Travel({"Back to Start"}, {document.frame().first_generation}, reveal);
      });
}

}  // namespace

void AddRunCommands(Workspace& workspace, EditCommands& editing) {
  Actions& actions = workspace.actions;
  Document& document = workspace.document;
  QAction* start = actions.Add({"run.start", "&Start", "Run the cells on the grid", {}, "start"},
                               [&] { document.Start(); });
  start->setToolTip(start->toolTip() + " (Enter)");
  QObject::connect(&document, &Document::RunChanged, start,
                   [start, &document] { start->setEnabled(!document.running()); });
  // While a paste is on the pointer, Esc cancels it and Enter drops it, instead of stopping or
  // starting.
  actions.Add(
      {"run.stop", "S&top", "Pause, or cancel what is in progress", {Qt::Key_Escape}, "stop"}, [&] {
        workspace.canvas.setFocus();
        if (editing.paste() != nullptr) return editing.paste()->Abandon();
        if (!document.running()) {
          document.CancelJob();
          workspace.finds.Clear();
          workspace.banner.DismissAll();
        }
        document.Stop();
      });
  actions.Add({"run.toggle", "Start or Stop", "Start or stop", {Qt::Key_Return, Qt::Key_Enter}},
              AfterClipboard(editing, [&] {
                if (editing.paste() != nullptr) return editing.paste()->Drop();
                document.running() ? document.Stop() : document.Start();
              }));
  actions.Add({"run.reset",
               "&Reset",
               "Wipe the grid and go to generation 0; Undo brings it back",
               {},
               "reset"},
              [&] { document.Reset(); });
  actions.Add({"run.slower", "S&lower", "Halve the speed", {Qt::Key_Minus}, "slow"},
              [&] { document.SetSpeed(document.pace().log2_speed - 1); });
  actions.Add({"run.faster", "&Faster", "Double the speed", {Qt::Key_Plus, Qt::Key_Equal}, "fast"},
              [&] { document.SetSpeed(document.pace().log2_speed + 1); });
  actions.Add({"run.set_step",
               "Set St&ep…",
               "Type how many generations each frame covers",
               {{"Ctrl+Shift+G"}}},
              [&] {
                if (const std::optional<Pace> pace = AskForPace(workspace))
                  document.SetStepAndSpeed(*pace);
              });
  AddTravelActions(workspace, editing);
}

}  // namespace lifescope::viewer
