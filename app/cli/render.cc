
#include "base/status.h"
#include "cli/job.h"
#include "lifescope/export.h"

namespace lifescope::cli {
namespace {

absl::StatusOr<Shot> ShotFor(Job& job, const Snapshot& start) {
  const Arguments& arguments = job.arguments;
  ASSIGN_OR_RETURN(const PictureKind kind, KindOfPictureName(arguments.OutputPath()));
  if (kind == PictureKind::kPng) {
    if (arguments.frames > 1) return UsageError("a PNG holds one frame; name a .gif for more");
    return Shot();
  }
  ASSIGN_OR_RETURN(Shot shot, ChooseShot(job.universe, start,
                                         {arguments.frames, arguments.step,
                                          arguments.follow || !arguments.frames, job.stop}));
  if (arguments.follow && shot.camera.displacement == Point{})
    job.terminal.Tell("warning: there is no one velocity to follow");
  return shot;
}

}  // namespace

absl::Status Render(Job& job) {
  const Arguments& arguments = job.arguments;
  const Snapshot& loaded = job.pattern.snapshot;
  ASSIGN_OR_RETURN(const BigInt target, job.Target());
  ASSIGN_OR_RETURN(const Snapshot start,
                   job.universe.Advance(loaded, target - loaded.generation(), job.stop));
  PictureRequest request{.viewport = {arguments.size.first, arguments.size.second},
                         .colours = arguments.light ? Colours::Light() : Colours::Dark(),
                         .progress = job.terminal.PercentShower("drawing")};
  ASSIGN_OR_RETURN(request.shot, ShotFor(job, start));
  RETURN_IF_ERROR(FrameWholePattern(job.universe, start, request, job.stop));
  return WithPlace(ExportPicture(job.universe, start, request, arguments.OutputPath(), job.stop),
                   arguments.output);
}

}  // namespace lifescope::cli
