#include <algorithm>

#include "base/geometry.h"
#include "viewer/commands/commands.h"
#include "viewer/dialogs/run_dialogs.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// How many generations to search for a velocity. That is enough for any ship that one would watch,
// and few enough to give up quickly on a pattern that is not a ship.
constexpr int64_t kFollowSearch = 10000;

// Follows what was found, and returns false if it has no velocity. That of an oscillator is zero,
// and that of a puffer or a rake is its engine's.
bool LockOn(Workspace& workspace, const Finding& finding, bool centre) {
  const Identity& identity = finding.identity;
  if (identity.sources.size() == 1 && identity.sources.front().kind != Source::Kind::kGun) {
    const Source& source = identity.sources.front();
    workspace.camera.Follow(source.motion, source.place, finding.generation, centre);
    return true;
  }
  if (!finding.bounds || !identity.displacement || !identity.period) return false;
  workspace.camera.Follow({*identity.displacement, *identity.period}, *finding.bounds,
                          finding.generation, centre);
  return true;
}

void ShowWait(Workspace& workspace) {
  const bool waits = workspace.actions["view.follow"]->isChecked() && !workspace.camera.motion() &&
                     workspace.analyst.busy();
  workspace.canvas.overlays().SetHint(
      waits ? "Follow is waiting for the pattern to repeat. Shift+V takes a typed velocity.\n" +
                  workspace.analyst.state()
            : "");
  workspace.canvas.update();
}

void FollowPattern(Workspace& workspace) {
  const std::optional<Finding>& known = workspace.analyst.latest();
  if (!workspace.document.selection() && known && known->whole && LockOn(workspace, *known, false))
    return;
  const auto lock_on = [&workspace](const Finding& finding) {
    // In the meantime the user may have typed a velocity.
    if (workspace.camera.motion() || LockOn(workspace, finding, false)) return;
    workspace.camera.StopFollowing();
    if (workspace.document.snapshot().IsEmpty())
      return workspace.Advise("There is nothing to follow.");
    workspace.camera.KeepFitting(true);
    workspace.Advise(
        "No single velocity, so the view keeps fitting. Double-click a ship, or type one with "
        "Shift+V.");
  };
  if (workspace.document.selection() || !workspace.analyst.AwaitPattern(lock_on))
    workspace.analyst.IdentifyPresent(lock_on, kFollowSearch);
  ShowWait(workspace);
}

void FollowTypedVelocity(Workspace& workspace) {
  const std::optional<Motion> motion = AskForVelocity(workspace);
  if (!motion) return;
  const Viewport& view = workspace.camera.view();
  workspace.camera.Follow(*motion, CellRect(view.CellAt(view.middle())),
                          workspace.document.snapshot().generation(), false);
}

void FollowObject(Workspace& workspace, const Snapshot& pattern, const Point& cell) {
  const int radius = static_cast<int>(
      std::clamp(8 * workspace.camera.pixel_ratio() / workspace.camera.view().Scale(), 3.0, 64.0));
  workspace.Advise({});  // Clears any advice that the first click brought up.
  // The worker has yet to take back the cell that the first click drew. That counts as a change to
  // the pattern, and would cancel a search begun now.
  workspace.document.AfterJobs([=, &workspace] {
    workspace.analyst.IdentifyObject(pattern, cell, radius, [&workspace](const Finding& finding) {
      if (finding.identity.kind == Identity::Kind::kSpaceship) {
        LockOn(workspace, finding, true);
      } else if (!finding.bounds) {
        workspace.Advise("There is no still life, oscillator or spaceship there.");
      }
    });
  });
}

}  // namespace

void AddFollowCommands(Workspace& workspace) {
  Actions& actions = workspace.actions;
  Camera& camera = workspace.camera;
  QAction* follow = actions.AddSwitch(
      {"view.follow", "Follo&w", "Fly along with the spaceship", {Qt::Key_V}, "follow"},
      [&](bool on) {
        if (on) return FollowPattern(workspace);
        workspace.analyst.DropAnswer();
        camera.StopFollowing();
        ShowWait(workspace);
      });
  actions.Add({"view.follow_velocity",
               "Follow at a &Velocity…",
               "Type the velocity to fly at",
               {{"Shift+V"}}},
              [&] { FollowTypedVelocity(workspace); });
  QAction* fitting = actions.AddSwitch(
      {"view.keep_fitting", "&Keep Fitting", "Keep the whole pattern in view", {Qt::Key_T}},
      [&](bool on) { camera.KeepFitting(on); });
  const auto set_stride = [&](bool whole_periods) {
    const std::optional<Motion>& motion = camera.motion();
    workspace.document.SetStride(whole_periods && motion ? motion->period : 1);
  };
  QAction* periods =
      actions.AddOption({"run.whole_periods",
                         "&Whole Periods",
                         "While following, step in whole periods so that the ship keeps one phase",
                         {Qt::Key_P}},
                        false, set_stride);
  const auto refresh = [=, &workspace, &camera] {
    follow->setChecked(camera.motion().has_value());
    fitting->setChecked(camera.keeps_fitting());
    set_stride(periods->isChecked());
    ShowWait(workspace);
  };
  QObject::connect(&camera, &Camera::ModeChanged, follow, refresh);
  // The Follow button goes down when its search begins. If an edit cancels the search, it must come
  // up again.
  QObject::connect(&workspace.analyst, &Analyst::Changed, follow, [refresh, &workspace] {
    workspace.analyst.busy() && !workspace.analyst.latest() ? ShowWait(workspace) : refresh();
  });
  QObject::connect(
      &workspace.canvas, &Canvas::ObjectPicked, follow,
      [&](const Snapshot& pattern, const Point& cell) { FollowObject(workspace, pattern, cell); });
}

}  // namespace lifescope::viewer
