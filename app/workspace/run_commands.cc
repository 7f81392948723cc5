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
    document.Travel({"Back to Start"}, {document.frame().start_generation}, reveal);
  });
}

void SetGeneration(Document& document, const BigInt& generation) {
  document.Stop();
  const auto work = [generation](const Runner::JobContext& job) -> absl::StatusOr<bool> {
    const Snapshot& present = job.explorer.present();
    RETURN_IF_ERROR(CheckRenumbering(present, generation));
    if (generation == present.generation()) return false;
    RETURN_IF_ERROR(job.explorer.Take({"Set Generation"}, present.WithGeneration(generation),
                                      Explorer::Taking::kStart));
    return true;
  };
  document.Compute("Setting the generation", work, [](bool) {});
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
  workspace.Add("run.set_generation",
                "Give the present cells another number, and make them the start",
                [&](const Values& given) { SetGeneration(document, given.Number("generation")); },
                {Parameter::Number("generation")});
}

}  // namespace lifescope
