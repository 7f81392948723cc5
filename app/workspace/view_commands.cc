#include "base/geometry.h"
#include "workspace/workspace.h"

namespace lifescope {

void AddViewCommands(Workspace& workspace) {
  Camera& camera = workspace.camera;
  const auto zoom = [&](int amount) { camera.Zoom(amount, camera.view().middle(), true); };
  workspace.Add("view.zoom_in", "Zoom in", [zoom] { zoom(Viewport::kOctave); });
  workspace.Add("view.zoom_out", "Zoom out", [zoom] { zoom(-Viewport::kOctave); });
  workspace.Add("view.fit", "Show the whole pattern", [&] { camera.Fit(); });
  workspace.Add("view.keep_fitting", "Keep the whole pattern in view",
                [&](const Values& given) { camera.KeepFitting(given.Flag("on")); }, {{"on", true}});
  workspace.Add("view.origin", "Go to the cell (0, 0)", [&] { camera.CentreOn({}); });
  workspace.Add("view.centre", "Go to a cell",
                [&](const Values& given) { camera.CentreOn(given.Cell()); },
                {Parameter::Number("x"), Parameter::Number("y")});
  for (const auto& [way, offset] : Ways()) {
    workspace.Add("view." + way, "Pan " + way, [&camera, step = offset] {
      camera.Pan({-64 * step.x * camera.pixel_ratio(), -64 * step.y * camera.pixel_ratio()});
    });
  }
  workspace.Add("view.split", "Show two views side by side, of one pattern or of two tabs",
                [&](const Values& given) { workspace.split.Set(given.Flag("on")); },
                {{"on", true}});
  workspace.Add("view.other_pane", "Work in the other half of a split window",
                [&] { workspace.split.ActivateOther(); });
  const auto follow = [&](const Values& given) {
    const absl::StatusOr<Motion> motion = ParseVelocity(given.Text("velocity"));
    if (!motion.ok()) return workspace.document.Report(motion.status());
    camera.Follow(*motion, CellRect(camera.view().CellAt(camera.view().middle())),
                  workspace.document.snapshot().generation(), false);
  };
  workspace.Add("view.follow_velocity", "Type the velocity to fly at", follow,
                {Parameter::Text("velocity")});
}

}  // namespace lifescope
