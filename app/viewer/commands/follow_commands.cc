#include <algorithm>

#include "base/geometry.h"
#include "viewer/commands/commands.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

// How many generations to search for a velocity. That is enough for any ship that one would watch,
// and few enough to give up quickly on a pattern that is not a ship.
constexpr int64_t kFollowSearch = 10000;

// Follows what was found, and returns false if it has no velocity. That of an oscillator is zero,
// and that of a puffer or a rake is its engine's.
bool LockOn(WindowParts& parts, const Finding& finding, bool centre) {
  const Identity& identity = finding.identity;
  if (identity.sources.size() == 1 && identity.sources.front().kind != Source::Kind::kGun) {
    const Source& source = identity.sources.front();
    parts.camera.Follow(source.motion, source.place, finding.generation, centre);
    return true;
  }
  if (!finding.bounds || !identity.displacement || !identity.period) return false;
  parts.camera.Follow({*identity.displacement, *identity.period}, *finding.bounds,
                      finding.generation, centre);
  return true;
}

void ShowWait(WindowParts& parts) {
  const bool waits =
      parts.actions["view.follow"]->isChecked() && !parts.camera.motion() && parts.analyst.busy();
  parts.captions.SetHint(
      waits ? "Follow is waiting for the pattern to repeat. Shift+V takes a typed velocity.  " +
                  parts.analyst.state()
            : "");
}

void FollowPattern(WindowParts& parts) {
  const std::optional<Finding>& known = parts.analyst.latest();
  if (!parts.document.selection() && known && known->whole && LockOn(parts, *known, false)) return;
  const auto lock_on = [&parts](const Finding& finding) {
    // In the meantime the user may have typed a velocity.
    if (parts.camera.motion() || LockOn(parts, finding, false)) return;
    parts.camera.StopFollowing();
    if (parts.document.snapshot().IsEmpty()) return parts.Advise("There is nothing to follow.");
    parts.camera.KeepFitting(true);
    parts.Advise(
        "No single velocity, so the view keeps fitting. Double-click a ship, or type one with "
        "Shift+V.");
  };
  if (parts.document.selection() || !parts.analyst.AwaitPattern(lock_on))
    parts.analyst.IdentifyPresent(lock_on, kFollowSearch);
  ShowWait(parts);
}

void FollowObject(WindowParts& parts, const Snapshot& pattern, const Point& cell) {
  const int radius = static_cast<int>(
      std::clamp(8 * parts.camera.pixel_ratio() / parts.camera.view().Scale(), 3.0, 64.0));
  parts.Advise({});  // Clears any advice that the first click brought up.
  // The worker has yet to take back the cell that the first click drew. That counts as a change to
  // the pattern, and would cancel a search begun now.
  parts.document.AfterJobs([=, &parts] {
    parts.analyst.IdentifyObject(pattern, cell, radius, [&parts](const Finding& finding) {
      if (finding.identity.kind == Identity::Kind::kSpaceship) {
        LockOn(parts, finding, true);
      } else if (!finding.bounds) {
        parts.Advise("There is no still life, oscillator or spaceship there.");
      }
    });
  });
}

}  // namespace

void AddFollowCommands(WindowParts& parts) {
  Actions& actions = parts.actions;
  Camera& camera = parts.camera;
  QAction* follow = actions.AddSwitch(
      {"view.follow", "Follo&w", "Fly along with the spaceship", "V", "follow"}, [&](bool on) {
        if (on) return FollowPattern(parts);
        parts.analyst.DropAnswer();
        camera.StopFollowing();
        ShowWait(parts);
      });
  QAction* fitting = actions.Bind({"view.keep_fitting", "&Keep Fitting", "T"}, [&] {
    parts.workspace.Run("view.keep_fitting", {{"on", !camera.keeps_fitting()}});
  });
  fitting->setCheckable(true);
  const auto set_stride = [&](bool whole_periods) {
    const std::optional<Motion>& motion = camera.motion();
    parts.document.SetStride(whole_periods && motion ? motion->period : 1);
  };
  QAction* periods = actions.AddOption(
      {"run.whole_periods", "&Whole Periods",
       "While following, step in whole periods so that the ship keeps one phase", "P"},
      false, set_stride);
  const auto refresh = [=, &parts, &camera] {
    follow->setChecked(camera.motion().has_value());
    fitting->setChecked(camera.keeps_fitting());
    set_stride(periods->isChecked());
    ShowWait(parts);
  };
  On(camera.mode_changed, follow, refresh);
  // The Follow button goes down when its search begins. If an edit cancels the search, it must come
  // up again.
  On(parts.analyst.changed, follow, [refresh, &parts] {
    parts.analyst.busy() && !parts.analyst.latest() ? ShowWait(parts) : refresh();
  });
  QObject::connect(
      &parts.canvas, &Canvas::ObjectPicked, follow,
      [&](const Snapshot& pattern, const Point& cell) { FollowObject(parts, pattern, cell); });
}

}  // namespace lifescope::viewer
