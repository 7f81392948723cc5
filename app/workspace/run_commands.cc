#include "workspace/workspace.h"

namespace lifescope {
namespace {

void StepBack(Document& document) {
  if (!document.runner().HasJobs() && !document.snapshot().rule().IsReversible() &&
      document.snapshot().generation() == document.frame().first_generation)
    return document.Refuse("This is where the pattern begins.");
  document.Travel({"Step Back"}, {-1, true});
}

void AddTravelCommands(Workspace& workspace) {
  Document& document = workspace.document;
  Ghost& ghost = workspace.ghost;
  const auto reveal = [&] { workspace.camera.RevealIfLost(); };
  workspace.Add("run.generation", "Advance the pattern, or the ghost, one generation", [&] {
    workspace.AfterClipboard([&] {
      ghost.carried() ? ghost.Advance(1) : document.Travel({"Step"}, {1, true});
    });
  });
  workspace.Add("run.back", "Take the pattern, or the ghost, back one generation", [&] {
    workspace.AfterClipboard([&] { ghost.carried() ? ghost.Advance(-1) : StepBack(document); });
  });
  workspace.Add("run.step", "Advance one frame at this speed", [&] {
    document.Travel({"Step"}, {document.pace().FrameLength(), true});
  });
  const auto go_to = [&, reveal](const Values& to) {
    document.Travel({"Go to Generation"}, {to.Number("generation"), to.Flag("relative")}, reveal);
  };
  workspace.Add("run.go_to", "Go to any generation, forward or back", go_to,
                {Parameter::Number("generation"), {"relative", false}});
  workspace.Add("run.restart", "Go back to the first generation", [&, reveal] {
    document.Travel({"Back to Start"}, {document.frame().first_generation}, reveal);
  });
}

void AddRuleCommands(Workspace& workspace) {
  Document& document = workspace.document;
  const auto choose = [&](const Values& given) {
    document.ChangeRule([text = given.Text("rule")](const Runner::JobContext& job) {
      return ParseTypedRule(text, job.explorer.present().rule(), job.explorer.file().path,
                            job.stop);
    });
  };
  workspace.Add("run.choose_rule", "Choose from every family of rules, and set a bounded grid",
                choose, {Parameter::Text("rule")});
  workspace.Add("run.history",
                "Show where cells have lived, and allow marks; again for the plain rule", [&] {
                  document.ChangeRule([](const Runner::JobContext& job) {
                    const Rule& rule = job.explorer.present().rule();
                    return rule.HasMarks() ? rule.WithoutMarks() : rule.WithHistory();
                  });
                });
}

}  // namespace

void AddRunCommands(Workspace& workspace) {
  Document& document = workspace.document;
  workspace.Add("run.start", "Run the cells on the grid", [&] { document.Start(); });
  workspace.Add("run.stop", "Pause, or cancel what is in progress", [&] {
    if (workspace.ghost.carried()) return workspace.ghost.Abandon();
    if (!document.running()) document.CancelJob();
    document.Stop();
  });
  workspace.Add("run.toggle", "Start or stop", [&] {
    workspace.AfterClipboard([&] {
      if (!workspace.ghost.carried())
        return document.running() ? document.Stop() : document.Start();
      workspace.ghost.Drop();
      workspace.ghost.Abandon();
    });
  });
  workspace.Add("run.reset", "Wipe the grid and go to generation 0; Undo brings it back",
                [&] { document.Reset(); });
  workspace.Add("run.slower", "Halve the speed",
                [&] { document.SetSpeed(document.pace().log2_speed - 1); });
  workspace.Add("run.faster", "Double the speed",
                [&] { document.SetSpeed(document.pace().log2_speed + 1); });
  const auto set_step = [&](const Values& given) {
    if (given.Number("generations") < 1) return document.Refuse("A step is at least 1 generation.");
    document.SetStepAndSpeed(Pace::OfSteps(given.Number("generations"), given.Int("per_second")));
  };
  workspace.Add("run.set_step", "Type how many generations each frame covers", set_step,
                {Parameter::Number("generations"), {"per_second", 16, {{1, 64}}}});
  AddTravelCommands(workspace);
  AddRuleCommands(workspace);
}

}  // namespace lifescope
