
#include "base/status.h"
#include "cli/job.h"
#include "lifescope/export.h"
#include "lifescope/words.h"

namespace lifescope::cli {
namespace {

absl::StatusOr<Shot> ChooseShot(Job& job, const Snapshot& start) {
  const Arguments& arguments = job.arguments;
  ASSIGN_OR_RETURN(const PictureKind kind, KindOfPictureName(arguments.OutputPath()));
  if (kind == PictureKind::kPng) {
    if (arguments.frames > 1) return UsageError("a PNG holds one frame; name a .gif for more");
    return Shot();
  }
  Identity identity;
  if (arguments.follow || !arguments.frames) {
    ASSIGN_OR_RETURN(identity, Identify(job.universe, start, job.SearchOptions()));
  }
  Shot shot = Shot::LoopOf(identity);
  if (arguments.follow && !identity.displacement) {
    job.terminal.Tell("warning: there is no one velocity to follow. " + Headline(identity));
  }
  if (arguments.step) {
    shot.step = *arguments.step;
    // The fewest such steps that make whole periods.
    if (identity.displacement) {
      const BigInt frames = shot.camera.period / BigInt::Gcd(shot.camera.period, shot.step);
      shot.frames = Narrow<int>(std::min(frames, BigInt(kMaxFrames)));
    }
  }
  if (arguments.frames) {
    shot.frames = *arguments.frames;
    shot.step = arguments.step.value_or(1);
    if (!arguments.follow) shot.camera = {};
  }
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
  ASSIGN_OR_RETURN(request.shot, ChooseShot(job, start));
  RETURN_IF_ERROR(FrameWholePattern(job.universe, start, request, job.stop));
  return WithPlace(ExportPicture(job.universe, start, request, arguments.OutputPath(), job.stop),
                   arguments.output);
}

}  // namespace lifescope::cli
